"""Values counted in bins of equal width."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple


class Bin(NamedTuple):
    low: float
    high: float
    size: int


def histogram(values: Collection[float], bins: int) -> list[Bin]:
    if not values:
        return []
    low = min(values)
    width = (max(values) - low) / bins or 1
    sizes = Counter(min(int((value - low) / width), bins - 1) for value in values)
    return [Bin(low + n * width, low + (n + 1) * width, sizes[n]) for n in range(max(sizes) + 1)]
