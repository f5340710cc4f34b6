"""Everyday phrases, such as 手机版 ("mobile version"): what any harmless page might say.

Spam repeats them too, so one can be a finding. But it is never `likely`, and never masked.
"""

from collections.abc import Sequence
from functools import lru_cache

from inspector.contamination.findings import TRADES
from inspector.contamination.phrases import Phrases
from inspector.contamination.terms import Term
from inspector.contamination.thresholds import THRESHOLDS
from inspector.languages.base import PhraseLanguage


def is_everyday(phrases: Phrases, index: int, terms: Sequence[Term]) -> bool:
    """Whether a token is a few ordinary words. Of its `terms`, one may be a hint of a trade."""
    if any(term.language is None or term.explicit for term in terms):
        return False
    of_trades = [term for term in terms if term.category in TRADES]
    if len(of_trades) > 1 or any(term.strength != "hint" for term in of_trades):
        return False
    language, text = phrases.languages[index], phrases.spelled(index)
    if not of_trades:
        return is_plain(language, text, THRESHOLDS.everyday_words)
    # Spam pairs its hints with any word, so such a pair must be common in ordinary text.
    share, words = phrases.split(index)
    is_common = share >= THRESHOLDS.everyday_with_hint
    is_common_pair = is_common and _are_plain(language, words, THRESHOLDS.everyday_words)
    return is_common_pair or is_plain(language, text, most=1)


@lru_cache(maxsize=1 << 13)
def is_plain(language: PhraseLanguage, text: str, most: int) -> bool:
    """Whether the text can be read as at most so many whole words, with grammar."""
    return any(_are_plain(language, words, most) for words in language.readings(text))


def _are_plain(language: PhraseLanguage, words: Sequence[str], most: int) -> bool:
    words = [word for word in _without_suffixes(language, words) if not language.is_grammar(word)]
    content = [word for word in words if not language.is_particle(word)]
    if len(content) == 1:  # any very common word may stand beside it: 新平台, "a new platform"
        words = content
    are_distinct = 0 < len(set(words)) == len(words)
    return are_distinct and len(content) <= most and all(map(language.is_whole_word, words))


def _without_suffixes(language: PhraseLanguage, words: Sequence[str]) -> list[str]:
    """Leave out a suffix such as 版 ("version") where it follows a word."""
    return [
        word
        for before, word in zip(["", *words], words, strict=False)
        if not (len(word) == 1 and word in language.noun_suffixes and len(before) > 1)
    ]
