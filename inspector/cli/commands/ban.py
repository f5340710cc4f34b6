"""`inspector ban`."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from inspector.analysis.fix import ban as analysis
from inspector.analysis.fix import choose
from inspector.analysis.query import grammar
from inspector.cli import fix_options, options
from inspector.cli.context import CommandContext


@options.command(
    "ban -v o200k --for vllm -o ban.json",
    "ban category:gambling -v ./my-model --for transformers --spare my-texts/",
    cls=options.QueryCommand,
)
@click.argument("terms", metavar="[QUERY]", nargs=-1)
@click.option(
    "--for",
    "engine",
    type=options.Choice(analysis.ENGINES),
    required=True,
    metavar="ENGINE",
    help=f"{', '.join(analysis.ENGINES)}.",
)
@fix_options.spare()
@options.vocab(encodes=True)
@options.findings()
@fix_options.json_output()
def ban(
    context: CommandContext,
    terms: Sequence[str],
    engine: str,
    spare: Sequence[Path],
    encoding: str | None,
) -> None:
    """The query is is:suspicious by default. Tokens that ordinary text uses are spared, and where
    the engine takes only so many, the surest findings are kept.
    """
    query = options.query_text(terms)
    grammar.parse(query)  # refuse a bad query before a vocabulary is fetched
    files = choose.spare_files(spare)
    context.reads(*files)
    vocabulary = context.vocabulary(exact=True)
    audit = context.audit(vocabulary)
    result = analysis.run(
        vocabulary,
        choose.matching_ids(audit, query),
        engine,
        audit,
        limit=context.limit,
        spare=files,
        encoding=encoding,
        progress=context.terminal.progress,
    )
    context.write_text([json.dumps(result.settings), "\n"], "json")
    for note in (result.summary, *result.notes):
        context.notice(note)
