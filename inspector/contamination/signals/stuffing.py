"""Keyword stuffing: innocent words that a trade strings into a phrase which no dictionary has.

What that proves depends on the company: on how much of the same trade the vocabulary holds.
"""

from collections import Counter

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Level, Reason
from inspector.contamination.phrases import is_chinese_word, likeliest_words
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
        key, chinese = phrases.keys[index], index in phrases.surprise
        hints = [term for term in {term.text: term for term in hints}.values() if term.text != key]
        if not hints or index in likely or index in evidence.everyday:
            continue
        if chinese and (is_chinese_word(key) or not evidence.surprising(index, 0.5)):
            continue
        category, agreeing = Counter(term.category for term in hints).most_common(1)[0]
        hints = [term for term in hints if term.category == category]
        detail = " with ".join(map(quote, hints))
        members = phrases.containing(hints[0].text)
        flagged = len(likely.intersection(members))
        level: Level = "possible"
        if flagged >= max(_PRESENT, _FLAGGED_SHARE * len(members)):
            detail += f", and {flagged} of the {len(members)} tokens with it were already flagged"
            if chinese and is_mostly_spam and len(key) > 2 and len(likeliest_words(key)[1]) > 1:
                level = "likely"
        elif company[category] >= _PRESENT and (
            is_mostly_spam or evidence.surprising(index, _RARE_PHRASE)
        ):
            detail += f", in a vocabulary with {company[category]} other tokens of this trade"
            if not chinese or len(key) < 3:
                continue
        elif agreeing < 2 or not evidence.surprising(index, _RARE_PHRASE):
            continue
        evidence.post(index, Reason("keyword stuffing", detail, category, level), hints[0].text)
