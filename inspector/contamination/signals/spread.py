"""Spread: a word that many flagged tokens hold flags the other surprising phrases that do."""

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import TRADES, Level, Reason, Signal
from inspector.contamination.thresholds import THRESHOLDS

SPREAD = Signal(
    "spread",
    0.55,
    "it is unexpectedly rare, and {cited} of the {total} tokens with {term} are flagged",
)


def run(evidence: Evidence, fresh: set[int]) -> None:
    """Look at the words of the `fresh` tokens: those that became `likely` since the last run."""
    phrases = evidence.phrases
    known = {i for i in evidence.likely if i in phrases.languages and evidence.category(i) != "odd"}
    for unit in sorted({unit for index in known & fresh for unit in phrases.units(index)}):
        members = phrases.containing(unit)
        flagged = list(filter(known.__contains__, members))
        needed = max(THRESHOLDS.spread_tokens, THRESHOLDS.spread_share * len(members))
        if len(flagged) < needed or len(flagged) == len(members):
            continue
        category, term = evidence.usual_category(flagged), phrases.spelled(flagged[0], unit)
        reason = Reason(SPREAD, category, "likely", term=term, total=len(members))
        reason = evidence.citing(reason, flagged, needed)
        for index in members:
            if index in known or not evidence.is_surprising(index, THRESHOLDS.slightly_surprising):
                continue
            sure = category in TRADES and evidence.is_unexplained(index)
            level: Level = "likely" if sure else "possible"
            if evidence.adds_to(index, given := reason._replace(level=level)):
                evidence.post(index, given, term)
