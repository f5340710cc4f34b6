"""`inspector compare`."""

from collections.abc import Sequence

import click

from inspector.analysis.compare import compare as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError


@options.command(
    "compare -v cl100k -v o200k -v FacebookAI/xlm-roberta-base",
    "compare -v cl100k -v o200k --language ko,tr",
    "compare -v cl100k -v o200k --language ko,tr --by language -o choice.csv",
)
@options.languages()
@click.option(
    "--by",
    type=options.Choice(("vocab", "language")),
    default="vocab",
    help="What a row of an export is. [default: vocab]",
)
@options.vocab(several=True, encodes=True)
@options.findings()
@options.output()
def compare(context: CommandContext, languages: Sequence[str], by: str) -> None:
    """Contamination (gambling, pornography and other spam) is counted apart from junk (such as
    boilerplate), by category and language, and as a vocabulary's own or inherited.

    With --language, the table also shows what each language costs, and how well it is checked.
    """
    if by == "language" and not languages:
        raise InspectorError(
            "--by language needs your languages. Add them, as in --language ko,tr."
        )
    vocabularies = context.vocabularies()
    audits = list(map(context.audit, vocabularies))
    result = analysis.run(vocabularies, audits, languages, context.terminal.progress)
    is_export = context.chosen_format != "table"
    context.emit(analysis.per_language(result) if by == "language" and is_export else result)
