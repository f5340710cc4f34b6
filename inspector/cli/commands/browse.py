"""`inspector browse`."""

import os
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
    masked, context.mask = context.mask, False  # the app puts the mask on, and can take it off
    audit = context.audit(context.vocabulary())
    audit.check_review_file()
    context.terminal.end_progress()

    if context.offline:  # for all that the app opens or fetches later
        os.environ["INSPECTOR_OFFLINE"] = "1"

    from inspector.tui.app import InspectorApp

    app = InspectorApp(audit, query=query, mask=masked)
    sys.setswitchinterval(0.001)  # so that a busy worker does not hold up the keys
    app.run()
    for message in app.writes.finish():
        context.notice(message)
    if app.return_code or app.writes.failed:
        sys.exit(2)
