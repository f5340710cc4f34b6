"""`inspector defects`."""

from collections.abc import Sequence

import click

from inspector.analysis.find import defects as analysis
from inspector.analysis.find.beyond_model import config_path
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError


@options.command(
    "defects -v bert-base-chinese", "defects -v tokenizer.json --type dead --fail-at 1"
)
@click.option(
    "--type",
    "types",
    type=options.Choice(analysis.TYPES),
    multiple=True,
    metavar="TYPE",
    help=f"{', '.join(analysis.TYPES)}.",
)
@options.fail_at()
@options.vocab(encodes=True)
@options.findings()
@options.output(tokens=True)
def defects(context: CommandContext, types: Sequence[str], fail_at: int | None) -> None:
    """With --fail-at, a check that can't run is an error, so a gate never passes unchecked."""
    vocabulary = context.vocabulary(exact=fail_at is not None)
    if config := config_path(vocabulary):
        context.reads(config)
    result = analysis.run(vocabulary, types, context.terminal.progress)
    context.emit(result)
    context.gate(len(result.rows), fail_at, result.summary)
    if fail_at is not None and result.unchecked:
        raise InspectorError(
            f"--fail-at can't pass, because the check for {' and '.join(result.unchecked)} could "
            "not run. Fix the cause above, or choose only the other checks with --type."
        )
