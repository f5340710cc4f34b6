"""The board on which signals post their reasons, and read each other's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from inspector.contamination.findings import TRADES, Category, Level, Reason
from inspector.contamination.phrases import UNSPACED, Phrases, phrase_key
from inspector.contamination.terms import Term
from inspector.core.vocabulary import Vocabulary
from inspector.languages.identify import language
from inspector.languages.spaced import usage

SURPRISING = 100
"""Times rarer in ordinary text than the rank implies."""


@dataclass
class Evidence:
    vocabulary: Vocabulary
    terms: Sequence[Term]
    reasons: dict[int, list[Reason]] = field(default_factory=dict)
    """By index."""
    stems: dict[int, list[str]] = field(default_factory=dict)
    """By index, what might name the token's family."""
    hints: dict[int, list[Term]] = field(default_factory=dict)
    everyday: set[int] = field(default_factory=set)
    """The indexes of everyday words for a topic, which no other signal may make `likely`."""
    likely: set[int] = field(default_factory=set)
    _categories: dict[int, Category] = field(default_factory=dict)

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.vocabulary)

    def words_among(self, texts: Iterable[str | None]) -> set[str]:
        """Those that are, but for case and spaces, a common word of some language."""
        words = {text: text.strip().lower() for text in texts if text}
        spaced = {word for word in words.values() if not UNSPACED.search(word)}
        known = set(filter(usage, spaced))
        for word in set(words.values()) - spaced:
            if self.phrases.is_word(phrase_key(word)) or language("ja").is_word(word):
                known.add(word)
        return {text for text, word in words.items() if word in known}

    def post(self, index: int, reason: Reason, stem: str = "") -> None:
        if index in self.everyday:
            reason = reason._replace(level="possible")
        reasons = self.reasons.setdefault(index, [])
        if reason in reasons:
            return
        reasons.append(reason)
        self._categories[index] = _category_of(reasons)
        if reason.level == "likely":
            self.likely.add(index)
        if stem:
            self.stems.setdefault(index, []).append(stem)

    def level(self, index: int) -> Level:
        return "likely" if index in self.likely else "possible"

    def category(self, index: int) -> Category:
        return self._categories[index]

    def usual_category(self, indexes: Iterable[int]) -> Category:
        votes = Counter(self.category(index) for index in indexes if index in self.reasons)
        return max(votes, key=lambda c: (c != "odd", votes[c]), default="odd")

    def surprising(self, index: int, times: float = SURPRISING) -> bool:
        return self.phrases.surprise.get(index, 0) >= times

    def is_mostly_spam(self) -> bool:
        """Whether most surprising phrases are known by now to be a trade's."""
        keys = self.phrases.keys
        odd = [
            index
            for index in self.phrases.surprise
            if self.surprising(index) and len(keys[index]) > 2
        ]
        return sum(map(self.is_spam, odd)) > max(len(odd) / 2, 20)

    def judged_spam(self, indexes: set[int]) -> set[int]:
        return set(filter(self.is_spam, self.phrases.surprise.keys() & indexes))

    def is_spam(self, index: int) -> bool:
        return index in self.likely and self._categories[index] in TRADES


def _category_of(reasons: Sequence[Reason]) -> Category:
    """That of the first of the strongest reasons. `adult` wins, for the mask's sake."""
    if any(reason.category == "adult" for reason in reasons):
        return "adult"
    return min(reasons, key=lambda r: (r.category == "odd", r.level != "likely")).category
