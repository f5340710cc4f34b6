"""`inspector convert`."""

from pathlib import Path

from inspector.analysis.fix import convert as analysis
from inspector.cli import fix_options, options
from inspector.cli.context import CommandContext


@options.command(
    "convert -v cl100k --save tokenizer.json", "convert -v model.gguf --save model.tiktoken"
)
@fix_options.save(".json or .tiktoken")
@options.vocab(encodes=True)
@options.output()
def convert(context: CommandContext, save: Path) -> None:
    """It says what the new format can't hold, and refuses if the ids of any text would change."""
    context.writes(save)
    vocabulary = context.vocabulary(exact=True)
    context.emit(analysis.run(vocabulary, save, context.terminal.progress))
