"""The tokens in scripts where one token can be a whole phrase, indexed by their parts."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import compress
from operator import add, countOf

import regex

from inspector.contamination.keys import bare
from inspector.contamination.thresholds import THRESHOLDS
from inspector.core.haystack import parts_in
from inspector.languages.base import PhraseLanguage, Segmentation
from inspector.languages.chinese import CHINESE
from inspector.languages.identify import PHRASE_LANGUAGES, fold, japanese_odds, language_of
from inspector.languages.japanese import JAPANESE

_SCRIPTS = ("Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar")
_PHRASE_CHARACTER = regex.compile("[" + "".join(rf"\p{{{script}}}" for script in _SCRIPTS) + "]")
_FROM_THAI_ON = re.compile(r"[^\x00-\u0dff]")
"""A far quicker test, which most other alphabets fail."""


def has_phrase(text: str) -> bool:
    """Whether the text has a character of these scripts."""
    return bool(_FROM_THAI_ON.search(text) and _PHRASE_CHARACTER.search(text))


def with_phrases(texts: Mapping[int, str]) -> dict[int, str]:
    """Return the texts for which `has_phrase` is true."""
    near = compress(texts.items(), map(_FROM_THAI_ON.search, texts.values()))
    return {index: text for index, text in near if _PHRASE_CHARACTER.search(text)}


class Phrases:
    def __init__(self, texts: Mapping[int, str]) -> None:
        """`texts` has the text of each such token by its index."""
        spellings = {index: bare(text) for index, text in texts.items()}
        self.keys = {index: fold(spelling) for index, spelling in spellings.items()}
        self.by_key: defaultdict[str, list[int]] = defaultdict(list)
        self._by_pair: defaultdict[str, list[int]] = defaultdict(list)
        for index, key in self.keys.items():
            self.by_key[key].append(index)
            for pair in pairs_of(key):
                self._by_pair[pair].append(index)
        self.languages: dict[int, PhraseLanguage] = {}
        """The language of each token of several characters, if it is one with a word list."""
        self._spellings = dict(self.keys)
        for index, code in _languages_of(spellings).items():
            self.languages[index] = PHRASE_LANGUAGES[code]
            if code != CHINESE.code:  # the key is the Chinese spelling
                self._spellings[index] = spellings[index]
        self._holders: dict[str, list[int]] = {}
        self._parts: dict[str, list[str]] = {}
        self._splits: dict[int, Segmentation] = {}
        self._in_words: dict[PhraseLanguage, set[str]] = {}

    def containing(self, part: str) -> list[int]:
        """Return the indexes of the tokens whose key holds `part`."""
        if len(part) > 1 and part[:2] not in self._by_pair:
            return []
        if part not in self._holders:
            with_a_pair = (self._by_pair.get(pair, ()) for pair in pairs_of(part))
            indexes: Collection[int] = min(with_a_pair, key=len, default=self.keys)
            self._holders[part] = [index for index in indexes if part in self.keys[index]]
        return self._holders[part]

    def inside(self, key: str) -> list[str]:
        """Return the shorter keys, of two characters or more, that this one holds."""
        if key not in self._parts:
            size = min(len(key), THRESHOLDS.longest_stem)
            parts = {key[a:b] for a in range(size) for b in range(a + 2, size + 1)} - {key}
            self._parts[key] = sorted(part for part in parts if part in self.by_key)
        return self._parts[key]

    def spelled(self, index: int, part: str | None = None) -> str:
        """Return a token's key, or a part of it, as the token's language spells it."""
        key, spelling = self.keys[index], self._spellings[index]
        if part is None:
            return spelling
        start = key.find(part)
        return spelling[start : start + len(part)] if start >= 0 else part

    def split(self, index: int) -> Segmentation:
        """Return the likeliest words of a token that is in `languages`."""
        if index not in self._splits:
            self._splits[index] = self.languages[index].split(self.spelled(index))
        return self._splits[index]

    def is_word(self, index: int) -> bool:
        language = self.languages.get(index)
        return language is not None and language.is_word(self.spelled(index))

    def is_part_of_word(self, index: int) -> bool:
        """Whether it is cut from an ordinary word, as 林匹克 is from 奥林匹克 ("Olympic")."""
        language = self.languages.get(index)
        if language is None:
            return False
        if language not in self._in_words:
            own = (self.spelled(i) for i, other in self.languages.items() if other is language)
            long_enough = (text for text in own if len(text) >= language.shortest_phrase)
            self._in_words[language] = parts_in(language.all_words(), long_enough)
        return self.spelled(index) in self._in_words[language]

    def can_be_stem(self, index: int) -> bool:
        """Whether a token in `languages` is longer than one word, and short enough to be sought."""
        shortest = self.languages[index].shortest_phrase
        return shortest <= len(self.keys[index]) <= THRESHOLDS.longest_stem

    def is_compound_noun(self, index: int) -> bool:
        return self.languages[index].is_compound_noun(self.split(index).words)

    def units(self, index: int) -> list[str]:
        """Return the smallest parts of a token's key that can carry a meaning."""
        if self.languages[index].writes_syllables:
            return pairs_of(self.keys[index][: THRESHOLDS.longest_stem])
        shortest = self.languages[index].shortest_word
        return [fold(word) for word in self.split(index).words if len(word) >= shortest]


def _languages_of(spellings: Mapping[int, str]) -> dict[int, str]:
    """Return the language of each token of several characters, if it has a word list.

    Many phrases in kanji read as Chinese too. The vocabulary's other tokens tell which is likelier:
    where Japanese abounds and Traditional Chinese is rare, 個人情報 is Japanese.
    """
    found = ((index, language_of(text)) for index, text in spellings.items() if len(text) > 1)
    codes = {index: code for index, code in found if code in PHRASE_LANGUAGES}
    japanese = countOf(codes.values(), "ja")
    chinese = {index: spellings[index] for index, code in codes.items() if code == "zh"}
    either = {index: text for index, text in chinese.items() if JAPANESE.can_write(text)}
    only_chinese = [text for index, text in chinese.items() if index not in either]
    traditional = sum(fold(text) != text for text in only_chinese)
    for index, text in either.items() if japanese else ():
        rivals = traditional if fold(text) != text else len(only_chinese)
        if len(text) >= CHINESE.shortest_phrase and japanese * japanese_odds(text) > rivals:
            codes[index] = "ja"
    return codes


def pairs_of(key: str) -> list[str]:
    return list(dict.fromkeys(map(add, key, key[1:])))
