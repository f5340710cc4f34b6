"""`inspector compare`."""

from collections.abc import Sequence

from inspector.analysis.compare import compare as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext


@options.command(
    "compare -v cl100k -v o200k -v FacebookAI/xlm-roberta-base",
    "compare -v cl100k -v o200k --language ko,tr",
)
@options.languages()
@options.vocab(several=True, encodes=True)
@options.findings()
@options.output()
def compare(context: CommandContext, languages: Sequence[str]) -> None:
    """Contamination (gambling, pornography and other spam) is counted apart from junk (such as
    boilerplate), by category and language, and as a vocabulary's own or inherited.

    With --language, the table also shows what each language costs, and how well it is checked.
    """
    vocabularies = context.vocabularies()
    audits = list(map(context.audit, vocabularies))
    context.emit(analysis.run(vocabularies, audits, languages, context.terminal.progress))
