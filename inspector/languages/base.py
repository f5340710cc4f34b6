"""The interface of a language, and what languages with phrases for tokens have in common."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import repeat, takewhile
from pathlib import Path
from typing import NamedTuple

from inspector.core.scripts import scripts_of

DATA = Path(__file__).with_name("data")

_UNLISTED = 1e-9
"""The share that is assumed for a character that is in no list."""
_FOREIGN = 1e-4
"""The share that is assumed for a number, or a word in Latin letters."""
_COLLOCATION = 40
"""How much more often neighbouring words of a real phrase meet than chance would have it."""
_LONGEST_PHRASE = 32
_COMMON = 3e-6
"""A word with this share of the text is an everyday one."""
_LISTED_CENTIBELS = 600
_LISTED = 10 ** (-_LISTED_CENTIBELS / 100)
_PARTICLE = 1e-3


@cache
def share_of(centibels: int) -> float:
    """Word lists count in hundredths of a power of ten: 300 is one word in a thousand."""
    return float(10 ** (-centibels / 100))


class Language:
    """What can be done with a text in any language."""

    def fold(self, text: str) -> str:
        """Return the one spelling under which variants of the text are compared."""
        return text

    def glosses(self, text: str) -> list[tuple[str, str]]:
        """Return the text's words that have a known English meaning, each with that meaning."""
        return []

    def romanise(self, text: str) -> str:
        """Return how the text is read, in Latin letters, or "" if it is written in them."""
        if set(scripts_of(text)) <= {"Latin"}:
            return ""
        from anyascii import anyascii

        return anyascii(text).lower()


class Segmentation(NamedTuple):
    share: float
    """How common the phrase would be in ordinary text."""
    words: list[str]


class PhraseLanguage(Language):
    """A language in which one token can hold several words, with no space between them.

    Its data is read when it is first needed.
    """

    code: str
    """ISO 639-1."""
    writes_spaces = False
    """Whether a space stands between its clauses or phrases."""
    writes_syllables = True
    """Whether a character is a syllable, so that any two of them can be a word."""
    shortest_word = 2
    """A shorter run of characters belongs to too many words to say anything about one."""
    longest_word = 8
    shortest_phrase = 3
    """The characters that it takes, as a rule, to write more than one word."""
    noun_suffixes = ""
    """Characters that make a noun of the word before them, as 版 ("version") does in 手机版."""
    grammar: frozenset[str] = frozenset()
    """Its particles, question words and helping verbs."""

    @cached_property
    def shares(self) -> dict[str, float]:
        """Each word's share of running text, commonest first."""
        shares: dict[str, float] = {}
        for centibels, line in enumerate(self._lines):
            if line:
                shares.update(zip(line.split("\t"), repeat(share_of(centibels))))
        return shares

    def share(self, word: str) -> float:
        """Return the word's share of ordinary running text, or 0 if it is not listed."""
        return self.shares.get(word, 0)

    def is_word(self, text: str) -> bool:
        return self.share(text) >= _LISTED

    def share_at(self, rank: int) -> float:
        """Return the share of the word of this rank, the commonest being 0."""
        return self._ranked_shares[min(rank, len(self._ranked_shares) - 1)]

    def is_common(self, word: str) -> bool:
        return self.share(word) > _COMMON

    def is_compound_noun(self, words: Sequence[str]) -> bool:
        """Whether the words look like a name or a technical term, and not a piece of a sentence."""
        return False

    def is_whole_word(self, text: str) -> bool:
        """Whether the text is a word that says something alone, and no syllable of a name."""
        if len(text) > self.shortest_word and text[-1] in self.noun_suffixes:
            return self.share(text) >= _LISTED or self.is_whole_word(text[:-1])
        return len(text) >= self.shortest_word and self.share(text) >= _LISTED

    def is_grammar(self, word: str) -> bool:
        """Whether the word only joins others into a sentence, as "of" and "how much" do."""
        return word in self.grammar

    def readings(self, phrase: str) -> Iterator[list[str]]:
        """Yield the ways in which the phrase may be divided into words, the likeliest first."""
        yield self.split(phrase).words

    def loose_particles(self, words: Sequence[str]) -> int:
        """Count the particles of a phrase that starts or ends with one, as a cut sentence does."""
        return 0

    def is_particle(self, word: str) -> bool:
        """Whether the word is as common as only particles and pronouns are."""
        return self.share(word) > _PARTICLE

    def shares_script_with(self, code: str) -> bool:
        return code == self.code

    @lru_cache(maxsize=1 << 15)  # noqa: B019 (there is one instance for each language)
    def split(self, phrase: str) -> Segmentation:
        """Return the words that the phrase most likely consists of.

        A token is cut from running text, so it may start or end in the middle of a word.
        """
        shares = self.shares
        if shares.get(phrase, 0) > _COMMON:
            return Segmentation(shares[phrase], [phrase])
        phrase = phrase[:_LONGEST_PHRASE]
        starts, ends = self._parts_of_words
        best: list[tuple[float, list[str]]] = [(1, [])]
        size, longest = len(phrase), self.longest_word
        for end in range(1, size + 1):
            options = []
            for start in range(end - longest if end > longest else 0, end):
                word = phrase[start:end]
                share = shares.get(word) or (_FOREIGN if word.isascii() else 0)
                if start == 0 and word in ends:
                    share = max(share, ends[word])
                if end == size and word in starts:
                    share = max(share, starts[word])
                if share or start == end - 1:
                    before, words = best[start]
                    share = share or _UNLISTED
                    factor = min(share * _COLLOCATION, 1) if words else share
                    options.append((before * factor, [*words, word]))
            best.append(max(options))
        return Segmentation(*best[-1])

    def all_words(self) -> str:
        """Return the words that `is_word` knows as one text, with white space between them."""
        return "\n".join(self._lines[: _LISTED_CENTIBELS + 1])

    @cached_property
    def _lines(self) -> list[str]:
        """Line n holds the words whose share is n centibels."""
        text = (DATA / f"{self.code}.txt").read_bytes().decode()
        return text.split("\n")[1:]

    @cached_property
    def _ranked_shares(self) -> list[float]:
        return list(self.shares.values())

    @cached_property
    def _parts_of_words(self) -> tuple[dict[str, float], dict[str, float]]:
        """The starts of common words and their ends, each with the share of its commonest word."""
        starts: dict[str, float] = {}
        ends: dict[str, float] = {}
        common = list(takewhile(lambda entry: entry[1] > _COMMON, self.shares.items()))[::-1]
        # `split` looks up no longer part.
        for cut in range(2 if self.writes_syllables else 1, self.longest_word + 1):
            common = [entry for entry in common if len(entry[0]) > cut]
            starts |= {word[:cut]: share for word, share in common}
            ends |= {word[-cut:]: share for word, share in common}
        return starts, ends
