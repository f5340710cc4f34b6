"""`inspector tokenize`."""

import os
import sys
from pathlib import Path

import click

from inspector.analysis.text import tokenize as analysis
from inspector.cli import options
from inspector.cli.console import is_terminal
from inspector.cli.context import CommandContext
from inspector.cli.corpus import text_options
from inspector.core.errors import InspectorError
from inspector.core.textfile import STDIN, read_blocks


@options.command(
    "tokenize strawberry -v cl100k --trace --variants",
    "tokenize 他是学科技的 --words -v o200k -v qwen",
    "tokenize --file essay.txt --format json",
)
@click.argument("text", required=False)
@click.option("--file", type=options.FILE, help="Read the text from a file, or from stdin for -.")
@click.option("--trace", is_flag=True, help="Replay the merges, matches or scores.")
@click.option("--words", is_flag=True, help="Mark the tokens that cross a word boundary.")
@click.option(
    "--segmented",
    metavar="TEXT",
    help="For --words, the same text with spaces, | or / between its words.",
)
@click.option("--variants", is_flag=True, help="Try a leading space, letter case and normal forms.")
@text_options()
@options.vocab(several=True, encodes=True)
@options.findings()
@options.output()
def tokenize(
    context: CommandContext,
    text: str | None,
    file: Path | None,
    trace: bool,
    words: bool,
    segmented: str | None,
    variants: bool,
    encoding: str | None,
    keep_line_ends: bool,
) -> None:
    """No BOS or EOS is added, and the name of a special token is plain text. The limit is 32 MB;
    `cost` counts the tokens of a larger text.
    """
    if (text is not None and file) or (text is None and not file and is_terminal(sys.stdin)):
        raise InspectorError(
            "One text is needed. Give it as an argument, with --file, or on stdin."
        )
    if text and os.path.isfile(text):  # noqa: PTH113
        context.notice(f"This is the name {text} itself. --file reads the file.")
    if text is None:
        context.reads(file or STDIN)
        text = _read(file or STDIN, encoding, keep_line_ends)
    vocabularies = context.vocabularies()
    segments = analysis.segmentation(text, words, segmented)
    result = analysis.run(vocabularies, text, traced=trace, words=segments, variants=variants)
    context.emit(result)


def _read(path: Path, encoding: str | None, keep_line_ends: bool) -> str:
    """Read a text, and stop as soon as it is over the limit."""
    blocks, size = [], 0
    for block in read_blocks(path, encoding, keep_line_ends=keep_line_ends):
        size += len(block.encode("utf-8", "replace"))
        analysis.check_size(size)
        blocks.append(block)
    return "".join(blocks)
