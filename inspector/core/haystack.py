"""Substring search over many tokens, joined into one string. It is far faster than a loop."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from ahocorasick_rs import BytesAhoCorasick, Implementation

from inspector.core.vocabulary import Vocabulary, per_vocabulary

_MOST_DFA_BYTES = 5000
"""A DFA searches three times as fast, but for more patterns than this it is too slow to build."""


class Haystack:
    def __init__(self, items: Sequence[bytes]) -> None:
        self.joined = b"".join(items)
        self._starts = array("q", accumulate(map(len, items), initial=0))

    def holding(self, part: bytes) -> Iterator[int]:
        """Return the places of the items that contain `part`."""
        find, starts = self.joined.find, self._starts
        at = find(part) if part else -1
        while at >= 0:
            following = bisect_right(starts, at)
            if at + len(part) <= starts[following]:
                yield following - 1
            at = find(part, starts[following])


@per_vocabulary
def _haystack(vocabulary: Vocabulary) -> Haystack:
    return Haystack(vocabulary.data)


def indexes_holding(vocabulary: Vocabulary, part: bytes) -> Iterator[int]:
    """The indexes whose bytes contain `part`."""
    return _haystack(vocabulary).holding(part)


def parts_in(text: str, parts: Iterable[str]) -> set[str]:
    """Return those of the parts that the text holds."""
    data = _encoded(text)
    return {data[start:end].decode() for start, end in set(_matches(data, parts))}


def holding_any(texts: Sequence[str], parts: Iterable[str]) -> list[int]:
    """Return the places of the texts that hold any of the parts, in order."""
    data = _encoded("\udcff".join(texts))  # the byte FF, which UTF-8 never has
    starts = sorted(start for start, _ in _matches(data, parts))
    steps = (data.count(0xFF, before, start) for before, start in pairwise([0, *starts]))
    return list(dict.fromkeys(accumulate(steps)))


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _matches(data: bytes, parts: Iterable[str]) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each match. Bytes are much faster to search than a string."""
    patterns = [part.encode() for part in set(parts) if part]
    is_small = sum(map(len, patterns)) <= _MOST_DFA_BYTES
    kind = Implementation.DFA if is_small else Implementation.ContiguousNFA
    automaton = BytesAhoCorasick(patterns, implementation=kind)
    return (match[1:] for match in automaton.find_matches_as_indexes(data, overlapping=True))
