"""`inspector probe`."""

from collections.abc import Sequence

import click

from inspector.analysis.find.probe import analysis
from inspector.analysis.find.probe.candidates import choose_candidates
from inspector.analysis.find.probe.dry_run import rehearse
from inspector.cli import options, server_options
from inspector.cli.commands.undertrained import score, weights_options
from inspector.cli.context import CommandContext
from inspector.server.settings import Server


@options.command(
    "probe -v ./my-model --server http://localhost:8080/v1 -o glitches.ids",
    "probe script:Han is:suspicious -v o200k --api chat --dry-run",
    cls=options.QueryCommand,
)
@click.argument("terms", metavar="[QUERY]", nargs=-1)
@server_options.server()
@server_options.tokens()
@server_options.dry_run()
@click.option("--all", "every_row", is_flag=True, help="List every token, not only the glitches.")
@weights_options
@options.vocab(encodes=True)
@options.findings()
@options.output(tokens=True)
def probe(
    context: CommandContext,
    terms: Sequence[str],
    server: Server | None,
    api: str | None,
    tokens: int | None,
    dry_run: bool,
    every_row: bool,
    weights: str | None,
    unused: str,
) -> None:
    """By default it asks about the likely findings, and about the under-trained tokens if the
    weights are at hand. It refuses a server that has another tokenizer, and a model that can't
    repeat ordinary tokens.
    """
    query = context.query(options.query_text(terms))
    vocabulary = context.vocabulary(exact=True)
    scores = score(context, vocabulary, weights, unused) if weights or unused else None
    candidates = choose_candidates(context.audit(vocabulary), query, scores)
    progress = context.terminal.progress
    if dry_run or server is None:
        context.emit(rehearse(vocabulary, candidates, api, tokens, progress))
    else:
        context.emit(
            analysis.run(
                vocabulary, candidates, server, most=tokens, every_row=every_row, progress=progress
            )
        )
