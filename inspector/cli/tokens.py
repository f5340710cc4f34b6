"""Commands that look at tokens: `search`, `show`, `fragments` and `decode`."""

import re
from collections.abc import Iterator, Sequence

import click

from inspector.analysis.look.decode import DecodeRow
from inspector.analysis.look.decode import decode as decode_ids
from inspector.analysis.look.fragments import FragmentRow, fragment_row
from inspector.analysis.look.show import ShowRow, look_up
from inspector.analysis.look.show import show as show_token
from inspector.analysis.query import grammar as query
from inspector.analysis.query.match import matching_indexes
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.cli.ids import parse_ids
from inspector.core.errors import InspectorError
from inspector.core.vocabulary import TokenRow, Vocabulary
from inspector.core.wording import count
from inspector.output.lines import Line, render, table
from inspector.output.views import detail, tokens

_TERMS = "\n".join(map(render, table(("", ""), query.EXAMPLES)))


@options.command(
    "search 彩票", "search 'script:Han len>=6 -is:suspicious'", cls=options.QueryCommand
)
@click.argument("terms", metavar="[QUERY]", nargs=-1)
@options.vocab()
@options.findings()
@options.output(tokens=True)
def search(context: CommandContext, terms: Sequence[str]) -> None:
    """List the tokens that match a query, in id order."""
    parsed = query.parse(options.query_text(terms))
    vocabulary = context.vocabulary()
    rows = matching_indexes(context.audit(vocabulary), parsed)
    list_tokens(context, [vocabulary], vocabulary, rows, count(len(rows), "match", "matches"))


search.help = f"{search.help}\n\n\b\n{_TERMS}"


def list_tokens(
    context: CommandContext,
    compared: list[Vocabulary],
    vocabulary: Vocabulary,
    rows: Sequence[int],
    title: str,
) -> None:
    view = context.view(vocabulary)
    shown = (token.row() for token in view.tokens_at(context.first(rows, noun="tokens")))

    def draw() -> Iterator[Line]:
        yield tokens.title(vocabulary, title)
        if rows:
            yield []
            yield from tokens.listing(view, list(shown))

    context.emit(compared, shown, TokenRow, draw)


@options.command(
    "show 185118", "show --text ' the'", "show --hex e0a4 -v r50k", "show Ġthe -v gpt2"
)
@click.argument("token", required=False)
@click.option("--text", help="The token with this text.")
@click.option("--hex", "hex_digits", metavar="HEX", help="The token with these bytes.")
@options.vocab()
@options.findings()
@options.output(tokens=True)
def show(
    context: CommandContext, token: str | None, text: str | None, hex_digits: str | None
) -> None:
    """Show one token in full: meaning, finding and merge tree.

    TOKEN is an id, or the token as its file spells it.
    """
    if [token, text, hex_digits].count(None) != 2:
        raise InspectorError("Name one token: by its id or spelling, with --text, or with --hex.")
    wanted: str | bytes = token or ""
    if token is None:
        wanted = (
            query.parse_hex(hex_digits or "")
            if text is None
            else text.encode("utf-8", "surrogateescape")
        )
    vocabulary = context.vocabulary()
    by_id = token and re.fullmatch(r"-?[0-9]{1,18}", token)
    found = vocabulary[int(wanted)] if by_id else look_up(vocabulary, wanted)
    audit, found = context.audit(vocabulary), context.view(vocabulary)[found.id]
    row = show_token(found.vocabulary, found.id, audit=audit)
    context.emit(
        [vocabulary], [row], ShowRow, lambda: detail.in_full(found, row, audit, context.columns)
    )


@options.command("fragments -v r50k", "fragments -n 0 -o fragments.csv")
@options.vocab()
@options.mask()
@options.output(tokens=True)
def fragments(context: CommandContext) -> None:
    """Explain the tokens that are pieces of characters."""
    vocabulary = context.vocabulary()
    view = context.view(vocabulary)
    rows = [
        fragment_row(view.at(row)) for row in context.first(view.fragment_indexes, noun="fragments")
    ]
    context.emit(
        [vocabulary], rows, FragmentRow, lambda: tokens.fragments(view, rows, context.columns)
    )


@options.command("decode 20627 101 32601 222 -v cl100k", "decode '[30266, 109]' -v gpt2")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@options.vocab()
@options.mask()
@options.output()
def decode(context: CommandContext, ids: Sequence[str]) -> None:
    """Join ids into characters, and show which tokens made each."""
    parsed = parse_ids(ids)
    vocabulary = context.vocabulary()
    row = decode_ids(context.view(vocabulary), parsed)
    context.emit([vocabulary], [row], DecodeRow, lambda: tokens.decoded(vocabulary, row))
