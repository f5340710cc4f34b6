"""`inspector train`."""

from collections.abc import Sequence
from pathlib import Path

import click

from inspector.analysis.fix import train as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.cli.corpus import field_option, open_corpus, paths_argument, text_options
from inspector.core.errors import InspectorError
from inspector.corpus import reader
from inspector.encoding import training
from inspector.encoding.learn import Ties


@options.command(
    "train --counts low:5,lower:2,newest:6,widest:3 --merges 12",
    "train corpus/*.txt --merges 1000 --save mine.json",
    "train crawl/ --field text --merges 1000 --save mine.json",
)
@paths_argument("files", required=False)
@click.option("--counts", metavar="WORD:N,...", help="Learn from counted words, by characters.")
@click.option(
    "--merges",
    type=click.IntRange(0, 10**9),
    required=True,
    metavar="N",
    help="How many merges to learn.",
)
@click.option(
    "--ties",
    type=options.Choice(("smallest", "first")),
    default="smallest",
    help="Which of equally common pairs wins.",
)
@click.option("--save", type=options.FILE, help="Write the vocabulary, as .json or .tiktoken.")
@field_option()
@text_options()
@options.output()
def train(
    context: CommandContext,
    files: Sequence[str],
    counts: str | None,
    merges: int,
    ties: Ties,
    save: Path | None,
    field: str | None,
    encoding: str | None,
    keep_line_ends: bool,
) -> None:
    """Each document is cut by o200k's pattern, and merged from bytes."""
    if bool(files) == (counts is not None):
        raise InspectorError("One corpus is needed. Give files, or --counts low:5,lower:2.")
    sources = open_corpus(context, files, field, encoding)
    context.writes(save)
    every_file = [file for source in sources for file in source.files]
    if counts is None:
        texts = reader.texts(every_file, field, encoding, keep_line_ends=keep_line_ends)
        corpus = training.corpus_of_texts(texts)
    else:
        corpus = training.corpus_of_counts(training.parse_counts(counts))
    mask = context.words_to_hide()
    notices = reader.notices(every_file, field)
    result = analysis.run(corpus, merges, ties, save, context.terminal.progress, mask, notices)
    if context.output and not save:
        context.notice("-o writes the table of merges. --save writes the vocabulary.")
    context.emit(result)
