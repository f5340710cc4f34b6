"""What the built-in sentences of each language cost in each vocabulary."""

from collections.abc import Sequence
from typing import NamedTuple

from inspector.output.report.data import ReportData


class Cost(NamedTuple):
    tokens: int
    premium: float
    """How many times as many tokens as in English."""
    incomplete: bool
    """Whether some of the text was unknown or dropped, so that it looks too cheap."""
    cheapest: bool = False


def by_language(everyone: Sequence[ReportData]) -> dict[str, list[Cost | None]]:
    """By each language's name, its cost in each vocabulary, or None where that is unknown."""
    each = [_costs(d) for d in everyone]
    names = dict.fromkeys(name for costs in each for name in costs)
    return {name: _mark_cheapest([costs.get(name) for costs in each]) for name in names}


def _costs(d: ReportData) -> dict[str, Cost]:
    return {
        name: Cost(row["tokens"], row["premium"] or 0, bool(row["unknown"] or row["dropped"]))
        for name, row in d.rows_by("cost", "language").items()
    }


def _mark_cheapest(costs: list[Cost | None]) -> list[Cost | None]:
    if len(costs) == 1:
        return costs
    least = min((cost.tokens for cost in costs if cost and not cost.incomplete), default=None)
    return [c and c._replace(cheapest=c.tokens == least and not c.incomplete) for c in costs]
