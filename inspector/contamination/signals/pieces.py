"""Pieces: a token that is no word, and only goes into flagged tokens, was learned from them."""

from bisect import bisect_left

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason
from inspector.core.display import display_text

_SHORTEST = 5
_NEAR = 0.7
"""Frequency falls as 1 / rank, so a piece this near its whole was mostly seen inside it."""


def run(evidence: Evidence) -> None:
    phrases, texts = evidence.phrases, evidence.vocabulary.texts
    flagged = [row for row in evidence.reasons if row not in phrases.surprise]
    for key in sorted(
        {k for r in flagged if r in phrases.keys for k in phrases.inside(phrases.keys[r])}
    ):
        if len(key) >= _SHORTEST and not phrases.surprise.keys() & phrases.by_key[key]:
            wholes = [row for row in phrases.containing(key) if phrases.keys[row] != key]
            for row in phrases.by_key[key]:
                _inherit(evidence, row, wholes)

    spaced = [text for row in flagged if row not in phrases.keys and (text := texts[row])]
    starts = {text[:end] for text in spaced for end in range(_SHORTEST, min(len(text), 32))}
    openings = {start[:_SHORTEST] for start in starts}
    alike = sorted((t, row) for row, t in enumerate(texts) if t and t[:_SHORTEST] in openings)
    for place, (text, row) in enumerate(alike):
        if text in starts and not evidence.is_word(text):
            end = bisect_left(alike, (text + "\U0010ffff", 0), place)
            _inherit(evidence, row, [whole for _, whole in alike[place + 1 : end]])


def _inherit(evidence: Evidence, row: int, wholes: list[int]) -> None:
    texts = evidence.vocabulary.texts
    if row in evidence.reasons or not wholes or not all(w in evidence.reasons for w in wholes):
        return
    longest = max(wholes, key=lambda whole: len(texts[whole] or ""))
    place = evidence.place
    if place[row] >= _NEAR * min(place[whole] for whole in wholes):
        example = display_text(texts[longest] or "")
        detail = f"every longer token that holds it is flagged, such as {example}"
        reason = Reason("piece", detail, evidence.category(longest), "possible")
        evidence.post(row, reason, *evidence.stems.get(longest, [])[:1])
