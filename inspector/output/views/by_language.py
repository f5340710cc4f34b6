"""The table of `compare --language`: a group of rows for each language, and one for all."""

from collections.abc import Iterator, Sequence
from itertools import islice

from inspector.analysis.compare.by_language import Standing, total_cost
from inspector.analysis.text.cheapest import Cost, cheapest, extra
from inspector.contamination.coverage import Coverage
from inspector.core.wording import clipped_path, some
from inspector.languages.names import language_name
from inspector.output.lines import Cell, Line, Span, bold, dim, line, number, table

_HEADINGS = ("", ">cost", "", ">contaminated", ">junk", "")
_BESIDE_THE_NAME = 53
"""The most that the other columns take."""
_SHORTEST_NAME = 18
_CHECKED: dict[Coverage, Span] = {
    "terms and structure": dim("checked for spam terms and odd phrases"),
    "terms only": Span("checked for spam terms only", "warn"),
    "none": Span("not checked for spam", "bad"),
}


def languages_table(
    names: Sequence[str], standings: Sequence[dict[str, Standing]], shown: int, width: int
) -> Iterator[Line]:
    """Draw the first `shown` vocabularies. The cheapest is that of all."""
    groups = [
        (
            line(bold(language_name(code)), dim(" · "), _CHECKED[first.coverage]),
            [own[code] for own in standings],
        )
        for code, first in standings[0].items()
    ]
    if len(groups) > 1:
        groups.append((_title_of_all(standings[0]), list(map(_together, standings))))
    room = max(width - _BESIDE_THE_NAME, _SHORTEST_NAME)
    rows: list[list[Cell]] = []
    for _, members in groups:
        costs = [member.cost for member in members if member.cost]
        best = cheapest(costs) if len(costs) > 1 else None
        for name, member in zip(names[:shown], members, strict=False):
            rows.append([f"  {clipped_path(name, room)}", *_cells(member, best)])
    lines = table(_HEADINGS, rows)
    yield next(lines)
    for title, _ in groups:
        yield title
        yield from islice(lines, shown)


def _title_of_all(by_language: dict[str, Standing]) -> Line:
    unchecked = [language_name(code) for code, own in by_language.items() if own.coverage == "none"]
    if not unchecked:
        return line(bold("Together"))
    return line(bold("Together"), dim(" · "), Span(f"not checked in {some(unchecked, 3)}", "bad"))


def _together(by_language: dict[str, Standing]) -> Standing:
    """Add up the languages. The sum counts as checked if any of them is."""
    parts = by_language.values()
    checked = [part for part in parts if part.coverage != "none"]
    return Standing(
        cost=total_cost(by_language),
        contaminated=sum(part.contaminated for part in parts),
        junk=sum(part.junk for part in parts),
        tokens=None,
        has_few_words=any(part.has_few_words for part in checked),
        coverage=checked[0].coverage if checked else "none",
    )


def _cells(standing: Standing, best: Cost | None) -> list[Cell]:
    cost, found = standing.cost, standing.contaminated
    is_checked = standing.coverage != "none"
    return [
        number(cost.tokens) if cost else None,
        _against(cost, best),
        Span(f"{found:,}", "bad") if found else "0" if is_checked else None,
        number(standing.junk),
        Span("few words", "warn") if standing.has_few_words else "",
    ]


def _against(cost: Cost | None, best: Cost | None) -> Cell:
    if cost and cost.loses_text:
        return Span("loses text", "warn")
    if cost is None or best is None:
        return ""
    return Span("cheapest", "good") if cost == best else dim(f"+{extra(cost, best)}")
