"""`inspector cost`."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from inspector.analysis.text import cost as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError
from inspector.encoding import languages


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
    """The first text is the reference. With no file, a built-in parallel text is used."""
    codes = [languages.parse_language(n) for names in lang for n in names.split(",") if n.strip()]
    for file in files:
        if file != "-" and not os.path.exists(file):  # noqa: PTH110
            raise InspectorError(
                f"There is no file {file}. Check the path. Languages go in --lang en,de, and a "
                "text itself to `inspector tokenize`."
            )
    context.reads(*map(Path, files))
    vocabularies = context.vocabularies()
    measured = analysis.cost(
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
    context.emit(analysis.result_of(vocabularies, measured), default_limit=0)
