"""`inspector defects`."""

from collections.abc import Sequence

import click

from inspector.analysis.audit import defects as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext


@options.command(
    "defects -v bert-base-chinese", "defects -v tokenizer.json --type dead --fail-at 1"
)
@click.option(
    "--type",
    "types",
    type=options.Choice(analysis.TYPES),
    multiple=True,
    metavar="TYPE",
    help=f"{', '.join(analysis.TYPES)}.",
)
@options.fail_at()
@options.vocab(encodes=True)
@options.findings()
@options.output(tokens=True)
def defects(context: CommandContext, types: Sequence[str], fail_at: int | None) -> None:
    vocabulary = context.vocabulary(exact=fail_at is not None)
    result = analysis.run(vocabulary, types, context.terminal.progress)
    context.emit(result)
    context.gate(len(result.rows), fail_at, result.summary)
