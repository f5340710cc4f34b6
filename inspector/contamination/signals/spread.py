"""Spread: a pair of characters that keeps to flagged tokens flags other surprising ones."""

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason
from inspector.contamination.phrases import is_chinese_word, pairs_of
from inspector.core.display import display_text

_FEWEST = 3
_SHARE = 0.3


def run(evidence: Evidence, fresh: set[int]) -> None:
    """Looks at the pairs of the `fresh` indexes: those flagged since the last run."""
    phrases = evidence.phrases
    known = evidence.chinese_spam(evidence.likely)
    for pair in sorted({pair for index in known & fresh for pair in pairs_of(phrases.keys[index])}):
        members = phrases.by_pair[pair]
        flagged = list(filter(known.__contains__, members))
        if len(flagged) < max(_FEWEST, _SHARE * len(members)):
            continue
        detail = (
            f"{len(flagged)} of the {len(members)} tokens with {display_text(pair)} "
            "were already flagged"
        )
        reason = Reason("spread", detail, evidence.usual_category(flagged), "likely")
        for index in members:
            open_case = index not in evidence.likely and index not in evidence.everyday
            if (
                open_case
                and evidence.surprising(index)
                and not is_chinese_word(phrases.keys[index])
            ):
                evidence.post(index, reason, pair)
