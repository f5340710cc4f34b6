"""Identifiers: where a vocabulary has seen next to no source code, camelCase came from a dump.

Brand names such as YouTube are in the word lists, and are cleared.
"""

import re

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Category, Reason

_HUMPED = re.compile(r" ?[A-Za-z]*[a-z][A-Z][A-Za-z]*")
_HANDLE = re.compile(r"^ ?The[A-Z]|(Fan|Bot|Guy|Girl|Gamer|Redditor)([A-Z]|$)")
_METHOD = re.compile(r" ?(get|set|to|on|is|has|add)[A-Z]")
_RARE = 0.005
_METHODS_OF_CODE = 12
_SHORTEST = 8


def _humped(evidence: Evidence) -> list[int]:
    texts = enumerate(evidence.vocabulary.texts)
    mixed = ((index, t) for index, t in texts if t and not t.islower() and not t.istitle())
    return [index for index, text in mixed if text.isascii() and _HUMPED.fullmatch(text)]


def category_of(text: str) -> Category:
    """A guess from the shape: handles are one lower-case run, or name a kind of person."""
    return "username" if _HANDLE.search(text) or text.strip().islower() else "dump"


def run(evidence: Evidence) -> None:
    texts, indexes = evidence.vocabulary.texts, _humped(evidence)
    share = len(indexes) / len(texts)
    if (
        share > _RARE
        or sum(bool(_METHOD.match(texts[r] or "")) for r in indexes) >= _METHODS_OF_CODE
    ):
        return
    words = evidence.words_among(texts[index] for index in indexes)
    for index in indexes:
        text = (texts[index] or "").strip()
        surname = text.startswith(("Mc", "Mac"))
        if len(text) >= _SHORTEST and not surname and texts[index] not in words:
            evidence.post(
                index, Reason("identifier", category_of(text), "possible", figures=(share,))
            )
