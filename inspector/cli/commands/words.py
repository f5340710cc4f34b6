"""`inspector words`."""

from collections.abc import Sequence
from pathlib import Path

import click

from inspector.analysis.text import words as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.cli.corpus import encoding_option, field_option, open_corpus, paths_argument


@options.command(
    "words book.txt -v o200k -v qwen -v deepseek",
    "words book.txt -v qwen --tokens",
    "words book.txt --segmented book.words.txt",
)
@paths_argument()
@click.option("--tokens", is_flag=True, help="Rank the tokens that straddle words, with examples.")
@click.option(
    "--segmented", type=options.FILE, help="Your own words: the same text, with spaces, | or /."
)
@field_option("text")
@encoding_option()
@options.vocab(several=True, encodes=True)
@options.findings()
@options.output()
def words(
    context: CommandContext,
    paths: Sequence[str],
    tokens: bool,
    segmented: Path | None,
    field: str | None,
    encoding: str | None,
) -> None:
    """Each line is cut into words and into tokens, and their boundaries are compared.

    Words are found by jieba in Chinese, by ICU in other scripts without spaces, and elsewhere by
    spaces and punctuation. A PATH is a file, a folder, a glob or a URL.
    """
    sources = open_corpus(context, paths, field, encoding)
    context.reads(*filter(None, [segmented]))
    text = analysis.read(sources, field or "text", encoding, segmented)
    context.emit(analysis.run(context.vocabularies(), text, tokens, context.terminal.progress))
