"""Keyword stuffing: words of a trade, each innocent alone, in a phrase that nobody says.

How much that proves depends on how much of the same trade the vocabulary is known to hold.
"""

from collections import Counter, defaultdict
from functools import cache, partial

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import TRADES, Category, Level, Reason, Signal
from inspector.contamination.keys import token_key
from inspector.contamination.signals.term_reasons import longest, term_reason
from inspector.contamination.terms import Term
from inspector.contamination.thresholds import THRESHOLDS

SEVERAL_HINTS = Signal(
    "keyword stuffing", 0.5, "it strings together {total} words of one kind, such as {quote}"
)
HINT_IN_FLAGGED = SEVERAL_HINTS.worded(
    "{quote}, and {cited} of the {total} tokens with it are flagged"
)
HINT_OF_TRADE = SEVERAL_HINTS.worded(
    "{quote}, in an unexpectedly rare phrase, and {cited} other tokens are spam of this kind"
)
HINT_IN_SURPRISE = SEVERAL_HINTS.worded("{quote}, in a phrase that ordinary text hardly ever has")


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
    """Flag a phrase whose hint is in `flagged` tokens. The rarer it is, the fewer it takes."""
    if index not in evidence.phrases.keys:
        return None
    total = len(evidence.phrases.containing(token_key(hint.text)))
    needed = max(THRESHOLDS.hint_tokens, THRESHOLDS.hint_share * total)
    sure, most = _is_rare(evidence, index), THRESHOLDS.hint_share_sure * total
    times = evidence.extreme_surprise(index) / THRESHOLDS.hint_below_extreme
    if evidence.is_surprising(index, max(THRESHOLDS.very_surprising, times)):
        needed = 1
    elif len(flagged) >= most and not evidence.votes(index):
        needed, sure = max(THRESHOLDS.hint_tokens, most), True
    if len(flagged) < needed:
        return None
    reason = term_reason(HINT_IN_FLAGGED, hint, _level(hint, sure))
    return evidence.citing(reason._replace(total=total), flagged, needed)


def _by_its_trade(
    evidence: Evidence, index: int, hints: list[Term], known: list[int]
) -> Reason | None:
    """Flag a rare phrase with hints of a trade that already has `known` tokens here."""
    hint, needed = hints[0], THRESHOLDS.trade_tokens
    # `spam` is many trades, so its other tokens say nothing about this one.
    present = len(known) >= needed and hint.category in TRADES and hint.category != "spam"
    if len(hints) > 1 and _is_rare(evidence, index):
        reason = term_reason(SEVERAL_HINTS, hint, _level(hint, present))._replace(total=len(hints))
    elif present and evidence.is_unexplained(index):
        reason = term_reason(HINT_OF_TRADE, hint, "likely")
    else:
        return None
    return evidence.citing(reason, known, needed) if present else reason


def _by_surprise(evidence: Evidence, index: int, hint: Term) -> Reason | None:
    """With a hint, a phrase needs less surprise to be flagged, and takes its category.

    It is `likely` only if the hint is a large part of it, and not a syllable of a long name.
    """
    if evidence.is_surprising(index, evidence.extreme_surprise(index)):
        is_keyword = THRESHOLDS.hint_phrase_ratio * len(hint.text) >= len(evidence.key(index))
        return term_reason(HINT_IN_SURPRISE, hint, _level(hint, is_keyword))
    # A site's own words mark its template, however many rare phrases the vocabulary has.
    factor = 0 if hint.category == "boilerplate" else THRESHOLDS.nearly_extreme
    if evidence.is_extreme(index, factor) and index not in evidence.reasons:
        return term_reason(HINT_IN_SURPRISE, hint, "possible")
    return None


def _is_rare(evidence: Evidence, index: int) -> bool:
    """A token with no rank, or no word list, can be judged only by other vocabularies."""
    if index in evidence.surprise:
        return evidence.is_surprising(index, THRESHOLDS.slightly_surprising)
    return not evidence.votes(index)


def _level(hint: Term, sure: bool) -> Level:
    return "likely" if sure and hint.category in TRADES else "possible"
