"""From a token's reasons to its category, level and score."""

from collections.abc import Sequence
from math import prod

from inspector.contamination.findings import Category, Level, Reason


def category_of(reasons: Sequence[Reason]) -> Category:
    """Return the category of the first of the strongest reasons. An `adult` term always wins."""
    if any(reason.category == "adult" and not reason.cited for reason in reasons):
        return "adult"
    return min(reasons, key=lambda r: (r.category == "odd", r.level != "likely")).category


def level_of(reasons: Sequence[Reason]) -> Level:
    return "likely" if any(reason.level == "likely" for reason in reasons) else "possible"


def score_of(reasons: Sequence[Reason]) -> float:
    """Return 0.5 to 0.99 for a `likely` finding, and less for a `possible` one.

    Each signal that agrees takes away its share of the doubt that the others leave.
    """
    weights: dict[str, float] = {}
    for reason in reasons:
        name = reason.signal.name
        weights[name] = max(reason.signal.weight, weights.get(name, 0))
    sureness = 1 - prod(1 - weight for weight in weights.values())
    return round(0.49 * sureness + (0.5 if level_of(reasons) == "likely" else 0), 3)
