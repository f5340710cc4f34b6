"""What programs may rely on. A line of data/promise.txt may be added, and never changed or removed.

After adding to the interface, `python -m tests.test_promise` prints the new list.
"""

import inspect
from types import FunctionType

import click

import inspector
from inspector.analysis import registry
from inspector.analysis.compare import compare, comparison, diff, info, scripts
from inspector.analysis.find import defects, finding_rows, review, undertrained
from inspector.analysis.fix import prune
from inspector.analysis.fix.train import MergeRow
from inspector.analysis.look import decode, fragments, longest, show
from inspector.analysis.origin.ancestry import analysis as ancestry
from inspector.analysis.origin.ancestry import blocks
from inspector.analysis.origin.mixture import analysis as mixture
from inspector.analysis.origin.scan import rows as scan_rows
from inspector.analysis.text import cost, labels, tokenize, why, words
from inspector.cli.main import cli
from inspector.core.vocabulary import TokenRow
from inspector.sources.local_copies import KnownRow
from tests.vocabs import DATA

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


def fields():
    rows = {
        "vocabs": KnownRow,
        "info": info.InfoRow,
        "longest": longest.LongestRow,
        "longest --flags": finding_rows.FindingFacts,
        "scripts": scripts.ScriptRow,
        "search": TokenRow,
        "show": show.ShowRow,
        "fragments": fragments.FragmentRow,
        "decode": decode.DecodeRow,
        "suspicious": finding_rows.FindingRow,
        "suspicious --families": finding_rows.FamilyRow,
        "review": review.ReviewRow,
        "defects": defects.DefectRow,
        "diff": diff.DiffRow,
        "undertrained": undertrained.UndertrainedRow,
        "tokenize": tokenize.TokenizeRow,
        "tokenize --trace": tokenize.Step,
        "tokenize --variants": tokenize.Variant,
        "why": why.WhyRow,
        "labels": labels.LabelsRow,
        "cost": cost.CostRow,
        "train": MergeRow,
        "compare": compare.CompareRow,
        "diff --changes": comparison.ChangeRow,
        "ancestry": ancestry.AncestryRow,
        "ancestry --blocks": blocks.BlockRow,
        "mixture": mixture.MixtureRow,
        "scan": scan_rows.ScanRow,
        "scan --by document": scan_rows.DocumentRow,
        "scan --by site": scan_rows.SiteRow,
        "words": words.WordsRow,
        "words --tokens": words.StraddlerRow,
        "prune": prune.PruneRow,
        "convert": info.InfoRow,
    }
    for command, row in rows.items():
        yield from (f"{command} gives {field}" for field in row.__annotations__)


def interface():
    return sorted({*api(), *commands(), *fields()})


def test_the_interface_is_the_promised_one():
    promised, actual = set((DATA / "promise.txt").read_text().splitlines()), set(interface())
    assert promised - actual == set(), "programs rely on these"
    assert actual - promised == set(), "add these to promise.txt"


if __name__ == "__main__":
    print(*interface(), sep="\n")
