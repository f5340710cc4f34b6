"""`inspector report`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from inspector.analysis.find import undertrained
from inspector.analysis.query.grammar import parse
from inspector.analysis.result import Result
from inspector.cli import options, server_options
from inspector.cli.commands.undertrained import score, weights_options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError
from inspector.core.outputs import check_parent
from inspector.core.vocabulary import Vocabulary
from inspector.server.settings import Server


@options.command("report -o audit.html", "report -v cl100k -v o200k --mask -o compared.html")
@click.option("-o", "--output", "page", type=options.FILE, required=True, help="The page to write.")
@options.languages()
@weights_options
@server_options.server()
@server_options.tokens()
@options.vocab(several=True, encodes=True)
@options.findings()
def report(
    context: CommandContext,
    page: Path,
    languages: Sequence[str],
    weights: str | None,
    unused: str,
    server: Server | None,
    tokens: int | None,
) -> None:
    """For the first vocabulary, --weights adds the under-trained tokens, and --server adds which
    tokens the model fails to repeat.
    """
    from inspector.output.report.page import write_report

    if page.suffix.lower() not in (".html", ".htm"):
        raise InspectorError(f"A report is a web page. End the name {page} in .html.")
    if tokens and not server:
        raise InspectorError("--tokens needs a server. Give --server too.")
    check_parent(page)
    context.writes(page)
    vocabularies = context.vocabularies(exact=weights is not None or server is not None)
    audits = list(map(context.audit, vocabularies))
    given: dict[str, Callable[[Vocabulary], Result[Any]]] = {}
    scores = score(context, vocabularies[0], weights, unused) if weights else None
    if scores:
        given["undertrained"] = lambda view: undertrained.run(view, audits[0], scores)
    if server:  # asked now, so that a refusal ends the run and does not stand on the page
        from inspector.analysis.find.probe import analysis as probe
        from inspector.analysis.find.probe.candidates import choose_candidates

        candidates = choose_candidates(audits[0], parse(""), scores)
        progress = context.terminal.progress
        probed = probe.run(vocabularies[0], candidates, server, most=tokens, progress=progress)
        given["probe"] = lambda view: replace(probed, vocabularies=[view])
        for message in (*probed.warnings, probed.summary):
            context.notice(message)
    write_report(
        page,
        audits,
        languages=languages,
        mask=context.mask,
        given=given,
        progress=context.terminal.progress,
    )
    context.notice(f"Wrote {page}.")
