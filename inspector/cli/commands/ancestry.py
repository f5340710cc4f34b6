"""`inspector ancestry`."""

from collections.abc import Sequence

import click

from inspector.analysis.origin.ancestry import analysis
from inspector.cli import options
from inspector.cli.context import CommandContext


@options.command(
    "ancestry -v llama3", "ancestry -v qwen --blocks", "ancestry -v new.json --against old.json"
)
@click.option(
    "--against",
    multiple=True,
    metavar="VOCAB",
    help="Compare with this vocabulary, and not with the known ones. May be repeated.",
)
@click.option("--blocks", is_flag=True, help="Map the ids, and find the appended blocks.")
@options.vocab()
@options.findings()
@options.output()
def ancestry(context: CommandContext, against: Sequence[str], blocks: bool) -> None:
    """The known vocabularies are recognised by their fingerprints, so none is downloaded."""
    vocabulary = context.vocabulary()
    others = [context.load(name) for name in against]
    if blocks:
        audit = context.audit(vocabulary) if context.chosen_format == "table" else None
        context.emit(analysis.run_blocks(vocabulary, others, audit))
    else:
        context.emit(analysis.run(vocabulary, others))
