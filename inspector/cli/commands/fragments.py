"""`inspector fragments`."""

from inspector.analysis.look import fragments as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext


@options.command("fragments -v r50k", "fragments -n 0 -o fragments.csv")
@options.vocab()
@options.findings()
@options.output(tokens=True)
def fragments(context: CommandContext) -> None:
    context.emit(analysis.run(context.vocabulary()))
