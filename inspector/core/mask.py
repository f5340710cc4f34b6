"""Explicit words, and how to hide them in a text, even where it is cut into pieces."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, takewhile
from typing import TYPE_CHECKING

from inspector.core.display import MASK
from inspector.core.utf8 import loose

if TYPE_CHECKING:
    from ahocorasick_rs import AhoCorasick

_SHORT = 6
"""A shorter word of a script with cases is hidden only where it stands alone: not in "Essex"."""
_SHORTEST_HEAD = 3
"""The first half of a compound has at least this many letters."""
_LONGEST = 32
"""No ordinary word has more letters."""
_PERCENT_ENCODED = re.compile(r"(?:%[0-9A-Fa-f]{2})+")
_PATH_SEGMENT = re.compile(r"[^\s/?&=#]+")


@dataclass(frozen=True, eq=False)
class Mask:
    """The words to hide. A masked view of a vocabulary carries one, and so do its results."""

    words: frozenset[str] = frozenset()
    whole: frozenset[str] = frozenset()
    """Those that begin an ordinary word, and so must end theirs: "escort", but not "escorted"."""
    is_word: Callable[[str], object] | None = None
    """Tells ordinary words, so that one which only ends like a hidden word is left: "trimming"."""

    @classmethod
    def of(cls, words: Iterable[str], whole: Iterable[str] = ()) -> "Mask":
        words, whole = (frozenset(_fold(w).strip() for w in some) - {""} for some in (words, whole))
        return cls(words, whole)

    def hide(self, text: str) -> str:
        may_hold_one = "%" in text or _finder(self).find_matches_as_indexes(_fold(text))
        return self.hide_across([text])[0] if may_hold_one else text

    def hide_across(self, pieces: Sequence[str]) -> list[str]:
        """Hide the words that these pieces spell together.

        With the word "smut", ["a s", "mu", "t", "!"] gives ["a ▒▒▒▒", "▒▒▒▒", "▒▒▒▒", "!"].
        """
        pieces = list(map(self._hide_percent_encoded, pieces))
        edges = list(accumulate(map(len, pieces), initial=0))
        for start, end in reversed(self._spans("".join(pieces), set(edges))):
            for n in range(bisect_right(edges, start) - 1, bisect_left(edges, end)):
                if piece := pieces[n]:
                    pieces[n] = piece[: max(start - edges[n], 0)] + MASK + piece[end - edges[n] :]
        return pieces

    def spelled_by(self, pieces: Sequence[bytes]) -> Iterator[int]:
        """Yield the places of the pieces that hold a part of a word. They may cut a character."""
        text = loose(b"".join(pieces))
        if not _finder(self).find_matches_as_indexes(_fold(text)):
            return
        edges = list(accumulate(map(len, pieces), initial=0))
        sizes = (len(char.encode("utf-8", "surrogateescape")) for char in text)
        offsets = list(accumulate(sizes, initial=0))
        for start, end in self._spans(text, {bisect_left(offsets, edge) for edge in edges}):
            first = bisect_right(edges, offsets[start]) - 1
            yield from range(first, bisect_left(edges, offsets[end]))

    def _spans(self, text: str, edges: set[int]) -> list[tuple[int, int]]:
        """Find the words, and merge those that overlap. The edge of a piece can end a word."""

        def is_boundary(place: int) -> bool:
            return place in edges or not (_is_cased(text[place - 1]) and _is_cased(text[place]))

        folded = _fold(text)
        found = _finder(self).find_matches_as_indexes(folded, overlapping=True)
        spans: list[tuple[int, int]] = []
        for start, end in sorted((start, end) for _, start, end in found):
            if end - start < _SHORT and not (is_boundary(start) and is_boundary(end)):
                continue
            if folded[start:end] in self.whole and not is_boundary(end):
                continue
            if not is_boundary(start) and self._is_in_ordinary_word(folded, start, end):
                continue
            if spans and start < spans[-1][1]:
                spans[-1] = spans[-1][0], max(spans[-1][1], end)
            else:
                spans.append((start, end))
        return spans

    def _is_in_ordinary_word(self, text: str, start: int, end: int) -> bool:
        """Whether a match is in a word by chance, and is no second half of a compound."""
        before = "".join(takewhile(_is_cased, reversed(text[max(start - _LONGEST, 0) : start])))
        after = "".join(takewhile(_is_cased, text[end : end + _LONGEST]))
        head = before[::-1]
        if self.is_word is None or not self.is_word(head + text[start:end] + after):
            return False
        return len(head) < _SHORTEST_HEAD or not self.is_word(head)

    def _hide_percent_encoded(self, text: str) -> str:
        """Hide each part of a URL that holds a word once it is decoded."""
        if not _PERCENT_ENCODED.search(text):
            return text
        from urllib.parse import unquote

        def hidden(part: re.Match[str]) -> str:
            decoded = unquote(part[0])
            return MASK if decoded != part[0] and self.hide(decoded) != decoded else part[0]

        return _PATH_SEGMENT.sub(hidden, text)


@lru_cache(maxsize=8)
def together(*masks: Mask | None) -> Mask | None:
    """Return one mask with the words of all, or None if none is on."""
    if not (on := [mask for mask in masks if mask]):
        return None
    if len(on) == 1:  # a copy would need a finder of its own
        return on[0]
    return Mask(
        frozenset().union(*(mask.words for mask in on)),
        frozenset().union(*(mask.whole for mask in on)),
        next(filter(None, (mask.is_word for mask in on)), None),
    )


@lru_cache(maxsize=8)
def _finder(mask: Mask) -> "AhoCorasick":
    from ahocorasick_rs import AhoCorasick

    return AhoCorasick(sorted(mask.words))


_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_FOLDS = _FULL_WIDTH | str.maketrans("␣_+-＿＋－İΣς", "       iσσ")
_STRAY_BYTES = re.compile("[\ud800-\udfff]")


def _fold(text: str) -> str:
    """Drop case and width, and read what joins words as a space. The length stays the same."""
    return _STRAY_BYTES.sub("\ufffd", text).translate(_FOLDS).lower()


def _is_cased(char: str) -> bool:
    return char.lower() != char.upper()
