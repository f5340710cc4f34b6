"""The interface of a language, and what languages with phrases for tokens have in common."""

import gzip
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

DATA = Path(__file__).with_name("data")

_UNLISTED = 1e-9
"""The share that is assumed for a character that is in no list."""
_COLLOCATION = 40
"""How much more often neighbouring words of a real phrase meet than chance would have it."""
_LONGEST_PHRASE = 24


def share_of(centibels: int) -> float:
    """Word lists count in hundredths of a power of ten: 300 is one word in a thousand."""
    return float(10 ** (-centibels / 100))


class Language:
    """A language's words. Its data is read when it is first needed."""

    code: str
    """ISO 639-1."""

    def fold(self, text: str) -> str:
        """Return the one spelling under which variants of the text are compared."""
        return text

    def share(self, word: str) -> float:
        """Return the word's share of ordinary running text, or 0 if it is not listed."""
        raise NotImplementedError

    def is_word(self, text: str) -> bool:
        return self.share(text) >= 1e-6

    def glosses(self, text: str) -> list[tuple[str, str]]:
        """Return the text's words that have a known English meaning, each with that meaning."""
        return []


class Split(NamedTuple):
    share: float
    """How common the phrase would be in ordinary text."""
    words: list[str]


class PhraseLanguage(Language):
    """A language in which one token can hold several words, with no space between them."""

    longest_word = 8

    @cached_property
    def shares(self) -> dict[str, float]:
        """Each word's share of running text, commonest first."""
        text = gzip.decompress((DATA / f"{self.code}.txt.gz").read_bytes()).decode()
        _credit, *lines = text.split("\n")
        shares: dict[str, float] = {}
        for centibels, line in enumerate(lines):
            if line:
                shares.update(dict.fromkeys(line.split("\t"), share_of(centibels)))
        return shares

    def share(self, word: str) -> float:
        return self.shares.get(word, 0)

    def split(self, phrase: str) -> Split:
        """Return the words that the phrase most likely consists of."""
        shares = self.shares
        if shares.get(phrase, 0) > 1e-6:
            return Split(shares[phrase], [phrase])
        best: list[tuple[float, list[str]]] = [(1 / _COLLOCATION, [])]
        for end in range(1, min(len(phrase), _LONGEST_PHRASE) + 1):
            options = []
            for start in range(max(end - self.longest_word, 0), end):
                word = phrase[start:end]
                if share := shares.get(word, _UNLISTED if len(word) == 1 else 0):
                    before, words = best[start]
                    factor = min(share * _COLLOCATION, 1) if words else share * _COLLOCATION
                    options.append((before * factor, [*words, word]))
            best.append(max(options))
        return Split(*best[-1])
