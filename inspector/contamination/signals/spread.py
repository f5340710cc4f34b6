"""Spread: a word that keeps to flagged tokens casts doubt on the other odd phrases that hold it."""

from inspector.contamination.evidence import SLIGHTLY_ODD, Evidence
from inspector.contamination.findings import TRADES, Level, Reason

_FEWEST = 3
_SHARE = 0.3


def run(evidence: Evidence, fresh: set[int]) -> None:
    """Look at the words of the `fresh` tokens: those that became `likely` since the last run."""
    phrases = evidence.phrases
    known = {i for i in evidence.likely if i in phrases.languages and evidence.category(i) != "odd"}
    for unit in sorted({unit for index in known & fresh for unit in phrases.units(index)}):
        members = phrases.containing(unit)
        flagged = list(filter(known.__contains__, members))
        needed = max(_FEWEST, _SHARE * len(members))
        if len(flagged) < needed or len(flagged) == len(members):
            continue
        category, term = evidence.usual_category(flagged), phrases.spelled(flagged[0], unit)
        reason = Reason("spread", category, "likely", term=term, figures=(len(members),))
        reason = evidence.citing(reason, flagged, needed)
        for index in members:
            if index in known or not evidence.is_odd(index, SLIGHTLY_ODD):
                continue
            sure = category in TRADES and evidence.is_odd(index) and not evidence.votes(index)
            level: Level = "likely" if sure else "possible"
            if evidence.adds_to(index, given := reason._replace(level=level)):
                evidence.post(index, given, term)
