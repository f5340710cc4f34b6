"""How tokens are spread: over their lengths, along the ranks, and over any score."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from inspector.analysis.query.match import char_counts
from inspector.contamination.findings import Category, Finding
from inspector.core.vocabulary import Vocabulary


class Bin(NamedTuple):
    low: float
    high: float
    size: int


def histogram(values: Collection[float], bins: int) -> list[Bin]:
    """Bins of equal width."""
    if not values:
        return []
    low = min(values)
    width = (max(values) - low) / bins or 1
    sizes = Counter(min(int((value - low) / width), bins - 1) for value in values)
    return [Bin(low + n * width, low + (n + 1) * width, sizes[n]) for n in range(max(sizes) + 1)]


def lengths(vocabulary: Vocabulary, longest: int) -> list[int]:
    """How many ordinary tokens have 0, 1, 2... whole characters; the last count takes the rest."""
    chars = char_counts(vocabulary)
    sizes = Counter(map(chars.__getitem__, vocabulary.ordinary_indexes))
    shorter = [sizes[n] for n in range(longest)]
    return [*shorter, sizes.total() - sum(shorter)]


def along_ranks(
    vocabulary: Vocabulary, findings: Iterable[Finding], bins: int, span: int
) -> list[Counter[Category]]:
    """The findings in each of `bins` equal stretches of the first `span` places of learning."""
    order = vocabulary.learning_order
    categories = {vocabulary.index_of(finding.id): finding.category for finding in findings}
    counts: list[Counter[Category]] = [Counter() for _ in range(bins)]
    for place, index in enumerate(order):
        if index in categories:
            counts[place * bins // span][categories[index]] += 1
    return counts
