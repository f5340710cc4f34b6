"""Keyword stuffing: innocent words that a trade strings into a phrase which no dictionary has.

What that proves depends on the company: on how much of the same trade the vocabulary holds.
"""

from collections import Counter

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason
from inspector.contamination.signals.lexicon import quote

_PRESENT = 3
_FLAGGED_SHARE = 0.25
_RARE_PHRASE = 10


def run(evidence: Evidence) -> None:
    phrases, likely, is_mostly_spam = (
        evidence.phrases,
        set(evidence.likely),
        evidence.is_mostly_spam(),
    )
    company = Counter(evidence.category(index) for index in phrases.surprise if index in likely)
    for index, hints in evidence.hints.items():
        key, judged = phrases.keys[index], index in phrases.surprise
        hints = [term for term in {term.text: term for term in hints}.values() if term.text != key]
        if not hints or index in likely or index in evidence.everyday:
            continue
        if judged and (evidence.phrases.is_word(key) or not evidence.surprising(index, 0.5)):
            continue
        category, agreeing = Counter(term.category for term in hints).most_common(1)[0]
        hints = [term for term in hints if term.category == category]
        reason = Reason(
            "keyword stuffing", category, "possible", example=" with ".join(map(quote, hints))
        )
        members = phrases.containing(hints[0].text)
        flagged = len(likely.intersection(members))
        if flagged >= max(_PRESENT, _FLAGGED_SHARE * len(members)):
            reason = reason._replace(variant="flagged", figures=(flagged, len(members)))
            if (
                judged
                and is_mostly_spam
                and len(key) > 2
                and len(evidence.phrases.language.split(key)[1]) > 1
            ):
                reason = reason._replace(level="likely")
        elif company[category] >= _PRESENT and (
            is_mostly_spam or evidence.surprising(index, _RARE_PHRASE)
        ):
            reason = reason._replace(variant="company", figures=(company[category],))
            if not judged or len(key) < 3:
                continue
        elif agreeing < 2 or not evidence.surprising(index, _RARE_PHRASE):
            continue
        evidence.post(index, reason, hints[0].text)
