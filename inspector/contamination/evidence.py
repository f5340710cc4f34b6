"""What the signals know about a vocabulary, and the reasons that they have given so far."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import repeat
from string import punctuation, whitespace

from inspector.contamination.findings import TRADES, Category, Reason
from inspector.contamination.keys import token_key
from inspector.contamination.phrases import UNSPACED, Phrases, has_phrase
from inspector.contamination.rarity import surprises
from inspector.contamination.references import References
from inspector.contamination.search import holding_any
from inspector.contamination.terms import Term, match_key
from inspector.contamination.weighing import category_of
from inspector.core.display import display
from inspector.core.vocabulary import Vocabulary
from inspector.languages.base import PhraseLanguage
from inspector.languages.spaced import usage

SURPRISING = 100
"""A phrase is surprising if it is this many times rarer in ordinary text than its rank implies."""
SLIGHTLY_ODD = 10

_ALONE = 1000
_USUAL_SIZE = 4000

_ORDINARY = 2
"""A text is ordinary if this many unrelated vocabularies have it. One may have the same spam."""
WIDESPREAD = 3
_AROUND = whitespace + punctuation


class Evidence:
    """Tokens are known by their index here."""

    def __init__(self, vocabulary: Vocabulary, terms: Sequence[Term]) -> None:
        self.vocabulary, self.terms = vocabulary, terms
        self.reasons: dict[int, list[Reason]] = {}
        self.likely: set[int] = set()
        self.stems: dict[int, list[str]] = {}
        """What might name each token's family."""
        self.matches: dict[int, list[Term]] = {}
        """The terms that each token holds, hints included."""
        self.everyday: set[int] = set()
        """Everyday words for a topic, which no other signal may make `likely`."""
        self._categories: dict[int, Category] = {}
        self._citations: dict[tuple[int, ...], tuple[tuple[int, ...], str]] = {}
        self._votes: dict[int, int] = {}
        self._ordinary: dict[int, bool] = {}

    @cached_property
    def added(self) -> dict[int, str]:
        """The texts of the tokens that were added by hand. They have no rank."""
        vocabulary = self.vocabulary
        tokens = (vocabulary[i] for i, kind in vocabulary.reserved.items() if kind == "added")
        return {vocabulary.index_of(token.id): token.text for token in tokens if token.text}

    @cached_property
    def texts(self) -> list[str]:
        """The text at each index: "" for a fragment or a special token."""
        texts = [text or "" for text in self.vocabulary.texts]
        for index, text in self.added.items():
            texts[index] = text
        return texts

    @cached_property
    def beyond_ascii(self) -> dict[int, str]:
        """The texts that have a character outside ASCII, by index."""
        return {index: text for index, text in enumerate(self.texts) if not text.isascii()}

    @cached_property
    def words(self) -> list[str]:
        """Each text in one case and width, without white space or ASCII punctuation around it."""
        stripped = map(str.strip, self.texts, repeat(_AROUND))
        return [text.lower() if text.isascii() else match_key(text) for text in stripped]

    @cached_property
    def spaced_terms(self) -> list[Term]:
        return [term for term in self.terms if not has_phrase(term.text)]

    @cached_property
    def with_a_term(self) -> list[int]:
        """The few tokens that hold a spaced term anywhere, and so are worth a closer look."""
        parts = [term.text.strip(_AROUND) for term in self.spaced_terms]
        if not all(parts):  # a term of punctuation alone, which `words` leaves out
            return list(range(len(self.words)))
        # Vietnamese word segmenters join the syllables of a word with an underscore.
        return holding_any(self.words, parts + [part.replace(" ", "_") for part in parts])

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases({i: text for i, text in self.beyond_ascii.items() if UNSPACED.search(text)})

    @cached_property
    def surprise(self) -> dict[int, float]:
        return surprises(self.phrases, self.vocabulary.learning_order)

    @cached_property
    def references(self) -> References:
        return References(self.vocabulary)

    def key(self, index: int) -> str:
        return self.phrases.keys.get(index) or token_key(self.texts[index])

    def votes(self, index: int) -> int:
        """Count the unrelated vocabularies that have this token too."""
        if index not in self._votes:
            self._votes[index] = self.references.votes(self.key(index))
        return self._votes[index]

    def is_ordinary(self, index: int) -> bool:
        """Whether the token is a word, is cut from one, or is common to other vocabularies."""
        if index not in self._ordinary:
            phrases = self.phrases
            self._ordinary[index] = self.votes(index) >= _ORDINARY or (
                phrases.is_word(index) or phrases.is_part_of_word(index)
                if index in phrases.keys
                else bool(usage(self.key(index)))
            )
        return self._ordinary[index]

    def is_odd(self, index: int, times: float = SURPRISING) -> bool:
        """Whether the token is a surprising phrase, and nothing shows it to be ordinary."""
        return self.surprise.get(index, 0) >= times and not self.is_ordinary(index)

    def bar(self, index: int) -> float:
        """Return the surprise at which a phrase is suspect with no other evidence.

        The more phrases of a language a vocabulary has, the further it reaches into set phrases
        and technical terms that word lists and other vocabularies lack. So the bar rises with them.
        """
        size = self._sizes[self.phrases.languages.get(index)]
        return _ALONE * max(size / _USUAL_SIZE, 1) ** 3

    def stands_out(self, index: int, of_bar: float = 1) -> bool:
        """Whether a phrase reaches this share of the `bar`, and no other vocabulary has it."""
        times = max(of_bar * self.bar(index), SURPRISING)
        return self.is_odd(index, times) and not self.votes(index)

    @cached_property
    def _sizes(self) -> Counter[PhraseLanguage | None]:
        return Counter(self.phrases.languages.values())

    def is_spam(self, index: int) -> bool:
        return index in self.likely and self._categories[index] in TRADES

    def category(self, index: int) -> Category:
        return self._categories[index]

    def usual_category(self, indexes: Iterable[int]) -> Category:
        """Return the commonest category of those that are flagged. `odd` is the last choice."""
        votes = Counter(self.category(index) for index in indexes if index in self.reasons)
        return max(votes, key=lambda c: (c != "odd", votes[c]), default="odd")

    def citing(self, reason: Reason, indexes: Iterable[int], needed: float) -> Reason:
        """Return the reason as one that rests on these tokens, and stands while `needed` do."""
        if (indexes := tuple(indexes)) not in self._citations:
            data, ids = self.vocabulary.data, self.vocabulary.ids
            longest_first = sorted(indexes, key=lambda index: -len(data[index]))
            cited = tuple(ids[index] for index in longest_first)
            self._citations[indexes] = cited, display(data[longest_first[0]])
        cited, example = self._citations[indexes]
        return reason._replace(cited=cited, needed=needed, example=example)

    def post(self, index: int, reason: Reason, stem: str = "") -> None:
        """Give a reason against a token. `stem` is a name for its family."""
        if index in self.everyday:
            reason = reason._replace(level="possible")
        reasons = self.reasons.setdefault(index, [])
        if reason in reasons:
            return
        reasons.append(reason)
        self._categories[index] = category_of(reasons)
        if reason.level == "likely":
            self.likely.add(index)
        if stem:
            self.stems.setdefault(index, []).append(stem)

    def adds_to(self, index: int, reason: Reason) -> bool:
        """Whether the reason would flag the token, raise its level, or be new evidence."""
        if index in self.likely or (index in self.everyday and index in self.reasons):
            return False
        signals = (given.signal for given in self.reasons.get(index, ()))
        return reason.level == "likely" or reason.signal not in signals
