"""Spread: a pair of characters that keeps to flagged tokens flags other surprising ones."""

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason
from inspector.contamination.phrases import pairs_of

_FEWEST = 3
_SHARE = 0.3


def run(evidence: Evidence, fresh: set[int]) -> None:
    """Looks at the pairs of the `fresh` indexes: those flagged since the last run."""
    phrases = evidence.phrases
    known = evidence.judged_spam(evidence.likely)
    for pair in sorted({pair for index in known & fresh for pair in pairs_of(phrases.keys[index])}):
        members = phrases.by_pair[pair]
        flagged = list(filter(known.__contains__, members))
        if len(flagged) < max(_FEWEST, _SHARE * len(members)):
            continue
        category = evidence.usual_category(flagged)
        reason = Reason(
            "spread", category, "likely", term=pair, figures=(len(flagged), len(members))
        )
        for index in members:
            open_case = index not in evidence.likely and index not in evidence.everyday
            if (
                open_case
                and evidence.surprising(index)
                and not evidence.phrases.is_word(phrases.keys[index])
            ):
                evidence.post(index, reason, pair)
