"""Commands that explain a text: `tokenize`, `why`, `labels` and `cost`."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from inspector.analysis.text import cost as costs
from inspector.analysis.text import labels as classes
from inspector.analysis.text import why as reasons
from inspector.analysis.text.tokenize import TokenizeRow, segmentation, tokenize_row
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError
from inspector.core.textfile import STDIN, read_blocks
from inspector.core.vocabulary import Vocabulary
from inspector.encoding import languages
from inspector.encoding.split import split
from inspector.output.export import fields_of
from inspector.output.lines import Line
from inspector.output.views import figures
from inspector.output.views import text as views


def _one_under_another(blocks: Iterable[Iterable[Line]]) -> Iterator[Line]:
    for number, block in enumerate(blocks):
        yield from [[]] * (number > 0)
        yield from block


@options.command(
    "tokenize strawberry -v cl100k --trace --variants",
    "tokenize 他是学科技的 --words -v o200k -v qwen",
    "tokenize --file essay.txt --format json",
)
@click.argument("text", required=False)
@click.option("--file", type=options.FILE, help="Read the text from a file, or from stdin for -.")
@click.option("--trace", is_flag=True, help="Replay the merges, matches or scores.")
@click.option("--words", is_flag=True, help="Mark the tokens that straddle or glue words.")
@click.option(
    "--segmented", metavar="TEXT", help="Your own words for that: the text, with spaces, | or /."
)
@click.option("--variants", is_flag=True, help="Try a leading space, letter case and normal forms.")
@options.text_files()
@options.vocab(several=True, encodes=True)
@options.mask()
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
    """Split a text into tokens, and show why.

    No BOS or EOS is added, and the name of a special token is plain text.
    """
    if (text is not None and file) or (text is None and not file and sys.stdin.isatty()):
        raise InspectorError(
            "One text is needed. Give it as an argument, with --file, or on stdin."
        )
    if text and os.path.isfile(text):  # noqa: PTH113
        context.terminal.notice(f"This is the name {text} itself. --file reads the file.")
    if text is None:
        context.reads(file or STDIN)
        text = "".join(read_blocks(file or STDIN, encoding, keep_line_ends=keep_line_ends))
    vocabularies = context.vocabularies()
    splits = [split(context.view(v), text) for v in context.first(vocabularies, 0)]
    segments = segmentation(text, words, segmented)
    rows = [tokenize_row(result, trace, segments, variants) for result in splits]
    if context.chosen_format != "table":
        for row in rows:
            for note in row["notes"]:
                context.terminal.notice(f"{row['vocab']}: {note}")
    blocks = (views.tokenized(s, row, context.columns) for s, row in zip(splits, rows, strict=True))
    fields = [name for name in fields_of(TokenizeRow) if name in rows[0]]
    context.emit(vocabularies, rows, fields, lambda: _one_under_another(blocks))


@options.command(
    "why 事物 --in 神秘和超自然的事物 -v qwen -v deepseek", "why berry --in strawberry"
)
@click.argument("word")
@click.option("--in", "text", metavar="TEXT", help="The text around it. [default: the word alone]")
@options.vocab(several=True, encodes=True)
@options.output()
def why(context: CommandContext, word: str, text: str | None) -> None:
    """Say why a word is not one token in a text.

    The outcome is whole, absent (no such token), lost (an earlier merge took a part), absorbed
    (inside a longer token), cut (by the pre-tokenizer) or other.
    """
    vocabularies = _with_guesses_told(context)
    rows = [reasons.why(vocabulary, word, text) for vocabulary in context.first(vocabularies, 0)]
    blocks = (views.why(row, context.columns) for row in rows)
    context.emit(vocabularies, rows, reasons.WhyRow, lambda: _one_under_another(blocks))


@options.command("labels positive negative neutral", "labels 正面 负面 讽刺 -v o200k -v qwen")
@click.argument("names", metavar="LABEL...", nargs=-1, required=True)
@options.vocab(several=True, encodes=True)
@options.output()
def labels(context: CommandContext, names: Sequence[str]) -> None:
    """Check that the names of classes tokenize evenly."""
    vocabularies = _with_guesses_told(context)
    rows = [classes.labels(vocabulary, names) for vocabulary in context.first(vocabularies, 0)]
    blocks = (
        views.labels(v, row, context.columns) for v, row in zip(vocabularies, rows, strict=False)
    )
    context.emit(vocabularies, rows, classes.LabelsRow, lambda: _one_under_another(blocks))


@options.command(
    "cost --lang en,de,hi -v cl100k -v o200k", "cost en.txt hi.txt --context 8192 --price 2.5"
)
@click.argument(
    "files", metavar="[FILE]...", nargs=-1, type=click.Path(dir_okay=False, allow_dash=True)
)
@click.option(
    "--lang", metavar="L,...", multiple=True, help="Built-in texts, by ISO 639-1 code or name."
)
@click.option(
    "--context",
    "window",
    type=click.IntRange(1),
    metavar="N",
    help="Say if each text fits in N tokens.",
)
@click.option(
    "--reserve", type=click.IntRange(0), default=0, metavar="M", help="Keep M of them free."
)
@click.option(
    "--price", type=click.FloatRange(0, 1e12), metavar="P", help="The price of a million tokens."
)
@options.text_files()
@options.vocab(several=True, encodes=True)
@options.output()
def cost(
    context: CommandContext,
    files: Sequence[str],
    lang: Sequence[str],
    window: int | None,
    reserve: int,
    price: float | None,
    encoding: str | None,
    keep_line_ends: bool,
) -> None:
    """Compare what texts and languages cost in tokens.

    The first text is the reference. With no file, a built-in parallel text is used.
    """
    codes = [languages.parse_language(n) for names in lang for n in names.split(",") if n.strip()]
    for file in files:
        if file != "-" and not os.path.exists(file):  # noqa: PTH110
            raise InspectorError(
                f"There is no file {file}. Check the path. Languages go in --lang en,de, and a "
                "text itself to `inspector tokenize`."
            )
    context.reads(*map(Path, files))
    vocabularies = _with_guesses_told(context)
    measured = costs.cost(
        vocabularies,
        files,
        languages=codes,
        context=window,
        reserve=reserve,
        price=price,
        encoding=encoding,
        keep_line_ends=keep_line_ends,
        progress=context.terminal.progress,
    )
    rows = context.first(measured, 0)
    if codes or not files:
        context.footnote(languages.CAVEAT, always=True)
    context.emit(vocabularies, rows, costs.CostRow, lambda: figures.cost(rows, context.columns))


def _with_guesses_told(context: CommandContext) -> list[Vocabulary]:
    vocabularies = context.vocabularies()
    for vocabulary in vocabularies:
        if vocabulary.guess:
            context.terminal.notice(f"{vocabulary.name}: Not certain: {vocabulary.guess}.")
    return vocabularies
