"""Byte-pair encoding, replayed step by step."""

from collections.abc import Callable, Sequence
from heapq import heapify, heappop, heappush
from typing import Generic, NamedTuple, TypeVar

S = TypeVar("S", str, bytes)


class Step(NamedTuple, Generic[S]):
    start: int
    """The place of `left` among the first symbols."""
    left: S
    right: S
    merged: S
    priority: float


def replay(
    symbols: Sequence[S], join: Callable[[S, S], tuple[float, S] | None]
) -> tuple[list[S], list[Step[S]]]:
    """Merge neighbours, lowest priority first and then leftmost, until `join` allows no more.

    With ab before bc, "abc" gives the symbols ["ab", "c"] in one step.
    """
    end = len(symbols)
    alive: dict[int, S] = dict(enumerate(symbols))
    after = list(range(1, end + 1))
    before = list(range(-1, end))
    queue: list[tuple[float, int, S, S, S]] = []
    for at in range(end - 1):
        if merge := join(symbols[at], symbols[at + 1]):
            queue.append((merge[0], at, symbols[at], symbols[at + 1], merge[1]))
    heapify(queue)
    steps: list[Step[S]] = []
    while queue:
        priority, at, left, right, merged = heappop(queue)
        if alive.get(at) != left or alive.get(after[at]) != right:
            continue  # an earlier merge took one of the two
        del alive[after[at]]
        alive[at] = merged
        after[at] = after[after[at]]
        before[after[at]] = at
        steps.append(Step(at, left, right, merged, priority))
        if before[at] >= 0 and (merge := join(alive[before[at]], merged)):
            heappush(queue, (merge[0], before[at], alive[before[at]], merged, merge[1]))
        if after[at] < end and (merge := join(merged, alive[after[at]])):
            heappush(queue, (merge[0], at, merged, alive[after[at]], merge[1]))
    return list(alive.values()), steps
