"""What each token is written in: one script, or else digits, spaces, symbols or fragments."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache

from inspector.core.cache import cached_value, code_key, key_of
from inspector.core.scripts import script_of
from inspector.core.vocabulary import Vocabulary, per_vocabulary

FRAGMENTS, DIGITS, SPACES, SYMBOLS = "fragments", "digits", "spaces", "symbols"
KANA = "Kana"


def writing_of(text: str | None) -> str:
    """The script of the last letter that is not ASCII, or what else the text is made of.

    Unlike `main_script`, it counts only letters, and takes both kinds of kana for one script.
    """
    if text is None:
        return FRAGMENTS
    if not text.isascii():
        for char in reversed(text):
            if script := _script_beyond_ascii(char):
                return script
    if text.lower() != text.upper():
        return "Latin"
    if text.isspace():
        return SPACES
    return DIGITS if text.strip().isdigit() else SYMBOLS


@cache
def _script_beyond_ascii(char: str) -> str | None:
    script = script_of(char)
    is_letter = unicodedata.category(char)[0] in "LM"
    if char.isascii() or not is_letter or script in ("Common", "Inherited", "Unknown"):
        return None
    return KANA if script in ("Hiragana", "Katakana") else script


@per_vocabulary
def writings(vocabulary: Vocabulary) -> list[str]:
    """The writing of each ordinary token, in id order."""
    texts = (vocabulary.texts[index] for index in vocabulary.ordinary_indexes)
    key = key_of(vocabulary.content_key, code_key("analysis/origin/writing.py", "core"))
    return cached_value("writings", key, lambda: list(map(writing_of, texts)))


def commonest(names: Iterable[str], most: int = 4) -> str:
    """Describe a collection by its largest parts, as in "Han 70%, Latin 25%"."""
    counts = Counter(names)
    shares = [(name, number / counts.total()) for name, number in counts.most_common(most)]
    return ", ".join(f"{name} {share:.0%}" for name, share in shares if share >= 0.03)
