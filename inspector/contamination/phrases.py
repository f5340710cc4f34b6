"""Tokens in scripts that write no spaces, where a token can be a whole phrase."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from itertools import islice, pairwise

import regex

from inspector.contamination.terms import match_key
from inspector.core.vocabulary import Vocabulary
from inspector.languages.base import PhraseLanguage
from inspector.languages.identify import PHRASE_LANGUAGES, fold, language_of

SCRIPTS = ("Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar")

UNSPACED = regex.compile("[" + "".join(rf"\p{{{script}}}" for script in SCRIPTS) + "]")
_HAN = regex.compile(r"\p{Han}")
_LETTERS = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")
_EDGES = regex.compile(r"^[^\p{L}\p{N}\p{M}]+|[^\p{L}\p{N}\p{M}]+$")


def phrase_key(text: str) -> str:
    """Without punctuation at its ends, and in Simplified characters unless it is Japanese."""
    key = match_key(text if text.isalpha() else _EDGES.sub("", text))
    return fold(key)


class Phrases:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.language: PhraseLanguage = PHRASE_LANGUAGES["zh"]
        """The language whose phrases are judged by their structure."""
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
        return any(self.is_word(self.keys[index]) for index in self.containing(key))

    def is_word(self, key: str) -> bool:
        return self.language.is_word(key)

    @cached_property
    def judged(self) -> list[int]:
        """The indexes of the phrases in `language`, commonest in training first."""
        indexes = {
            index
            for index, key in self.keys.items()
            if len(_HAN.findall(key)) > 1
            and language_of("".join(_LETTERS.findall(key))) == self.language.code
        }
        return list(filter(indexes.__contains__, self._vocabulary.learning_order))

    @cached_property
    def surprise(self) -> dict[int, float]:
        """How many times rarer each judged token is in ordinary text than its rank implies."""
        if not self.judged:
            return {}
        shares = (share for word, share in self.language.shares.items() if len(word) > 1)
        implied = list(islice(shares, len(self.judged)))
        implied += implied[-1:] * (len(self.judged) - len(implied))
        surprise = {}
        for index, share in zip(self.judged, implied, strict=True):
            text = (self._vocabulary.texts[index] or "").strip()
            other = PHRASE_LANGUAGES["ja"]
            elsewhere = other.share(text) if other.is_word(text) else 0
            surprise[index] = share / max(self.language.split(self.keys[index]).share, elsewhere)
        return surprise


def pairs_of(key: str) -> list[str]:
    return list(dict.fromkeys(map("".join, pairwise(key))))
