"""`inspector diff`."""

import click

from inspector.analysis.compare import diff as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError
from inspector.output.export import ID_FORMATS


@options.command(
    "diff -v cl100k -v o200k",
    "diff -v mine.json -v o200k --only a",
    "diff -v tokenizer.json -v model.gguf --changes --fail-at 1",
)
@click.option("--only", type=options.Choice(analysis.SIDES), help="List the tokens of one side.")
@click.option(
    "--changes",
    is_flag=True,
    help="List what would break a model: moved ids, merges, special tokens and steps.",
)
@options.fail_at()
@options.vocab(several=True)
@options.findings()
@options.output(tokens=True)
def diff(
    context: CommandContext, only: analysis.Side | None, changes: bool, fail_at: int | None
) -> None:
    """The first -v is a, and the second is b. Shared tokens are listed with the ids of a.
    --fail-at counts the rows of --changes or --only.
    """
    if len(context.vocab) != 2:
        raise InspectorError("A comparison needs two vocabularies. Give -v twice.")
    if changes and only:
        raise InspectorError("--changes and --only make different lists. Give one of them.")
    if changes and context.chosen_format in ID_FORMATS:
        raise InspectorError("Changes are not a list of ids. Give another --format, such as json.")
    if fail_at is not None and not (changes or only):
        raise InspectorError("--fail-at needs a list to count. Add --changes or --only.")
    a, b = context.vocabularies()
    if changes:
        from inspector.analysis.compare.changes import run

        found = run(a, b, context.terminal.progress)
        context.emit(found)
        context.gate(len(found.rows), fail_at, found.summary)
    elif only:
        tokens = analysis.run_tokens(a, b, only)
        context.emit(tokens)
        context.gate(len(tokens.rows), fail_at, tokens.summary)
    else:
        context.emit(analysis.run(a, b))
