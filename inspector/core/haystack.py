"""Substring search over many tokens, joined into one string. It is far faster than a loop."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from ahocorasick_rs import AhoCorasick, Implementation

from inspector.core.vocabulary import Vocabulary, per_vocabulary


class Haystack:
    def __init__(self, items: Sequence[bytes]) -> None:
        self.joined = b"".join(items)
        self._starts = array("q", accumulate(map(len, items), initial=0))

    def holding(self, part: bytes) -> Iterator[int]:
        """The places of the items that contain `part`."""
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
    return set(_automaton(parts).find_matches_as_strings(text, overlapping=True))


def holding_any(texts: Sequence[str], parts: Iterable[str]) -> list[int]:
    """Return the places of the texts that hold any of the parts, in order."""
    ends = list(accumulate(map(len, texts)))
    matches = _automaton(parts).find_matches_as_indexes("".join(texts), overlapping=True)
    spans = ((bisect_right(ends, start), end) for _, start, end in matches)
    return sorted({place for place, end in spans if end <= ends[place]})


def _automaton(parts: Iterable[str]) -> AhoCorasick:
    """Each one is used once, so it is of the kind that is quickest to build."""
    return AhoCorasick(set(parts) - {""}, implementation=Implementation.NoncontiguousNFA)
