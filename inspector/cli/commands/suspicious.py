"""`inspector suspicious`."""

from collections.abc import Sequence

import click

from inspector.analysis.find import suspicious as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.contamination.findings import CATEGORIES, LEVELS, Level
from inspector.core.wording import count


@options.command(
    "suspicious --families",
    "suspicious --category gambling --script Han -o gambling.csv",
    "suspicious --language ko --level possible --sort score",
    "suspicious -v tokenizer.json --since old/tokenizer.json --fail-at 1",
)
@click.option(
    "--level", type=options.Choice(LEVELS), default="likely", help="possible adds weaker findings."
)
@click.option(
    "--category",
    "categories",
    type=options.Choice(CATEGORIES),
    multiple=True,
    metavar="CATEGORY",
    help=f"{', '.join(CATEGORIES)}.",
)
@options.script()
@options.languages()
@click.option("--since", metavar="OLD", help="Only the findings that OLD does not have.")
@click.option(
    "--sort", type=options.Choice(analysis.SORTS), default="id", help="score puts the surest first."
)
@click.option("--families", is_flag=True, help="Group the findings under their stems.")
@options.fail_at()
@options.vocab()
@options.findings()
@options.output(tokens=True)
def suspicious(
    context: CommandContext,
    level: Level,
    categories: Sequence[str],
    script: str | None,
    languages: Sequence[str],
    since: str | None,
    sort: analysis.Sort,
    families: bool,
    fail_at: int | None,
) -> None:
    vocabulary = context.vocabulary(exact=fail_at is not None or since is not None)
    old = None if since is None else context.load(since)
    audit = context.audit(vocabulary)
    chosen = analysis.select(
        audit, level, categories, script, languages=languages, since=old, sort=sort
    )
    result = analysis.run(
        vocabulary,
        audit,
        chosen,
        level,
        by_family=families,
        languages=languages,
        since=old,
        sort=sort,
    )
    context.emit(result)
    context.gate(len(chosen), fail_at, count(len(chosen), "finding"))
