"""`inspector decode`."""

from collections.abc import Sequence

import click

from inspector.analysis.look import decode as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.cli.ids import parse_ids


@options.command("decode 20627 101 32601 222 -v cl100k", "decode '[30266, 109]' -v gpt2")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@options.vocab()
@options.findings()
@options.output()
def decode(context: CommandContext, ids: Sequence[str]) -> None:
    parsed = parse_ids(ids)
    context.write(analysis.run(context.vocabulary(), parsed))
