"""Japanese: it shares most kanji with Chinese, and is told apart by kana and by its own forms."""

from collections.abc import Sequence
from functools import cache

import regex

from inspector.languages.base import PhraseLanguage

KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_HIRAGANA = regex.compile(r"\p{Hiragana}")
HAN = regex.compile(r"\p{Han}")

_MOSTLY = 0.6
_ENDINGS = (
    "ます",
    "ました",
    "ません",
    "ましょう",
    "です",
    "でした",
    "でしょう",
    "ください",
    "ない",
    "か",
)


class Japanese(PhraseLanguage):
    code = "ja"
    writes_syllables = False
    longest_word = 10
    shortest_phrase = 4
    noun_suffixes = "版店区師士員者器機費率型式性化表証書品用部館室料量地感"

    def is_word(self, text: str) -> bool:
        """A text that is mostly hiragana is one word with its endings, however long they run."""
        is_inflected = len(_HIRAGANA.findall(text)) >= _MOSTLY * len(text) and text.endswith(
            _ENDINGS
        )
        return is_inflected or super().is_word(text)

    def is_compound_noun(self, words: Sequence[str]) -> bool:
        return not any(map(KANA.search, words))

    def shares_script_with(self, code: str) -> bool:
        return code in ("zh", "ja")

    def romanise(self, text: str) -> str:
        """Romanise only a text with no kanji, whose reading depends on its word."""
        return "" if HAN.search(text) else super().romanise(text)

    def can_write(self, text: str) -> bool:
        """Whether Japanese has all these characters. It lacks most Simplified ones."""
        return text.encode("cp932", "ignore").decode("cp932") == text

    def is_certain(self, text: str) -> bool:
        """Whether the text has kana, or a form such as 収 that Chinese never uses."""
        return any(map(_is_japanese_only, text))


@cache
def _is_japanese_only(char: str) -> bool:
    if HAN.match(char):
        chinese = char.encode("gb2312", "ignore") or char.encode("big5", "ignore")
        return not chinese and bool(char.encode("shift_jis", "ignore"))
    return bool(KANA.match(char))


JAPANESE = Japanese()
