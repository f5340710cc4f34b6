"""`inspector why`."""

import click

from inspector.analysis.text import why as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext


@options.command(
    "why 事物 --in 神秘和超自然的事物 -v qwen -v deepseek", "why berry --in strawberry"
)
@click.argument("word")
@click.option("--in", "text", metavar="TEXT", help="The text around it. [default: the word alone]")
@options.vocab(several=True, encodes=True)
@options.findings()
@options.output()
def why(context: CommandContext, word: str, text: str | None) -> None:
    """The outcome is whole, absent (no such token), lost (an earlier merge took a part), absorbed
    (inside a longer token), cut (by the pre-tokenizer) or other.
    """
    context.emit(analysis.run(context.vocabularies(), word, text))
