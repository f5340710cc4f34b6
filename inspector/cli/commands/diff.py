"""`inspector diff`."""

import click

from inspector.analysis.compare import diff as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError


@options.command("diff -v cl100k -v o200k", "diff -v mine.json -v o200k --only a")
@click.option("--only", type=options.Choice(analysis.SIDES), help="List the tokens of one side.")
@options.vocab(several=True)
@options.findings()
@options.output(tokens=True)
def diff(context: CommandContext, only: analysis.Side | None) -> None:
    """The first -v is a, and the second is b. Shared tokens are listed with the ids of a."""
    if len(context.vocab) != 2:
        raise InspectorError("A comparison needs two vocabularies. Give -v twice.")
    a, b = context.vocabularies()
    if only:
        context.emit(analysis.run_tokens(a, b, only))
    else:
        context.emit(analysis.run(a, b), default_limit=0)
