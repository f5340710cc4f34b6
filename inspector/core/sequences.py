"""Tell which of many items have kept their order."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence


def longest_rising(values: Sequence[float], *, strictly: bool) -> list[int]:
    """Return the places of the longest subsequence that rises, or at least never falls.

    For [3, 9, 4, 5] those are the places 0, 2 and 3.
    """
    bisect = bisect_left if strictly else bisect_right
    ends: list[int] = []  # for each length, the place that ends the best run of that length
    previous: list[int] = []
    for place, value in enumerate(values):
        length = bisect(ends, value, key=values.__getitem__)
        previous.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [place]
    places, place = [], ends[-1] if ends else -1
    while place >= 0:
        places.append(place)
        place = previous[place]
    return places[::-1]
