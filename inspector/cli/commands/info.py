"""`inspector info`."""

from inspector.analysis.compare import info as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext


@options.command("info", "info -v gpt2 -v ./my-model --format json")
@options.vocab(several=True)
@options.output()
def info(context: CommandContext) -> None:
    context.emit(analysis.run(context.vocabularies()))
