"""The tables that have a row for each language and a column for each vocabulary."""

from collections.abc import Sequence
from typing import NamedTuple

from inspector.analysis.compare.by_language import Standing, standings, total_cost
from inspector.analysis.text.cheapest import Cost, cheapest, cost_of
from inspector.languages.parallel import LANGUAGES
from inspector.output.report.data import ReportData


class Price(NamedTuple):
    cost: Cost
    premium: float
    """How many times as many tokens as in English."""
    is_cheapest: bool


class ChoiceRow(NamedTuple):
    code: str
    standings: list[Standing]
    cheapest: Cost | None


def prices(everyone: Sequence[ReportData]) -> dict[str, list[Price | None]]:
    """By each language's name, its price in each vocabulary, or None where that is unknown."""
    each = [d.rows_by("cost", "language") for d in everyone]
    table = {}
    for name in dict.fromkeys(name for rows in each for name in rows):
        rows = [own.get(name) for own in each]
        costs = [cost_of(r["tokens"], r["unknown"], r["dropped"]) if r else None for r in rows]
        best = _cheapest_of_several(costs)
        table[name] = [
            Price(cost, row["premium"] or 0, cost == best) if row and cost else None
            for row, cost in zip(rows, costs, strict=True)
        ]
    return table


def choices(everyone: Sequence[ReportData]) -> list[ChoiceRow]:
    """The chosen languages, or else all that have spam or a cost, those with most spam first."""
    with_spam = [code for d in everyone for code in d.score["by_language"]]
    chosen = everyone[0].only
    codes = list(dict.fromkeys(chosen or [*LANGUAGES, *with_spam]))
    each = [standings(d.audit, codes) for d in everyone]
    if not chosen:
        codes.sort(key=lambda code: -sum(own[code].contaminated for own in each))
    rows = {code: [own[code] for own in each] for code in codes}
    return [
        ChoiceRow(code, row, _cheapest_of_several([standing.cost for standing in row]))
        for code, row in rows.items()
    ]


def total_costs(everyone: Sequence[ReportData]) -> tuple[list[Cost | None], Cost | None]:
    """What the chosen languages cost together in each vocabulary, and the least of those."""
    costs = [total_cost(d.standings) for d in everyone]
    return costs, _cheapest_of_several(costs)


def _cheapest_of_several(costs: Sequence[Cost | None]) -> Cost | None:
    return cheapest(costs) if len(costs) > 1 else None
