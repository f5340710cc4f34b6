"""Fragments: bytes that are no whole text are judged by the whole tokens that hold them."""

from itertools import islice

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Level, Reason, Signal
from inspector.contamination.thresholds import THRESHOLDS
from inspector.core.haystack import Haystack
from inspector.core.utf8 import whole_characters

FRAGMENT = Signal(
    "fragment",
    0.6,
    "{cited} of the {total} whole tokens that hold these bytes are flagged, such as {example}",
    about_family=False,
    inherits=True,
)


def run(evidence: Evidence) -> None:
    vocabulary = evidence.vocabulary
    data = vocabulary.data
    flagged = evidence.reasons.keys() - evidence.added.keys()
    in_flagged = b"\0".join(data[index] for index in flagged if not data[index].isascii())
    suspects = [
        index
        for index in vocabulary.fragment_indexes
        if whole_characters(data[index]).strip() and data[index] in in_flagged
    ]
    if not suspects:
        return
    texts = [index for index in evidence.beyond_ascii if index not in evidence.added]
    haystack = Haystack([data[index] for index in texts])
    # With more holders than this, too few of them can be flagged.
    most = int(len(flagged) / THRESHOLDS.fragment_share) + 1
    for index in suspects:
        wholes = [texts[place] for place in islice(haystack.holding(data[index]), most)]
        needed = THRESHOLDS.fragment_share * len(wholes)
        found = [whole for whole in wholes if whole in flagged]
        if not found or len(found) < needed:
            continue
        sure = [whole for whole in found if whole in evidence.likely]
        level: Level = "likely" if len(sure) >= needed else "possible"
        cited = sure if level == "likely" else found
        longest = max(cited, key=lambda whole: len(data[whole]))
        reason = Reason(FRAGMENT, evidence.category(longest), level, total=len(wholes))
        evidence.post(
            index, evidence.citing(reason, cited, needed), *evidence.stems.get(longest, [])[:1]
        )
