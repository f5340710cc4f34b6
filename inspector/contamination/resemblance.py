"""Which trade a phrase resembles, going by the characters of the tokens known to be spam."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Category
from inspector.contamination.phrases import pairs_of
from inspector.contamination.thresholds import THRESHOLDS
from inspector.languages.chinese import CHINESE


class Resemblance:
    def __init__(self, evidence: Evidence, spam: Iterable[int]) -> None:
        self._evidence = evidence
        self._seen_in: defaultdict[str, Counter[Category]] = defaultdict(Counter)
        for index in spam:
            for mark in self._marks(index):
                self._seen_in[mark][evidence.category(index)] += 1

    def shares(self, index: int) -> dict[Category, float]:
        """Return how much of a token points to each trade. Each mark seen in spam counts once."""
        votes: defaultdict[Category, float] = defaultdict(float)
        seen = [self._seen_in[mark] for mark in self._marks(index) if mark in self._seen_in]
        for counts in seen:
            for category, times in counts.items():
                votes[category] += times / counts.total() / len(seen)
        return votes

    def category(self, index: int) -> Category:
        """Return the likeliest trade. A stray character is too little to call a token adult."""
        shares = self.shares(index)
        if shares.get("adult", 0) < THRESHOLDS.resembles_adult and not self.shares_a_word(index):
            shares.pop("adult", None)
        return max(shares, key=shares.__getitem__, default="spam")

    def shares_a_word(self, index: int) -> bool:
        return any(unit in self._seen_in for unit in self._evidence.phrases.units(index))

    def shares_every_character(self, index: int) -> bool:
        """Whether a Chinese token is written only with the spam's characters. Each is a word."""
        is_chinese = self._evidence.phrases.languages[index] is CHINESE
        return is_chinese and all(map(self._seen_in.__contains__, self._evidence.key(index)))

    def _marks(self, index: int) -> list[str]:
        """Return the token's pairs of characters, and its characters where each is a syllable."""
        key = self._evidence.key(index)[: THRESHOLDS.longest_stem]
        language = self._evidence.phrases.languages[index]
        if language.writes_syllables:
            return [*dict.fromkeys(key), *pairs_of(key)]
        return self._evidence.phrases.units(index)
