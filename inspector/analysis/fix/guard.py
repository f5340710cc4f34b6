"""Which pairs may become new tokens. The guard keeps other languages' ids as they are."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import cache

import regex
from fontTools import unicodedata as unicode_tables

from inspector.core import utf8
from inspector.core.scripts import scripts_between, scripts_of
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.learn import Pair, Word

_LEAST_SHARE = 0.05
_MIXED = ("text+head", "tail+text", "bridge")
_LETTERS = regex.compile(r" ?[\p{L}\p{M}\u200c\u200d]+| ?[\p{P}\p{S}]+")


def scripts_of_sample(words: Mapping[Word, int]) -> list[str]:
    """Return the script that takes the most tokens, and each other that takes a twentieth.

    Latin counts only if it is the first, because most text in other scripts has some English.
    """
    tokens: Counter[str] = Counter()
    for word, count in words.items():
        for script in scripts_of(utf8.whole_characters(b"".join(word))):
            tokens[script] += len(word) * count
    ranked = [script for script, _ in tokens.most_common()]
    least = _LEAST_SHARE * tokens.total()
    return ranked[:1] + [s for s in ranked[1:] if tokens[s] >= least and s != "Latin"]


class Guard:
    def __init__(
        self, vocabulary: Vocabulary, scripts: Collection[str], forbidden: Iterable[bytes]
    ) -> None:
        self._byte_level = vocabulary.byte_level
        self._scripts = frozenset(scripts)
        self._codes = frozenset(map(unicode_tables.script_code, scripts))
        self.taken = {*vocabulary.data, *forbidden}
        """The tokens that exist, or must not."""

    def allows(self, pair: Pair) -> bool:
        data = pair[0] + pair[1]
        if not self.allows_token(data):
            return False
        if not self._byte_level:
            # With no pattern to cut the text, a word would take in its comma, and numbers merge.
            return all(map(self._is_usable, pair)) and bool(_LETTERS.fullmatch(data.decode()))
        # Where an old token mixes whole and partial characters, merges may lead on from it.
        return not _is_mixed(data) or any(map(_is_mixed, pair))

    def allows_token(self, data: bytes) -> bool:
        """Whether it is new, and has a character of the scripts, or the first bytes of one."""
        parts = utf8.split(data)
        if data in self.taken or parts is None:
            return False
        if any(_is_of(char, self._codes) for char in parts.text):
            return True
        return bool(parts.head) and not parts.text.strip() and _may_start(parts.head, self._scripts)

    def _is_usable(self, symbol: bytes) -> bool:
        """A character that the vocabulary lacks can merge only if it may be added."""
        return symbol in self.taken or self.allows_token(symbol)


def _is_mixed(data: bytes) -> bool:
    return utf8.has_stray_bytes(utf8.loose(data)) and utf8.shape_of(data) in _MIXED


def _is_of(char: str, codes: frozenset[str]) -> bool:
    """Script extensions give a shared sign, such as । or ー, to each script that uses it."""
    return not codes.isdisjoint(unicode_tables.script_extension(char))


@cache
def _may_start(head: bytes, scripts: frozenset[str]) -> bool:
    return not scripts.isdisjoint(scripts_between(*utf8.head_range(head)))
