"""How common words are in ordinary text, by wordfreq's lists."""

import gzip
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgpack

from inspector.core.files import package_folder

# Languages whose words only the phrase signals look at.
_UNSPACED = {"ja", "ko", "zh"}


def _lists(size: str) -> dict[str, Path]:
    paths = sorted(package_folder("wordfreq").glob(f"data/{size}_*.msgpack.gz"))
    return {path.name.partition("_")[2].partition(".")[0]: path for path in paths}


def _buckets(path: Path, *, raw: bool = False) -> Iterator[tuple[float, Any]]:
    """After a header, the nth bucket holds the words with a share of -n centibels.

    wordfreq's own lookups take several times as long, and need segmenters for some languages.
    """
    _header, *buckets = msgpack.unpackb(gzip.decompress(path.read_bytes()), raw=raw, use_list=False)
    return ((10 ** (-centibels / 100), words) for centibels, words in enumerate(buckets))


@cache
def frequencies(language: str, size: str = "small") -> dict[str, float]:
    """Each word's share of running text, commonest first."""
    return {word: share for share, words in _buckets(_lists(size)[language]) for word in words}


class WordLists:
    """The words that each spaced language uses once in a million. Each question reads them all."""

    def __init__(self) -> None:
        paths = _lists("small")
        self._buckets = [
            (language, share, words)
            for language in sorted(paths.keys() - _UNSPACED)
            for share, words in _buckets(paths[language], raw=True)
            if words
        ]

    def shares(self, words: Iterable[str]) -> dict[str, dict[str, float]]:
        """For those of the words that are listed, their share of each language's text."""
        wanted = {word.encode() for word in words}
        found: dict[str, dict[str, float]] = {}
        for language, share, bucket in self._buckets if wanted else ():
            for word in wanted.intersection(bucket):
                found.setdefault(word.decode(), {})[language] = share
        return found
