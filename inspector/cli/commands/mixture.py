"""`inspector mixture`."""

from collections.abc import Sequence
from pathlib import Path

import click

from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError


@options.command("mixture -v cl100k", "mixture -v tokenizer.json --sample yo=yoruba.txt")
@click.option(
    "--sample",
    "samples",
    multiple=True,
    metavar="NAME=FILE",
    help="Add a category from a text of yours, best 100 KB or more. May be repeated.",
)
@click.option("--encoding", metavar="NAME", help="The samples' encoding, if not UTF-8 or UTF-16.")
@options.vocab()
@options.output()
def mixture(context: CommandContext, samples: Sequence[str], encoding: str | None) -> None:
    """It knows 43 languages and code, and needs the merges of BPE or the scores of Unigram."""
    from inspector.analysis.origin.mixture import analysis  # numpy is slow to import
    from inspector.analysis.origin.mixture.samples import read_sample

    files = list(map(_name_and_file, samples))
    context.reads(*(file for _, file in files))
    counted = [(name, read_sample(name, file, encoding)) for name, file in files]
    result = analysis.run(context.vocabulary(), counted, context.terminal.progress)
    context.emit(result)


def _name_and_file(sample: str) -> tuple[str, Path]:
    name, _, file = sample.partition("=")
    if not name.strip() or not file:
        raise InspectorError(f"--sample {sample} is not NAME=FILE. Write it as in yo=yoruba.txt.")
    return name.strip(), Path(file).expanduser()
