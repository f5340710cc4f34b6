"""Tokens in scripts that write no spaces, where a token can be a whole phrase."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from itertools import islice, pairwise

import regex

from inspector.contamination.frequency import frequencies
from inspector.contamination.terms import match_key
from inspector.core.chinese import dictionary
from inspector.core.vocabulary import Vocabulary

SCRIPTS = ("Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar")

UNSPACED = regex.compile("[" + "".join(rf"\p{{{script}}}" for script in SCRIPTS) + "]")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_HAN = regex.compile(r"\p{Han}")
_EDGES = regex.compile(r"^[^\p{L}\p{N}\p{M}]+|[^\p{L}\p{N}\p{M}]+$")

_UNLISTED = 1e-9
_COLLOCATION = 40
"""How much more often neighbouring words of a real phrase meet than chance would have it."""


def phrase_key(text: str) -> str:
    """Without punctuation at its ends, and in Simplified characters unless it is Japanese."""
    key = match_key(text if text.isalpha() else _EDGES.sub("", text))
    return dictionary().fold(key) if _HAN.search(key) and not _KANA.search(key) else key


class Phrases:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        texts = vocabulary.texts
        indexes = vocabulary.written_in(SCRIPTS).indexes
        self.keys = {index: phrase_key(texts[index] or "") for index in indexes}
        self.by_pair: defaultdict[str, list[int]] = defaultdict(list)
        """The indexes that hold each pair of neighbouring characters."""
        self.by_key: defaultdict[str, list[int]] = defaultdict(list)
        self._holders: dict[str, list[int]] = {}
        self._parts: dict[str, list[str]] = {}
        for index, key in self.keys.items():
            self.by_key[key].append(index)
            for pair in pairs_of(key):
                self.by_pair[pair].append(index)

    def containing(self, text: str) -> list[int]:
        if text not in self._holders:
            with_a_pair = (self.by_pair.get(pair, ()) for pair in pairs_of(text))
            indexes: Collection[int] = min(with_a_pair, key=len, default=self.keys)
            self._holders[text] = [index for index in indexes if text in self.keys[index]]
        return self._holders[text]

    def inside(self, key: str) -> list[str]:
        """The shorter keys, of two characters or more, that this one holds."""
        if key not in self._parts:
            size = min(len(key), 32)
            parts = {key[a:b] for a in range(size) for b in range(a + 2, size + 1)} - {key}
            self._parts[key] = sorted(self.by_key.keys() & parts)
        return self._parts[key]

    def in_a_word(self, key: str) -> bool:
        """Whether a token is a dictionary word that holds this, as 菲律宾 holds 律宾."""
        return any(is_chinese_word(self.keys[index]) for index in self.containing(key))

    @cached_property
    def chinese(self) -> list[int]:
        """The indexes with two or more Han characters and no kana, commonest in training first."""
        indexes = {
            index
            for index, key in self.keys.items()
            if len(_HAN.findall(key)) > 1 and _could_be_chinese(key)
        }
        return list(filter(indexes.__contains__, self._vocabulary.learning_order))

    @cached_property
    def surprise(self) -> dict[int, float]:
        """How many times rarer each Chinese token is in ordinary text than its rank implies.

        The nth Chinese token should be about as common as the nth Chinese word. Counting among
        Chinese tokens alone makes that hold for any mix of languages, and for scores as for merges.
        """
        if not self.chinese:
            return {}
        shares = (share for word, share in frequencies("zh", "large").items() if len(word) > 1)
        implied = list(islice(shares, len(self.chinese)))
        implied += implied[-1:] * (len(self.chinese) - len(implied))
        japanese, texts = frequencies("ja"), self._vocabulary.texts
        return {
            index: share
            / max(
                likeliest_words(self.keys[index])[0], japanese.get((texts[index] or "").strip(), 0)
            )
            for index, share in zip(self.chinese, implied, strict=True)
        }


def _could_be_chinese(key: str) -> bool:
    """Japanese has kana, and simplified forms of its own, such as 収, that Chinese never uses."""
    foreign = (char for char in _HAN.findall(key) if not char.encode("gb2312", "ignore"))
    return not _KANA.search(key) and not any(char.encode("shift_jis", "ignore") for char in foreign)


def pairs_of(key: str) -> list[str]:
    return list(dict.fromkeys(map("".join, pairwise(key))))


def is_chinese_word(key: str) -> bool:
    return key in dictionary().words


def likeliest_words(key: str) -> tuple[float, list[str]]:
    """The words that a Chinese phrase most likely is, and how common it would then be."""
    shares = frequencies("zh", "large")
    if shares.get(key, 0) > 1e-6:
        return shares[key], [key]
    best: list[tuple[float, list[str]]] = [(1 / _COLLOCATION, [])]
    for end in range(1, min(len(key), 24) + 1):
        options = []
        for start in range(max(end - 8, 0), end):
            word = key[start:end]
            if share := shares.get(word, _UNLISTED if len(word) == 1 else 0):
                before, words = best[start]
                factor = min(share * _COLLOCATION, 1) if words else share * _COLLOCATION
                options.append((before * factor, [*words, word]))
        best.append(max(options))
    return best[-1]
