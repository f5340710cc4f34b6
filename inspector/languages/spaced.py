"""The languages that write spaces between words. They share one table of their common words."""

from functools import cache

from inspector.languages.base import DATA, share_of
from inspector.languages.hashed import HashTable

LANGUAGE_BITS = 6
"""A value in the table is the word's centibels, and then this many bits for its language."""


def usage(word: str) -> dict[str, float]:
    """Return a word's share of the text of each language, largest first.

    A language is left out where the word is rarer than one in a million.
    """
    table, codes = _table()
    found: dict[str, float] = {}
    for value in table.values(word.casefold().encode("utf-8", "surrogatepass")):
        centibels, language = divmod(value, 1 << LANGUAGE_BITS)
        found.setdefault(codes[language], share_of(centibels))
    return found


@cache
def _table() -> tuple[HashTable, list[str]]:
    table = HashTable(DATA / "spaced.bin")
    return table, table.heading.rpartition("Languages: ")[2].split()
