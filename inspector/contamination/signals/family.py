"""Family: a phrase that is no word, and lives mostly inside flagged tokens, is their stem."""

from inspector.contamination.evidence import SLIGHTLY_ODD, Evidence
from inspector.contamination.findings import TRADES, Level, Reason
from inspector.contamination.phrases import LONGEST_STEM

_SHARE = 0.5


def run(evidence: Evidence, fresh: set[int]) -> None:
    """Look at the stems of the `fresh` tokens: those that became `likely` since the last run."""
    phrases = evidence.phrases
    keys = {phrases.keys[index] for index in fresh if index in phrases.languages}
    stems = keys.union(*map(phrases.inside, keys))
    for stem in sorted(stems, key=lambda stem: (-len(stem), stem)):
        own = phrases.by_key[stem]
        if len(stem) > LONGEST_STEM or own[0] not in phrases.languages:
            continue
        members = phrases.containing(stem)
        if evidence.likely.issuperset(members):
            continue
        flagged = [i for i in members if i in evidence.likely and evidence.category(i) != "odd"]
        others = len(members) - sum(index not in evidence.likely for index in own)
        if not flagged or len(flagged) < _SHARE * others:
            continue
        if evidence.likely.isdisjoint(own) and evidence.is_ordinary(own[0]):
            continue
        # A phrase that is not odd in itself must never be seen in other company.
        if any(map(evidence.is_odd, own)):
            needed = _SHARE * others
        elif len(stem) >= phrases.languages[own[0]].shortest_phrase and len(flagged) == others:
            needed = others
        else:
            continue
        category, term = evidence.usual_category(flagged), phrases.spelled(own[0])
        reason = Reason("family", category, "likely", term=term, figures=(len(members),))
        reason = evidence.citing(reason, flagged, needed)
        for index in members:
            sure = category in TRADES and (
                index in evidence.added or evidence.is_odd(index, SLIGHTLY_ODD)
            )
            level: Level = "likely" if sure else "possible"
            given = reason._replace(level=level)
            if evidence.adds_to(index, given) and not evidence.is_ordinary(index):
                evidence.post(index, given, term)
