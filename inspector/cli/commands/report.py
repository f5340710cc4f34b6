"""`inspector report`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from inspector.analysis.find import undertrained
from inspector.analysis.result import Result
from inspector.cli import options
from inspector.cli.commands.undertrained import score, weights_options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary


@options.command("report -o audit.html", "report -v cl100k -v o200k --mask -o compared.html")
@click.option("-o", "--output", "page", type=options.FILE, required=True, help="The page to write.")
@options.languages()
@weights_options
@options.vocab(several=True, encodes=True)
@options.findings()
def report(
    context: CommandContext, page: Path, languages: Sequence[str], weights: str | None, unused: str
) -> None:
    """--weights adds the under-trained tokens of the first vocabulary."""
    from inspector.output.report.page import write_report

    if page.suffix.lower() not in (".html", ".htm"):
        raise InspectorError(f"A report is a web page. End the name {page} in .html.")
    context.writes(page)
    vocabularies = context.vocabularies(exact=weights is not None)
    audits = list(map(context.audit, vocabularies))
    given: dict[str, Callable[[Vocabulary], Result[Any]]] = {}
    if weights:
        scores = score(context, vocabularies[0], weights, unused)
        given["undertrained"] = lambda view: undertrained.run(view, audits[0], scores)
    write_report(
        page,
        audits,
        languages=languages,
        mask=context.mask,
        given=given,
        progress=context.terminal.progress,
    )
    context.notice(f"Wrote {page}.")
