"""`inspector mixture`."""

import os
from collections.abc import Sequence

import click

from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.cli.corpus import encoding_option, field_option, open_corpus
from inspector.core.errors import InspectorError


@options.command("mixture -v cl100k", "mixture -v tokenizer.json --sample yo=yoruba.txt")
@click.option(
    "--sample",
    "samples",
    multiple=True,
    metavar="NAME=FILE",
    help="Add a category from a text of yours, best 100 KB or more. May be repeated.",
)
@field_option("text")
@encoding_option()
@options.vocab()
@options.output()
def mixture(
    context: CommandContext, samples: Sequence[str], field: str | None, encoding: str | None
) -> None:
    """It knows 43 languages and code, and needs the merges of BPE or the scores of Unigram."""
    from inspector.analysis.origin.mixture import analysis  # numpy is slow to import
    from inspector.analysis.origin.mixture.samples import count_corpus

    counted = [
        (name, count_corpus(name, open_corpus(context, [path], field, encoding), field, encoding))
        for name, path in map(_name_and_path, samples)
    ]
    result = analysis.run(context.vocabulary(), counted, context.terminal.progress)
    context.emit(result)


def _name_and_path(sample: str) -> tuple[str, str]:
    name, _, file = sample.partition("=")
    if not name.strip() or not file:
        raise InspectorError(f"--sample {sample} is not NAME=FILE. Write it as in yo=yoruba.txt.")
    return name.strip(), os.path.expanduser(file)  # noqa: PTH111 (a Path would break a URL)
