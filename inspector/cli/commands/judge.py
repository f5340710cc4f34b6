"""`inspector judge`."""

from collections.abc import Sequence

import click

from inspector.analysis.find.judge import analysis
from inspector.analysis.find.judge.candidates import choose_candidates
from inspector.analysis.find.judge.dry_run import rehearse
from inspector.cli import options, server_options
from inspector.cli.context import CommandContext
from inspector.server.settings import Server


@options.command(
    "judge -v tokenizer.json --server http://localhost:8080/v1 -o judged.csv",
    "judge is:possible -v o200k --dry-run",
    cls=options.QueryCommand,
)
@click.argument("terms", metavar="[QUERY]", nargs=-1)
@server_options.server()
@server_options.tokens()
@server_options.dry_run()
@options.vocab()
@options.findings()
@options.output(tokens=True)
def judge(
    context: CommandContext,
    terms: Sequence[str],
    server: Server | None,
    api: str | None,
    tokens: int | None,
    dry_run: bool,
) -> None:
    """By default it takes the 5,000 least explained tokens that are no findings. The model may
    have any tokenizer, and is refused if it fails the controls. Nothing is stored until you give
    the export to `review --from`.
    """
    query = context.query(options.query_text(terms))
    vocabulary = context.vocabulary(exact=True)
    audit, progress = context.audit(vocabulary), context.terminal.progress
    candidates = choose_candidates(audit, query, tokens, progress)
    if dry_run or server is None:
        context.emit(rehearse(vocabulary, candidates))
    else:
        context.emit(analysis.run(vocabulary, audit, candidates, server, progress))
