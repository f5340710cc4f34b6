"""`inspector search`."""

from collections.abc import Sequence

import click

from inspector.analysis.look import search as analysis
from inspector.analysis.query import grammar
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.output.lines import render, table

_TERMS = "\n".join(map(render, table(("", ""), grammar.EXAMPLES)))


@options.command(
    "search 彩票", "search 'script:Han len>=6 -is:suspicious'", cls=options.QueryCommand
)
@click.argument("terms", metavar="[QUERY]", nargs=-1)
@options.vocab()
@options.findings()
@options.output(tokens=True)
def search(context: CommandContext, terms: Sequence[str]) -> None:
    query = context.query(options.query_text(terms))
    vocabulary = context.vocabulary()
    context.emit(analysis.run(vocabulary, query, context.audit(vocabulary)))


search.help = f"{search.help}\n\n\b\n{_TERMS}"
