"""Which of several vocabularies needs the fewest tokens for a text, without losing any of it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

_TOLERATED_LOSS = 0.01
"""Unknown tokens and dropped characters, as a share of the tokens. So few barely change a cost."""


class Cost(NamedTuple):
    """What one text costs in one vocabulary."""

    tokens: int
    loses_text: bool
    """True if enough of the text is dropped or unknown to make the count too low."""


def cost_of(tokens: int, unknown: int, dropped: int) -> Cost:
    """Return a text's cost, given its tokens, the unknown ones, and its dropped characters."""
    return Cost(tokens, loses_text=unknown + dropped > _TOLERATED_LOSS * tokens)


def total(costs: Sequence[Cost]) -> Cost:
    """Return the cost of several texts together."""
    return Cost(sum(cost.tokens for cost in costs), any(cost.loses_text for cost in costs))


def cheapest(costs: Iterable[Cost | None]) -> Cost | None:
    """Return the lowest of the costs that keep the whole text, or None if none does.

    Every vocabulary whose cost equals the result is the cheapest.
    """
    return min((cost for cost in costs if cost and not cost.loses_text), default=None)


def extra(cost: Cost, best: Cost) -> str:
    """Say how much more than the cheapest a cost is, such as "14%"."""
    share = cost.tokens / best.tokens - 1
    return f"{share:,.0%}" if share >= 0.01 else f"{share:.2%}"
