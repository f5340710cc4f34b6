"""Keyword stuffing: words of a trade, each innocent alone, in a phrase that nobody says.

How much that proves depends on how much of the same trade the vocabulary is known to hold.
"""

from collections import Counter, defaultdict
from functools import cache, partial

from inspector.contamination.evidence import SLIGHTLY_ODD, Evidence
from inspector.contamination.findings import TRADES, Category, Level, Reason
from inspector.contamination.keys import token_key
from inspector.contamination.signals.term_reasons import longest, term_reason
from inspector.contamination.terms import Term

_SIGNAL = "keyword stuffing"
_SEVERAL = 3
_PRESENT = 5
"""A trade is present in a language once this many of its tokens are `likely`."""
_MANY, _MOST = 0.25, 0.6
_OF_BAR = 0.03
_VERY_ODD = 1000


def run(evidence: Evidence) -> None:
    languages = evidence.phrases.languages
    known: defaultdict[tuple[Category, object], list[int]] = defaultdict(list)
    for index in sorted(evidence.likely):
        known[evidence.category(index), languages.get(index)].append(index)
    flagged_with = cache(partial(_flagged_with, evidence))
    found = []
    for index, terms in evidence.matches.items():
        if index in evidence.likely or index in evidence.everyday or evidence.is_ordinary(index):
            continue
        if hints := [t for t in longest(terms) if token_key(t.text) != evidence.key(index)]:
            category = Counter(term.category for term in hints).most_common(1)[0][0]
            hints = [term for term in hints if term.category == category]
            reasons = (
                _by_its_word(evidence, index, hints[0], flagged_with(hints[0])),
                _by_its_trade(evidence, index, hints, known[category, languages.get(index)]),
                _by_surprise(evidence, index, hints[0]),
            )
            if best := min(filter(None, reasons), key=lambda r: r.level != "likely", default=None):
                found.append((index, best))
    for index, reason in found:
        evidence.post(index, reason, reason.term)


def _flagged_with(evidence: Evidence, hint: Term) -> list[int]:
    holders = evidence.phrases.containing(token_key(hint.text))
    return [i for i in holders if i in evidence.likely and evidence.category(i) == hint.category]


def _by_its_word(evidence: Evidence, index: int, hint: Term, flagged: list[int]) -> Reason | None:
    """Other tokens with the same word are flagged. The odder the phrase, the fewer it takes."""
    if index not in evidence.phrases.keys:
        return None
    holders = evidence.phrases.containing(token_key(hint.text))
    needed, sure = max(_SEVERAL, _MANY * len(holders)), _is_rare(evidence, index)
    if evidence.is_odd(index, max(_VERY_ODD, evidence.bar(index) / 100)):
        needed = 1
    elif len(flagged) >= _MOST * len(holders) and not evidence.votes(index):
        needed, sure = max(_SEVERAL, _MOST * len(holders)), True
    if len(flagged) < needed:
        return None
    reason = term_reason(_SIGNAL, hint, _level(hint, sure), "flagged")
    return evidence.citing(reason._replace(figures=(len(holders),)), flagged, needed)


def _by_its_trade(
    evidence: Evidence, index: int, hints: list[Term], known: list[int]
) -> Reason | None:
    """`known` are the `likely` tokens of this category and language."""
    hint = hints[0]
    # `spam` is many trades, so its other tokens say nothing about this one.
    present = len(known) >= _PRESENT and hint.category in TRADES and hint.category != "spam"
    if len(hints) > 1 and _is_rare(evidence, index):
        reason = term_reason(_SIGNAL, hint, _level(hint, present))._replace(figures=(len(hints),))
    elif present and evidence.is_odd(index) and not evidence.votes(index):
        reason = term_reason(_SIGNAL, hint, "likely", "trade")
    else:
        return None
    return evidence.citing(reason, known, _PRESENT) if present else reason


def _by_surprise(evidence: Evidence, index: int, hint: Term) -> Reason | None:
    """The word lowers the bar for a surprising phrase, and says what kind it is.

    It makes the phrase `likely` only if it is a third of it, and no mere part of a long name.
    """
    if evidence.is_odd(index, evidence.bar(index)):
        is_keyword = 3 * len(hint.text) >= len(evidence.key(index))
        return term_reason(_SIGNAL, hint, _level(hint, is_keyword), "odd")
    if evidence.stands_out(index, _OF_BAR) and index not in evidence.reasons:
        return term_reason(_SIGNAL, hint, "possible", "odd")
    return None


def _is_rare(evidence: Evidence, index: int) -> bool:
    """A token with no rank, or no word list, can be judged only by other vocabularies."""
    if index in evidence.surprise:
        return evidence.is_odd(index, SLIGHTLY_ODD)
    return not evidence.votes(index)


def _level(hint: Term, sure: bool) -> Level:
    return "likely" if sure and hint.category in TRADES else "possible"
