"""`inspector prune`."""

from collections.abc import Sequence
from pathlib import Path

import click

from inspector.analysis.fix import choose
from inspector.analysis.fix import prune as analysis
from inspector.analysis.fix.save import check_destination
from inspector.cli import fix_options, options
from inspector.cli.context import CommandContext


@options.command(
    "prune -v o200k --save clean.tiktoken",
    "prune category:adult -v tokenizer.json --save clean/tokenizer.json --spare my-texts/",
    cls=options.QueryCommand,
)
@click.argument("terms", metavar="[QUERY]", nargs=-1)
@fix_options.save(".json, .tiktoken or .model")
@fix_options.spare()
@options.vocab(encodes=True)
@options.findings()
@options.output()
def prune(
    context: CommandContext,
    terms: Sequence[str],
    save: Path,
    spare: Sequence[str],
    field: str | None,
    encoding: str | None,
) -> None:
    """The default query is `is:suspicious`. Every other token keeps its id, so the model still
    works. A token stays if ordinary text uses it, or if other tokens are built from it. -n limits
    the rows that are shown, not the tokens that are pruned.
    """
    query = options.query_text(terms)
    context.query(query)
    texts = choose.find_spare(spare, field, encoding)
    context.reads(*texts.paths)
    context.writes(save)
    vocabulary = context.vocabulary(exact=True)
    check_destination(vocabulary, save)
    ids = choose.matching_ids(context.audit(vocabulary), query)
    progress = context.terminal.progress
    context.emit(analysis.run(vocabulary, ids, save, spare=texts, progress=progress))
