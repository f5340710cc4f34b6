"""`inspector scan`."""

from collections.abc import Sequence
from pathlib import Path

import click

from inspector.analysis.origin.scan import analysis
from inspector.analysis.origin.scan.options import By, Options, Rule
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.cli.corpus import field_option, open_corpus, paths_argument, text_options
from inspector.core.errors import InspectorError
from inspector.core.outputs import is_among
from inspector.core.wording import count
from inspector.corpus.destinations import destinations
from inspector.corpus.documents import Reading
from inspector.corpus.files import DROPPED_LIST
from inspector.output.export import ID_FORMATS

_FOLDER = click.Path(readable=False)


@options.command(
    "scan crawl/ -v mine.json",
    "scan crawl/ -v mine.json --by site",
    "scan crawl/ -v mine.json --clean cleaned/",
    "scan 's3://bucket/*.parquet' --unseen --ray head:6379 --state state/",
)
@paths_argument()
@click.option(
    "--query", metavar="QUERY", help=f"The tokens to trace. [default: {analysis.DEFAULT_QUERY}]"
)
@click.option("--all", "list_all", is_flag=True, help="Count every token, even if it never occurs.")
@click.option("--unseen", is_flag=True, help="List the tokens that never occur.")
@click.option(
    "--by",
    type=options.Choice(("token", "document", "site")),
    default="token",
    help="What a row is. [default: token]",
)
@click.option(
    "--rule",
    type=options.Choice(("evidence", "tokens")),
    help="evidence flags a document that has spam terms or is dense in spam tokens; tokens flags "
    "any with --min-hits tokens. [default: evidence; tokens with --query or another --min-hits]",
)
@click.option(
    "--min-hits",
    type=click.IntRange(1),
    default=2,
    metavar="N",
    help="How many different tokens of the query it takes to flag a document. [default: 2]",
)
@click.option(
    "--clean", type=_FOLDER, metavar="DIR", help="Copy the corpus without flagged documents."
)
@field_option("text")
@click.option("--lines", is_flag=True, help="Take each line of a text file as a document.")
@text_options()
@click.option("--skip-damaged", is_flag=True, help="Count damaged records and go on.")
@click.option(
    "--state", type=_FOLDER, metavar="DIR", help="Save progress in DIR, and resume from it."
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 4096),
    metavar="N",
    help="How many processes to use. [default: one for each core]",
)
@click.option("--ray", metavar="ADDRESS", help="Run on your Ray cluster, at HOST:PORT.")
@options.fail_at()
@options.vocab(encodes=True)
@options.findings()
@options.output(tokens=True)
def scan(
    context: CommandContext,
    paths: Sequence[str],
    query: str | None,
    list_all: bool,
    unseen: bool,
    by: By,
    rule: Rule | None,
    min_hits: int,
    clean: str | None,
    field: str | None,
    lines: bool,
    encoding: str | None,
    keep_line_ends: bool,
    skip_damaged: bool,
    state: str | None,
    jobs: int | None,
    ray: str | None,
    fail_at: int | None,
) -> None:
    """It flags the documents with spam terms or chosen tokens, but is not a general spam filter.

    A PATH is a file, a folder, a glob or a URL of text, JSON, CSV, Parquet, Arrow or WET, plain,
    compressed or in an archive. --fail-at counts flagged documents.
    """
    chosen = Options(
        query=query,
        by=by,
        all=list_all,
        unseen=unseen,
        min_hits=min_hits,
        rule=rule,
        reading=Reading(
            field=field or "text", lines=lines, encoding=encoding, keep_line_ends=keep_line_ends
        ),
        clean=clean,
        jobs=jobs,
        ray=ray,
        state=state,
        skip_damaged=skip_damaged,
        is_gate=bool(fail_at),
    )
    context.query(query or "")
    if by != "token" and context.chosen_format in ID_FORMATS:
        raise InspectorError(
            f"A row of --by {by} is not a token. Choose a format such as csv or jsonl."
        )
    if fail_at and chosen.counts_only:
        raise InspectorError("--all and --unseen flag no document. Leave them out for --fail-at.")
    sources = open_corpus(context, paths, field, encoding)
    if context.output:
        analysis.check_outside(sources, "-o", [context.output])
    vocabulary = context.vocabulary(exact=bool(clean or fail_at))
    audit = context.audit(vocabulary)
    if clean:
        context.writes(Path(clean, DROPPED_LIST))
    if clean and context.output:
        copies = destinations(sources, Path(clean)).values()
        if is_among(context.output, copies):
            raise InspectorError(f"--clean writes {context.output} too. Give -o another file.")
    result = analysis.run(vocabulary, sources, chosen, audit, context.terminal.progress)
    context.emit(result)
    flagged = result.about["flagged"] or 0
    context.gate(flagged, fail_at, count(flagged, "document is flagged", "documents are flagged"))
