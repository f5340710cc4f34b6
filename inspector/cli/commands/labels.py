"""`inspector labels`."""

from collections.abc import Sequence

import click

from inspector.analysis.text import labels as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext


@options.command("labels positive negative neutral", "labels 正面 负面 讽刺 -v o200k -v qwen")
@click.argument("names", metavar="LABEL...", nargs=-1, required=True)
@options.vocab(several=True, encodes=True)
@options.findings()
@options.output()
def labels(context: CommandContext, names: Sequence[str]) -> None:
    context.emit(analysis.run(context.vocabularies(), names))
