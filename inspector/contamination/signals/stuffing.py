"""Keyword stuffing: words of a trade, each innocent alone, strung into a phrase that nobody says.

How much that proves depends on how much of the same trade the vocabulary is known to hold.
"""

from collections import Counter, defaultdict

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import TRADES, Category, Level, Reason
from inspector.contamination.keys import token_key
from inspector.contamination.signals.term_reasons import longest, term_reason
from inspector.contamination.terms import Term

_PRESENT = 3
_ABUNDANT = 8
_FLAGGED_SHARE = 0.25
_SLIGHTLY_ODD = 10
_OF_BAR = 0.03


def run(evidence: Evidence) -> None:
    languages = evidence.phrases.languages
    known: defaultdict[tuple[Category, object], list[int]] = defaultdict(list)
    for index in sorted(evidence.likely):
        known[evidence.category(index), languages.get(index)].append(index)
    found = []
    for index, terms in evidence.matches.items():
        if index in evidence.likely or index in evidence.everyday or evidence.is_ordinary(index):
            continue
        if hints := [
            term for term in longest(terms) if token_key(term.text) != evidence.key(index)
        ]:
            category = Counter(term.category for term in hints).most_common(1)[0][0]
            hints = [term for term in hints if term.category == category]
            alike = known[category, languages.get(index)]
            found.append((index, hints[0], _reason(evidence, index, hints, alike)))
    for index, hint, reason in found:
        if reason:
            evidence.post(index, reason, hint.text)


def _reason(evidence: Evidence, index: int, hints: list[Term], known: list[int]) -> Reason | None:
    """`known` are the tokens that are already `likely` in this category and language."""
    phrases, hint = evidence.phrases, hints[0]
    ranked = index in evidence.surprise
    rare = evidence.is_odd(index, _SLIGHTLY_ODD) if ranked else not evidence.votes(index)
    level: Level = "likely" if hint.category in TRADES and rare else "possible"
    holders = phrases.containing(token_key(hint.text)) if index in phrases.keys else []
    flagged = [i for i in holders if i in evidence.likely]
    if len(flagged) >= (needed := max(_PRESENT, _FLAGGED_SHARE * len(holders))):
        reason = term_reason("keyword stuffing", hint, level, "flagged")
        return evidence.citing(reason._replace(figures=(len(holders),)), flagged, needed)
    # `spam` is many trades, so its other tokens say nothing about this one.
    present = len(known) >= _PRESENT and hint.category in TRADES and hint.category != "spam"
    if len(hints) > 1 and rare:
        reason = term_reason("keyword stuffing", hint, "possible")._replace(figures=(len(hints),))
        return (
            evidence.citing(reason._replace(level="likely"), known, _PRESENT) if present else reason
        )
    if present and len(known) >= _ABUNDANT and evidence.is_odd(index) and not evidence.votes(index):
        return evidence.citing(
            term_reason("keyword stuffing", hint, "likely", "trade"), known, _ABUNDANT
        )
    if evidence.stands_out(index, _OF_BAR) and index not in evidence.reasons:
        return term_reason("keyword stuffing", hint, "possible", "odd")
    return None
