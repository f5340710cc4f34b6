"""Shared stems: a phrase that is no word, and is mostly in flagged tokens, flags the others."""

from itertools import filterfalse

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import TRADES, Level, Reason, Signal
from inspector.contamination.keys import token_key
from inspector.contamination.thresholds import THRESHOLDS

SHARED_STEM = Signal(
    "family",
    0.6,
    "{term} is no dictionary word, and {cited} of the {total} tokens that hold it are flagged, "
    "such as {example}",
)


def run(evidence: Evidence, fresh: set[int]) -> None:
    """Look at the stems of the `fresh` tokens: those that became `likely` since the last run."""
    phrases = evidence.phrases
    keys = {phrases.keys[index] for index in fresh if index in phrases.languages}
    stems = keys.union(*map(phrases.inside, keys))
    for stem in sorted(stems, key=lambda stem: (-len(stem), stem)):
        own = phrases.by_key[stem]
        if len(stem) > THRESHOLDS.longest_stem or own[0] not in phrases.languages:
            continue
        members = phrases.containing(stem)
        if evidence.likely.issuperset(members):
            continue
        flagged = [i for i in members if i in evidence.likely and evidence.category(i) != "odd"]
        others = len(members) - sum(index not in evidence.likely for index in own)
        if not flagged or len(flagged) < THRESHOLDS.stem_share * others:
            continue
        if evidence.likely.isdisjoint(own) and evidence.is_ordinary(own[0]):
            continue
        # A stem that is not surprising itself counts only if all its tokens are flagged.
        if any(map(evidence.is_surprising, own)):
            needed = THRESHOLDS.stem_share * others
        elif len(stem) >= phrases.languages[own[0]].shortest_phrase and len(flagged) == others:
            needed = others
        else:
            continue
        category, term = evidence.usual_category(flagged), phrases.spelled(own[0])
        reason = Reason(SHARED_STEM, category, "likely", term=term, total=len(members))
        reason = evidence.citing(reason, flagged, needed)
        is_spam = category in TRADES and _is_attested(evidence, stem, flagged)
        for index in filterfalse(evidence.likely.__contains__, members):
            sure = is_spam and (
                index in evidence.added
                or evidence.is_surprising(index, THRESHOLDS.slightly_surprising)
            )
            level: Level = "likely" if sure else "possible"
            given = reason._replace(level=level)
            if evidence.adds_to(index, given) and not evidence.is_ordinary(index):
                evidence.post(index, given, term)


def _is_attested(evidence: Evidence, stem: str, flagged: list[int]) -> bool:
    """Whether enough flagged tokens hold the stem. One will do if it, or its term, is the stem.

    The stem may also be just a part of that term, as 心水 is of 心水论坛 (a lottery forum).
    """
    witnesses = {evidence.key(index) for index in flagged}
    if stem in witnesses or len(witnesses) >= THRESHOLDS.stem_witnesses:
        return True
    terms = evidence.matches.get(flagged[0], ())
    return any(term.strength == "jargon" and stem in token_key(term.text) for term in terms)
