"""From a token's reasons to its category, level and score."""

from collections.abc import Sequence
from math import prod

from inspector.contamination.findings import Category, Level, Reason

_WEIGHTS = {
    "trade term": 0.85,
    "mojibake": 0.85,
    "compound": 0.7,
    "cut term": 0.7,
    "fan-out": 0.6,
    "family": 0.6,
    "fragment": 0.6,
    "spread": 0.55,
    "company": 0.6,
    "keyword stuffing": 0.5,
    "topic word": 0.45,
    "piece": 0.3,
    "merge chain": 0.45,
    "rank surprise": 0.35,
    "identifier": 0.3,
}
"""How far each signal can be trusted alone. They are set by eye from what `make score` shows."""
_EVERYDAY = 0.15


def category_of(reasons: Sequence[Reason]) -> Category:
    """Return that of the first of the strongest reasons. A term of `adult` outweighs the rest."""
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
        weight = _EVERYDAY if reason.variant == "everyday" else _WEIGHTS[reason.signal]
        weights[reason.signal] = max(weight, weights.get(reason.signal, 0))
    sureness = 1 - prod(1 - weight for weight in weights.values())
    return round(0.49 * sureness + (0.5 if level_of(reasons) == "likely" else 0), 3)
