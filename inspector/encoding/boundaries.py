"""Compares a text's tokens with its words: which tokens match, join, split or straddle them.

Tokenizers add and drop spaces freely, so positions count only the bytes that are not white space.
Where punctuation is left out, they count only letters, marks and digits.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal

import regex

from inspector.core.utf8 import loose
from inspector.encoding.encoders import encoder_for
from inspector.encoding.split import Split

WordFit = Literal["straddles", "glues"]
WordRole = Literal["whole", "straddles", "glues", "split"]

_SPACE = regex.compile(r"[\s\0]+")
_NO_WORD = regex.compile(r"(?:[^\p{L}\p{M}\p{N}]|\p{Default_Ignorable_Code_Point})+")


@dataclass(frozen=True)
class Alignment:
    """The places of the words and of the tokens in one text."""

    word_bounds: list[int]
    """Ascending, from 0 to the end of the last word."""
    token_spans: list[tuple[int, int]]
    """The start and end of each piece of the split. They are equal if nothing in it counts."""
    counted: bytes
    """The bytes of the normalized text that count."""

    @property
    def length(self) -> int:
        return len(self.counted)

    @cached_property
    def at_word_bound(self) -> frozenset[int]:
        return frozenset(self.word_bounds)

    @property
    def is_sound(self) -> bool:
        """False where a normalizer treats the words alone differently from the whole text."""
        return self.word_bounds[-1] == self.length

    def role(self, start: int, end: int) -> WordRole | None:
        """Say whether a token is a whole word, glues words, splits one, or straddles a boundary."""
        if start == end:
            return None
        crosses = bisect_left(self.word_bounds, end) > bisect_right(self.word_bounds, start)
        if start in self.at_word_bound and end in self.at_word_bound:
            return "glues" if crosses else "whole"
        return "straddles" if crosses else "split"

    def roles(self) -> list[WordRole | None]:
        return [self.role(start, end) for start, end in self.token_spans]


def align(split: Split, words: Sequence[str], *, punctuation: bool = True) -> Alignment:
    """`words` are all of the text's words and punctuation marks, in order."""
    ignored = _SPACE if punctuation else _NO_WORD
    seen = loose(split.seen)
    blanked = ignored.sub(lambda match: "\0" * len(_bytes(match[0])), seen)
    places = list(accumulate(map(bool, _bytes(blanked)), initial=0))
    spelled = {word: word for word in words}
    counted = ignored.sub("", seen)
    if counted != ignored.sub("", split.text):
        pretokens = encoder_for(split.vocabulary).pretokens
        spelled = {word: loose(b"".join(p.data for p in pretokens(word))) for word in spelled}
    sizes = {word: len(_bytes(ignored.sub("", text))) for word, text in spelled.items()}
    return Alignment(
        sorted({0, *accumulate(map(sizes.__getitem__, words))}),
        [(places[piece.start], places[piece.end]) for piece in split.pieces],
        _bytes(counted),
    )


def fits(split: Split, words: Sequence[str]) -> list[WordFit | None]:
    """Say of each piece whether it straddles or glues words. A punctuation mark is a word."""
    roles = align(split, words).roles()
    return [role if role == "straddles" or role == "glues" else None for role in roles]


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")
