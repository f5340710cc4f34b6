"""`inspector show`."""

import re

import click

from inspector.analysis.look import show as analysis
from inspector.analysis.query.grammar import parse_hex
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError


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
    """TOKEN is an id, or the token as its file spells it."""
    if [token, text, hex_digits].count(None) != 2:
        raise InspectorError("Name one token: by its id or spelling, with --text, or with --hex.")
    wanted: int | str | bytes
    if token is not None:
        wanted = int(token) if re.fullmatch(r"-?[0-9]{1,18}", token) else token
    elif text is not None:
        wanted = text.encode("utf-8", "surrogateescape")
    else:
        wanted = parse_hex(hex_digits or "")
    vocabulary = context.vocabulary()
    context.write(analysis.run(vocabulary, wanted, context.audit(vocabulary)))
