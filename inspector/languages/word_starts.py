"""How common the words are that start with a text, in Arabic script and in Cyrillic.

A token is often the stem of many inflected words, so its own frequency would say little.
"""

import re
from functools import cache
from typing import NamedTuple

from inspector.languages.base import DATA, share_of
from inspector.languages.hashed import HashTable

SHORTEST_START = 5


class Alphabet(NamedTuple):
    name: str
    codes: tuple[str, ...]
    """The languages whose words were counted."""
    word: re.Pattern[str]
    """Matches a space, and then a start that the table could hold."""
    foreign: re.Pattern[str]
    """Finds a letter of a language that was not counted, such as Uyghur or Kazakh."""
    rarest: float
    """The table leaves out a start with less than this share of the text."""
    unlisted: float
    """The share that is assumed for such a start."""


ARABIC = Alphabet(
    "Arabic script",
    ("ar", "fa", "ur"),
    re.compile(f" [ء-ؿف-ي]{{{SHORTEST_START},}}"),
    re.compile("[ٺ-ٽٿ-څڇډ-ڐڒ-ږښڪ-ڮڳڵڻڼۆ-ۋۍێېە]"),
    rarest=2e-8,
    unlisted=5e-9,
)
CYRILLIC = Alphabet(
    "Cyrillic",
    ("bg", "mk", "ru", "sr", "uk"),
    re.compile(f" [Ё-ЌЏ-яё-ќџҐґ]{{{SHORTEST_START},}}"),
    re.compile("[Ўў\u0492-\u052f]"),
    rarest=2e-6,
    unlisted=1e-6,
)
ALPHABETS = (ARABIC, CYRILLIC)


def share_starting(start: str, alphabet: Alphabet) -> float:
    """Return the share of running text whose words start so, in the language that has most."""
    found = _table().values(start.lower().encode())
    return share_of(found[0]) if found else alphabet.unlisted


@cache
def _table() -> HashTable:
    return HashTable(DATA / "word-starts.bin")
