"""`longest`. It has a module to itself, so that it starts as fast as it can."""

from collections.abc import Iterator
from typing import Any

import click

from inspector.analysis.look.longest import UNITS, LongestRow, Ranking, Unit, rank
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError
from inspector.core.scripts import parse_script
from inspector.core.wording import count
from inspector.output.export import fields_of
from inspector.output.lines import Line
from inspector.output.views import tokens

_TOP, _TOP_PER_SCRIPT = 30, 3


@options.command("longest --script Han", "longest --per-script -v FacebookAI/xlm-roberta-base")
@options.script()
@click.option("--per-script", is_flag=True, help="The longest 3, or -n, of every script.")
@click.option("--by", type=options.Choice(UNITS), default="chars", help="The unit of length.")
@click.option("--all", "include_all", is_flag=True, help="Include tokens with no letter.")
@click.option("--flags", is_flag=True, help="Add the detector's category to each token.")
@options.vocab()
@options.findings()
@options.output(tokens=True)
def longest(
    context: CommandContext,
    script: str | None,
    per_script: bool,
    by: Unit,
    include_all: bool,
    flags: bool,
) -> None:
    """Rank the longest tokens, of one script or of all.

    With a script, only its characters count towards the length. Ties go to the lower id.
    """
    if script and per_script:
        raise InspectorError("--script picks one script and --per-script all. Give one of the two.")
    vocabulary = context.vocabulary()
    view = context.view(vocabulary)
    if per_script:
        from inspector.analysis.compare.scripts import rank_each_script

        rankings = rank_each_script(vocabulary, by, include_all)
    else:
        rankings = [rank(vocabulary, parse_script(script) if script else (), by, include_all)]
    n = (_TOP_PER_SCRIPT if per_script else _TOP) if context.limit is None else context.limit
    rows: list[Any] = [row for ranking in rankings for row in ranking.top(view, n)]
    fields = fields_of(LongestRow)
    if flags:
        from inspector.analysis.audit.suspicious import FindingFacts, finding_facts

        rows = [row | finding_facts(context.audit(vocabulary), view[row["id"]]) for row in rows]
        fields += fields_of(FindingFacts)
    _footnotes(context, rankings, n, per_script)
    if rows:
        context.footnote(tokens.origin_note(vocabulary))
    if rows and not flags:
        context.footnote("Length is no evidence of spam. For that, run `inspector suspicious`.")

    def draw() -> Iterator[Line]:
        what = f"the longest tokens of {count(len(rankings), 'script')}"
        if not per_script:
            noun = f"{rankings[0].script or ''} token".lstrip()
            what = (
                f"the longest {len(rows):,} of {count(len(rankings[0].indexes), noun)}"
                if rows
                else f"no {noun}s"
            )
        yield tokens.title(
            vocabulary, f"{what}, by {by.replace('chars', 'characters')}" if rows else what
        )
        if rows:
            yield []
            yield from tokens.longest(view, rows, per_script)

    context.emit([vocabulary], rows, fields, draw)


def _footnotes(context: CommandContext, rankings: list[Ranking], n: int, per_script: bool) -> None:
    ties = [(ranking, more) for ranking in rankings if (more := ranking.tied_beyond(n))]
    if ties and per_script:
        listed = ", ".join(f"{ranking.script} {more:,}" for ranking, more in ties)
        context.footnote(f"More tokens tie with the last one shown: {listed}.", always=True)
    elif ties:
        ranking, more = ties[0]
        length = ranking.lengths[ranking.indexes[n - 1]]
        verb = "ties" if more == 1 else "tie"
        context.footnote(
            f"{more:,} more {verb} at length {length}; -n {n + more} shows them.", always=True
        )
