"""Search many texts for many parts at once, which is far faster than a loop over either."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from ahocorasick_rs import AhoCorasick, Implementation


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
