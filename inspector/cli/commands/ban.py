"""`inspector ban`."""

from collections.abc import Sequence

import click

from inspector.analysis.fix import ban as analysis
from inspector.analysis.fix import choose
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
    spare: Sequence[str],
    field: str | None,
    encoding: str | None,
) -> None:
    """The default query is `is:suspicious`. Tokens that ordinary text uses are spared. If the list
    is longer than the engine takes, the least harmful are left out.
    """
    query = options.query_text(terms)
    context.query(query)
    texts = choose.find_spare(spare, field, encoding)
    context.reads(*texts.paths)
    vocabulary = context.vocabulary(exact=True)
    audit = context.audit(vocabulary)
    result = analysis.run(
        vocabulary,
        choose.matching_ids(audit, query),
        engine,
        audit,
        limit=context.limit,
        spare=texts,
        progress=context.terminal.progress,
    )
    context.write_text([result.text], "json")
    for note in result.messages:
        context.notice(note)
