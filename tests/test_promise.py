"""What programs may rely on. A line of data/promise.txt may be added, and never changed or removed.

`make promise` adds what is new.
"""

import inspect
from importlib import import_module
from types import FunctionType
from typing import Any, get_args

import click
import pytest

import inspector
from inspector.analysis import registry
from inspector.cli.main import cli
from tests.vocabs import DATA

PROMISE = DATA / "promise.txt"
MEMBERS = {
    "Token": "id data text kind continuation display chars scripts rank parents parent_ids row",
    "Vocabulary": "name format model digest find __getitem__ __iter__ __len__ __contains__",
    "Audit": "",
    "InspectorError": "",
}


def parameters(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        way = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"position {place}"
        default = getattr(parameter.default, "__name__", repr(parameter.default))
        yield f"{name}({parameter.name}) {way}, default {default.replace('_empty', 'none')}"


def api():
    for name in inspector.__all__:
        thing = getattr(inspector, name)
        yield f"inspector.{name}"
        if isinstance(thing, FunctionType) or name == "Audit":
            yield from parameters(f"inspector.{name}", thing)
        for member in MEMBERS.get(name, "").split():
            if hasattr(thing, member) or member in thing.__dataclass_fields__:
                yield f"inspector.{name}.{member}"


def options(name, command):
    for parameter in command.params:
        choices = getattr(parameter.type, "choices", None) or [""]
        takes = "flag" if getattr(parameter, "is_flag", False) else "value"
        for option in parameter.opts if isinstance(parameter, click.Option) else ["ARGUMENT"]:
            yield from (f"{name} {option} {choice or takes}" for choice in choices)


def commands():
    yield from options("inspector", cli)
    for name in (analysis.name for analysis in registry.ANALYSES):
        command = cli.get_command(click.Context(cli), name)
        yield from options(name, command)
        for inner, subcommand in getattr(command, "commands", {}).items():
            yield from options(f"{name} {inner}", subcommand)


OTHER_ROWS = {
    "longest --flags": "find.finding_rows.FindingFacts",
    "suspicious": "find.finding_rows.FindingRow",
    "suspicious --families": "find.finding_rows.FamilyRow",
    "tokenize --trace": "text.tokenize.TraceStep",
    "tokenize --variants": "text.tokenize.Variant",
    "compare --by language": "compare.compare.LanguageRow",
    "diff --changes": "compare.comparison.ChangeRow",
    "ancestry --blocks": "origin.ancestry.blocks.BlockRow",
    "mixture --of": "origin.mixture.share.ShareRow",
    "mixture --of --by-length": "origin.mixture.lengths.LengthRow",
    "mixture --era": "origin.mixture.era.EraRow",
    "scan": "origin.scan.rows.ScanRow",
    "scan --by document": "origin.scan.rows.DocumentRow",
    "scan --by site": "origin.scan.rows.SiteRow",
    "words": "text.words.WordsRow",
    "words --tokens": "text.words.StraddlerRow",
}
"""The rows that options bring. A command's usual row is read from what its `run` returns."""


def usual_row(analysis):
    module = import_module(analysis.module)
    returned = module.run.__annotations__["return"]
    rows = get_args(returned) or get_args(returned.__orig_bases__[0])
    return rows[0] if rows and rows[0] is not Any else None


def fields():
    rows = {analysis.name: usual_row(analysis) for analysis in registry.ANALYSES if analysis.path}
    for command, path in OTHER_ROWS.items():
        module, _, name = path.rpartition(".")
        rows[command] = getattr(import_module(f"inspector.analysis.{module}"), name)
    for command, row in rows.items():
        yield from (f"{command} gives {field}" for field in (row.__annotations__ if row else ()))


def interface():
    return {*api(), *commands(), *fields()}


def promised():
    return set(PROMISE.read_text().splitlines())


def test_all_that_was_promised_is_there():
    assert promised() - interface() == set(), "programs rely on these"


@pytest.mark.sweep
def test_all_that_is_there_is_promised():
    assert interface() - promised() == set(), "run `make promise`"


if __name__ == "__main__":
    PROMISE.write_text("".join(f"{line}\n" for line in sorted(promised() | interface())))
