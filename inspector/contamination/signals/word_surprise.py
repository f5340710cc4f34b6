"""Rank surprise for words in Arabic script and Cyrillic, which write one word to a token."""

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason
from inspector.contamination.rarity import usual_shares
from inspector.contamination.signals.surprise import EXTREME
from inspector.contamination.thresholds import THRESHOLDS
from inspector.languages.word_starts import ALPHABETS, ARABIC, Alphabet, share_starting

RARE_WORD = EXTREME.worded(
    "words that start so are {surprise} times rarer in ordinary text than its rank implies"
)

_FIRST, _PAST_LAST = " \u0400", " \u0700"
"""A token that starts a word in either script sorts between these."""


def run(evidence: Evidence) -> None:
    texts = evidence.beyond_ascii.items()
    candidates = {index: text for index, text in texts if _FIRST <= text < _PAST_LAST}
    for alphabet in ALPHABETS:
        ranked = _ranked_words(evidence, candidates, alphabet)
        shares = [share_starting(evidence.texts[index][1:], alphabet) for index in ranked]
        needed = THRESHOLDS.surprising if alphabet is ARABIC else THRESHOLDS.surprising_in_cyrillic
        for index, share, usual in zip(ranked, shares, usual_shares(shares), strict=False):
            if usual >= needed * share and index not in evidence.everyday:
                evidence.post(index, Reason(RARE_WORD, "odd", "possible", surprise=usual / share))


def _ranked_words(evidence: Evidence, texts: dict[int, str], alphabet: Alphabet) -> list[int]:
    """Return the tokens that start a word in the order learned, or none if they can't be judged."""
    words = {index for index, text in texts.items() if alphabet.word.fullmatch(text)}
    if len(words) < THRESHOLDS.neighbours:
        return []
    if alphabet is not ARABIC and len(words) > THRESHOLDS.most_cyrillic_words:
        return []
    # The commonest words of a language with no word list would all look surprising.
    foreign = sum(len(text) > 2 for text in filter(alphabet.foreign.search, texts.values()))
    if foreign > THRESHOLDS.unlisted_language_share * len(words):
        return []
    return list(filter(words.__contains__, evidence.vocabulary.learning_order))
