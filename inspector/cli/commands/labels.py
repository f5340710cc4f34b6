"""`inspector labels`."""

from collections.abc import Sequence
from dataclasses import replace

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
    result = analysis.run(context.vocabularies(), names)
    if context.chosen_format != "table":  # a table has each vocabulary's warnings under its pieces
        notes = [f"{row['vocab']}: {note}" for row in result.rows for note in row["warnings"]]
        result = replace(result, notes=notes)
    context.emit(result, default_limit=0)
