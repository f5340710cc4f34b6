"""Spread: a pair of characters that keeps to flagged tokens flags other surprising ones."""

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason
from inspector.contamination.phrases import is_chinese_word, pairs_of
from inspector.core.display import display_text

_FEWEST = 3
_SHARE = 0.3


def run(evidence: Evidence) -> None:
    phrases = evidence.phrases
    sources = [row for row in phrases.surprise if evidence.in_a_trade(row)]
    known = set(sources)
    for pair in sorted({pair for row in sources for pair in pairs_of(phrases.keys[row])}):
        members = phrases.by_pair[pair]
        flagged = [row for row in members if row in known]
        if len(flagged) < max(_FEWEST, _SHARE * len(members)):
            continue
        detail = (
            f"{len(flagged)} of the {len(members)} tokens with {display_text(pair)} "
            "were already flagged"
        )
        reason = Reason("spread", detail, evidence.usual_category(flagged), "likely")
        for row in members:
            fresh = row not in evidence.likely and row not in evidence.everyday
            if fresh and evidence.surprising(row) and not is_chinese_word(phrases.keys[row]):
                evidence.post(row, reason, pair)
