"""`inspector scripts`."""

from inspector.analysis.compare import scripts as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext


@options.command("scripts", "scripts -v r50k -v cl100k -v o200k")
@options.vocab(several=True)
@options.findings()
@options.output()
def scripts(context: CommandContext) -> None:
    result = analysis.run(context.vocabularies(), context.limit or 0)
    context.write(result, cut=(context.limit or 0, result.total))
