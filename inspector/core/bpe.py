"""Byte-pair encoding, replayed step by step."""

from collections.abc import Callable, Sequence
from heapq import heapify, heappop, heappush
from typing import Generic, NamedTuple, TypeVar

S = TypeVar("S", str, bytes)

Join = Callable[[S, S], tuple[float, S] | None]
"""Returns the priority and the result of merging two symbols, or None if they don't merge."""


class MergeStep(NamedTuple, Generic[S]):
    start: int
    """The place of `left` among the first symbols."""
    left: S
    right: S
    merged: S
    priority: float


def merge(symbols: Sequence[S], join: Join[S], steps: list[MergeStep[S]] | None = None) -> list[S]:
    """Merge neighbours, lowest priority first and then leftmost, until `join` allows no more.

    With ab before bc, "abc" gives the symbols ["ab", "c"]. Each merge is added to `steps`.
    """
    end = len(symbols)
    alive: list[S | None] = list(symbols)
    alive.append(None)  # stands both after the last symbol and, as index -1, before the first
    after = list(range(1, end + 2))
    before = list(range(-1, end))
    queue: list[tuple[float, int, S, S, S]] = []
    for at in range(end - 1):
        if joined := join(symbols[at], symbols[at + 1]):
            queue.append((joined[0], at, symbols[at], symbols[at + 1], joined[1]))
    heapify(queue)
    while queue:
        priority, at, left, right, merged = heappop(queue)
        second = after[at]
        if alive[at] != left or alive[second] != right:
            continue  # an earlier merge took one of the two
        alive[at], alive[second] = merged, None
        previous, following = before[at], after[second]
        after[at], before[following] = following, at
        if steps is not None:
            steps.append(MergeStep(at, left, right, merged, priority))
        if (symbol := alive[previous]) is not None and (joined := join(symbol, merged)):
            heappush(queue, (joined[0], previous, symbol, merged, joined[1]))
        if (symbol := alive[following]) is not None and (joined := join(merged, symbol)):
            heappush(queue, (joined[0], at, merged, symbol, joined[1]))
    return [symbol for symbol in alive if symbol is not None]


def replay(symbols: Sequence[S], join: Join[S]) -> tuple[list[S], list[MergeStep[S]]]:
    """Return what `merge` makes of the symbols, and each step on the way."""
    steps: list[MergeStep[S]] = []
    return merge(symbols, join, steps), steps
