"""The longest tokens. With a script, only that script's characters count towards the length."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import regex

from inspector.core.errors import check_choice
from inspector.core.scripts import parse_script
from inspector.core.utf8 import whole_characters
from inspector.core.vocabulary import TokenRow, Vocabulary, Written

Unit = Literal["chars", "bytes", "graphemes"]
UNITS: tuple[Unit, ...] = ("chars", "bytes", "graphemes")

_ALPHABETIC = regex.compile(r"\p{Alphabetic}")
_GRAPHEME = regex.compile(r"\X")


class LongestRow(TokenRow):
    length: int
    script: str | None


@dataclass(frozen=True)
class Ranking:
    script: str | None
    indexes: list[int]
    """Longest first, and of equally long ones the lower id."""
    lengths: dict[int, int]

    def tied_beyond(self, n: int) -> int:
        """How many tokens after the first `n` are as long as the last of those."""
        if not 0 < n < len(self.indexes):
            return 0
        return list(map(self.lengths.get, self.indexes[n:])).count(
            self.lengths[self.indexes[n - 1]]
        )

    def top(self, vocabulary: Vocabulary, n: int) -> list[LongestRow]:
        indexes = self.indexes[: n or None]
        return [
            {**token.row(), "length": self.lengths[index], "script": self.script}
            for index, token in zip(indexes, vocabulary.tokens_at(indexes), strict=True)
        ]


def longest(
    vocabulary: Vocabulary,
    script: str | None = None,
    *,
    by: Unit = "chars",
    include_all: bool = False,
    n: int = 30,
) -> list[LongestRow]:
    """The `n` longest tokens, or all for 0. Those with no letter need `include_all`."""
    scripts = parse_script(script) if script else ()
    return rank(vocabulary, scripts, by, include_all).top(vocabulary, n)


def rank(
    vocabulary: Vocabulary,
    scripts: Sequence[str] = (),
    by: Unit = "chars",
    include_all: bool = False,
    written: Written | None = None,
) -> Ranking:
    """`written` are the scripts' tokens, where the caller has them already."""
    check_choice("unit", by, UNITS)
    written = written or (vocabulary.written_in(scripts) if scripts else None)
    letters, among = written or (None, vocabulary.ordinary_indexes)
    data, measure = vocabulary.data, _measure(by, letters)
    lengths = {}
    for index in among:
        text = whole_characters(data[index])
        if include_all or text.isalpha() or _ALPHABETIC.search(text):
            lengths[index] = len(data[index]) if by == "bytes" and not scripts else measure(text)
    indexes = sorted(lengths, key=lengths.__getitem__, reverse=True)
    return Ranking("+".join(scripts) or None, indexes, lengths)


def _measure(by: Unit, letters: frozenset[str] | None) -> Callable[[str], int]:
    if letters is None:
        return len if by == "chars" else lambda text: len(_GRAPHEME.findall(text))
    if by == "graphemes":
        return lambda text: sum(not letters.isdisjoint(g) for g in _GRAPHEME.findall(text))
    if by == "bytes":
        return lambda text: len("".join(filter(letters.__contains__, text)).encode())
    return lambda text: sum(map(letters.__contains__, text))
