"""How common words are in ordinary text, by wordfreq's lists."""

from collections.abc import Iterator
from functools import cache

# Languages whose words only the phrase signals look at.
_UNSPACED = ("ja", "ko", "zh")


def _buckets(language: str, size: str) -> Iterator[tuple[float, list[str]]]:
    """wordfreq's own lookups would keep every list in memory, and need segmenters for some."""
    import wordfreq

    buckets = wordfreq.read_cBpack(wordfreq.available_languages(size)[language])
    return ((10 ** (-centibels / 100), words) for centibels, words in enumerate(buckets))


@cache
def frequencies(language: str, size: str = "small") -> dict[str, float]:
    """Each word's share of running text, commonest first."""
    return {word: share for share, words in _buckets(language, size) for word in words}


def in_each_language(wanted: set[str]) -> dict[str, dict[str, float]]:
    """The share of each `wanted` word in every language that uses it once in a million."""
    import wordfreq

    found: dict[str, dict[str, float]] = {}
    for language in wordfreq.available_languages("small") if wanted else ():
        for share, bucket in _buckets(language, "small") if language not in _UNSPACED else ():
            for word in wanted.intersection(bucket):
                found.setdefault(word, {})[language] = share
    return found
