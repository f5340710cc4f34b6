"""`inspector browse`."""

import sys
from collections.abc import Sequence

import click

from inspector.cli import options
from inspector.cli.console import is_terminal
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError


@options.command("browse", "browse -v o200k 'script:Han len>=6'", cls=options.QueryCommand)
@click.argument("terms", metavar="[QUERY]", nargs=-1)
@options.vocab(encodes=True)
@options.findings()
def browse(context: CommandContext, terms: Sequence[str] = ()) -> None:
    from inspector.analysis.query.grammar import parse

    query = options.query_text(terms)
    parse(query)
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        raise InspectorError("Browsing needs a terminal. In a script, use `inspector search`.")
    audit = context.audit(context.vocabulary())
    audit.check_review_file()
    context.terminal.end_progress()

    from inspector.tui.app import InspectorApp

    app = InspectorApp(audit, query=query, mask=context.mask, offline=context.offline)
    sys.setswitchinterval(0.001)  # so that a busy worker does not hold up the keys
    app.run()
    if app.return_code:
        sys.exit(2)
