"""`inspector cost`."""

from collections.abc import Sequence

import click

from inspector.analysis.text import cost as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.cli.corpus import field_option, open_corpus, paths_argument, text_options
from inspector.core.errors import InspectorError
from inspector.corpus import reader
from inspector.corpus.files import NoSuchFileError, files_of


@options.command(
    "cost --lang en,de,hi -v cl100k -v o200k", "cost en.txt hi.txt --context 8192 --price 2.5"
)
@paths_argument("files", required=False)
@click.option(
    "--lang",
    "--language",
    "lang",
    metavar="L,...",
    multiple=True,
    help="Built-in texts, by ISO 639-1 code or name.",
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
@field_option()
@text_options()
@options.vocab(several=True, encodes=True)
@options.output()
def cost(
    context: CommandContext,
    files: Sequence[str],
    lang: Sequence[str],
    window: int | None,
    reserve: int,
    price: float | None,
    field: str | None,
    encoding: str | None,
    keep_line_ends: bool,
) -> None:
    """The first text is the reference. A folder or a quoted glob counts as one text.

    With no file, a built-in parallel text is used.
    """
    budget = analysis.Budget(window, reserve, price)
    budget.check()
    translations = analysis.built_in_texts(",".join(lang).split(","))
    try:
        sources = open_corpus(context, files, field, encoding)
    except NoSuchFileError as error:
        raise InspectorError(
            f"{error} Languages go in --lang en,de, and a text itself to `inspector tokenize`."
        ) from error
    vocabularies = context.vocabularies()
    texts = analysis.file_texts(sources, field, encoding, keep_line_ends) + translations
    notices = reader.notices(files_of(sources), field)
    result = analysis.run(vocabularies, texts, budget, context.terminal.progress, notices=notices)
    context.emit(result)
