"""Japanese: it shares most kanji with Chinese, and is told apart by kana and by its own forms."""

from functools import cache

import regex

from inspector.languages.base import PhraseLanguage

KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
HAN = regex.compile(r"\p{Han}")


class Japanese(PhraseLanguage):
    code = "ja"

    def is_certain(self, text: str) -> bool:
        """Whether the text has kana, or a form such as 収 that Chinese never uses.

        Fold it as Chinese first, so that no Traditional character is taken for such a form.
        """
        return any(map(_is_japanese_only, text))


@cache
def _is_japanese_only(char: str) -> bool:
    if HAN.match(char):
        return not char.encode("gb2312", "ignore") and bool(char.encode("shift_jis", "ignore"))
    return bool(KANA.match(char))


JAPANESE = Japanese()
