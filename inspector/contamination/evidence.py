"""What the signals know about a vocabulary, and the reasons that they have given so far."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import compress, repeat
from string import punctuation, whitespace

from inspector.contamination.everyday import is_everyday
from inspector.contamination.findings import TRADES, Category, Reason
from inspector.contamination.keys import token_key
from inspector.contamination.other_vocabularies import OtherVocabularies
from inspector.contamination.phrases import Phrases, has_phrase, with_phrases
from inspector.contamination.rarity import surprises
from inspector.contamination.terms import Term, match_key
from inspector.contamination.thresholds import THRESHOLDS
from inspector.contamination.weighing import category_of
from inspector.core.display import display
from inspector.core.haystack import holding_any
from inspector.core.vocabulary import Vocabulary
from inspector.languages.base import PhraseLanguage
from inspector.languages.spaced import usage

_AROUND = whitespace + punctuation


class Evidence:
    """Facts about a vocabulary's tokens, which are known by their index here.

    Signals change only the public attributes that `__init__` starts empty, mostly through
    `post`. All else follows from the vocabulary and the terms, whatever the order of the signals.
    """

    def __init__(self, vocabulary: Vocabulary, terms: Sequence[Term]) -> None:
        self.vocabulary, self.terms = vocabulary, terms
        self.reasons: dict[int, list[Reason]] = {}
        self.likely: set[int] = set()
        self.stems: dict[int, list[str]] = {}
        """What might name each token's family."""
        self.matches: dict[int, list[Term]] = {}
        """The terms that each token holds, hints included."""
        self.everyday: set[int] = set()
        """Everyday words for a topic. `post` keeps them `possible` while they are in this set."""
        self.brands: set[int] = set()
        """Tokens that hold a name which fans out so widely that it is no everyday phrase."""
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

    def matching(self, test: Callable[[str], object]) -> list[int]:
        """Return the indexes of the texts beyond ASCII that pass a test."""
        return list(compress(self.beyond_ascii, map(test, self.beyond_ascii.values())))

    @cached_property
    def words(self) -> list[str]:
        """Each text in one case and width, without white space or ASCII punctuation around it."""
        stripped = map(str.strip, self.texts, repeat(_AROUND))
        return [text.lower() if text.isascii() else match_key(text) for text in stripped]

    @cached_property
    def long_words(self) -> dict[int, str]:
        """The `words` that are long enough to be a cut term or two glued words, by index."""
        shortest = min(THRESHOLDS.distinct_term, THRESHOLDS.glued_length)
        return {index: word for index, word in enumerate(self.words) if len(word) >= shortest}

    @cached_property
    def spaced_terms(self) -> list[Term]:
        return [term for term in self.terms if not has_phrase(term.text)]

    @cached_property
    def jargon(self) -> str:
        """The terms of that strength, one on each line."""
        return "\n".join(term.text for term in self.terms if term.strength == "jargon")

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
        return Phrases(with_phrases(self.beyond_ascii))

    @cached_property
    def surprise(self) -> dict[int, float]:
        return surprises(self.phrases, self.vocabulary.learning_order)

    @cached_property
    def _others(self) -> OtherVocabularies:
        return OtherVocabularies(self.vocabulary)

    def key(self, index: int) -> str:
        return self.phrases.keys.get(index) or token_key(self.texts[index])

    def votes(self, index: int) -> int:
        """Count the unrelated vocabularies that have this token too."""
        if index not in self._votes:
            self._votes[index] = self._others.votes(self.key(index))
        return self._votes[index]

    def is_widespread(self, index: int) -> bool:
        return self.votes(index) >= THRESHOLDS.widespread_votes

    def is_ordinary(self, index: int) -> bool:
        """Whether the token is a word, is cut from one, or is common to other vocabularies."""
        if index not in self._ordinary:
            phrases = self.phrases
            self._ordinary[index] = self.votes(index) >= THRESHOLDS.ordinary_votes or (
                phrases.is_word(index) or phrases.is_part_of_word(index)
                if index in phrases.keys
                else bool(usage(self.key(index)))
            )
        return self._ordinary[index]

    def is_unknown(self, index: int) -> bool:
        """Whether neither a word list nor another vocabulary has the token."""
        return not self.votes(index) and not self.is_ordinary(index)

    def is_surprising(self, index: int, times: float = THRESHOLDS.surprising) -> bool:
        """Whether the token is a phrase with this much surprise, and is not ordinary."""
        return self.surprise.get(index, 0) >= times and not self.is_ordinary(index)

    def is_unexplained(self, index: int, times: float = THRESHOLDS.surprising) -> bool:
        """Whether the token is surprising, and not even one other vocabulary has it."""
        return self.is_surprising(index, times) and not self.votes(index)

    def extreme_surprise(self, index: int) -> float:
        """Return the surprise at which a phrase is suspect with no other evidence.

        The more phrases of a language a vocabulary has, the further it reaches into set phrases
        and technical terms that word lists and other vocabularies lack, so the more it takes.
        """
        size = self._sizes[self.phrases.languages.get(index)] / THRESHOLDS.extreme_above_size
        return THRESHOLDS.extreme * max(size, 1) ** THRESHOLDS.extreme_growth

    def is_extreme(self, index: int, factor: float = 1) -> bool:
        """Whether the token is unexplained, and has this multiple of the extreme surprise."""
        times = max(factor * self.extreme_surprise(index), THRESHOLDS.surprising)
        return self.is_unexplained(index, times)

    @cached_property
    def _sizes(self) -> Counter[PhraseLanguage | None]:
        return Counter(self.phrases.languages.values())

    def is_everyday_phrase(self, index: int) -> bool:
        """Whether the token is a few ordinary words that name no trade, such as "mobile version".

        Spam repeats such phrases too, so no evidence from other tokens makes one `likely`.
        """
        if index not in self.phrases.languages or index in self.brands:
            return False
        return is_everyday(self.phrases, index, self.matches.get(index, ()))

    def is_spam(self, index: int) -> bool:
        """Whether the token is `likely`, and belongs to a trade."""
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
        """Give a reason against a token. `stem` is a name for its family.

        Against an everyday word or phrase, no reason counts as more than `possible`.
        """
        if index in self.everyday:
            reason = reason._replace(level="possible")
        elif self.is_everyday_phrase(index):
            category = "odd" if reason.category in TRADES else reason.category
            reason, stem = reason._replace(level="possible", category=category), ""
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
        signals = (given.signal.name for given in self.reasons.get(index, ()))
        raises_level = reason.level == "likely" and not self.is_everyday_phrase(index)
        return raises_level or reason.signal.name not in signals
