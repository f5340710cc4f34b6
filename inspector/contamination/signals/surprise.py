"""Rank surprise: a token learned far earlier than ordinary text could explain.

Alone it proves little, since every vocabulary has rare terms: only the most extreme tokens become
`possible`. It counts for more where most surprising phrases have turned out to be spam.
"""

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Level, Reason

_EXTREME = 1000
_EXTREME_SHARE = 0.005


def run(evidence: Evidence) -> None:
    keys, surprise = evidence.phrases.keys, evidence.phrases.surprise
    odd = [
        index
        for index in surprise
        if evidence.surprising(index) and not evidence.phrases.is_word(keys[index])
    ]
    is_mostly_spam = evidence.is_mostly_spam()
    coined = (
        index
        for index in odd
        if index not in evidence.reasons and _is_coined(evidence, keys[index])
    )
    unexplained = sorted(coined, key=lambda index: (-surprise[index], index))
    room = int(_EXTREME_SHARE * sum(len(keys[index]) > 2 for index in surprise))
    extreme = {index for index in unexplained[:room] if surprise[index] >= _EXTREME}
    place = "rank" if evidence.vocabulary.merges is not None else "place in the vocabulary"
    for index in odd:
        variant = ""
        level: Level = "possible"
        if is_mostly_spam and len(keys[index]) > 2 and index not in evidence.likely:
            variant = "company"
            level = "likely" if index in evidence.reasons else "possible"
        elif index not in evidence.reasons and index not in extreme:
            continue
        evidence.post(
            index,
            Reason(
                "rank surprise",
                "odd",
                level,
                variant,
                evidence.phrases.language.code,
                source=place,
                figures=(surprise[index],),
            ),
        )


def _is_coined(evidence: Evidence, key: str) -> bool:
    """A new brand falls into single characters, where a new term is made of known words."""
    loose_characters = sum(len(word) == 1 for word in evidence.phrases.language.split(key)[1])
    return len(key) > 2 and loose_characters > 1 and not evidence.phrases.in_a_word(key)
