"""Fragments inherit from the whole tokens that they go on to build."""

from itertools import islice

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Level, Reason
from inspector.core.display import display
from inspector.core.haystack import indexes_holding
from inspector.core.utf8 import whole_characters

_SHARE = 0.8


def run(evidence: Evidence) -> None:
    vocabulary = evidence.vocabulary
    data = vocabulary.data
    flagged = b"\0".join(data[index] for index in evidence.reasons)
    most = int(len(evidence.reasons) / _SHARE) + 1  # with so many holders, too few can be flagged
    for index in vocabulary.fragment_indexes:
        text = whole_characters(data[index]).strip()
        if not text or data[index] not in flagged:
            continue
        holders = indexes_holding(vocabulary, data[index])
        wholes = list(islice((w for w in holders if vocabulary.texts[w] is not None), most))
        found = [whole for whole in wholes if whole in evidence.reasons]
        if not found or len(found) < _SHARE * len(wholes):
            continue
        longest = max(found, key=lambda whole: len(data[whole]))
        sure = sum(whole in evidence.likely for whole in found) >= _SHARE * len(wholes)
        level: Level = "likely" if sure else "possible"
        reason = Reason(
            "fragment",
            evidence.category(longest),
            level,
            cited=(vocabulary.ids[longest],),
            example=display(data[longest]),
            figures=(len(found), len(wholes)),
        )
        evidence.post(index, reason, *evidence.stems.get(longest, [])[:1])
