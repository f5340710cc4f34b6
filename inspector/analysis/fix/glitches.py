"""Finding the glitches that pruning would make.

A pruned token's text arrives as other tokens. A healthy token can so turn into one that the
model has hardly seen: GPT-2's `quickShipAvailable` becomes the glitch `quickShip`, and more.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict

from inspector.analysis.find.embedding_scores import undertrained_ids
from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count, some
from inspector.encoding.encoders import encoder_for
from inspector.review.audit import Audit

Kind = Literal["undertrained", "finding"]

_KINDS: dict[Kind, str] = {"undertrained": "an under-trained token", "finding": "a finding"}
_MOST_NAMED = 20


class Glitch(TypedDict):
    id: int
    """Of the pruned token."""
    arrives_as: int
    kind: Kind


def glitches_made(audit: Audit, new: Vocabulary, pruned: Iterable[int]) -> list[Glitch]:
    """Return each pruned id whose text now holds a finding or an under-trained token."""
    old, encode = audit.vocabulary, encoder_for(new).encode
    tokens = [old[token_id] for token_id in sorted(pruned) if old[token_id].text]
    undertrained = _undertrained(old) if tokens else set()
    made: list[Glitch] = []
    for token in tokens:
        text = f"a{token.text}" if token.continuation else str(token.text)
        for piece in dict.fromkeys(encode(text)):
            if piece in undertrained or audit.finding(piece):
                kind: Kind = "undertrained" if piece in undertrained else "finding"
                made.append({"id": token.id, "arrives_as": piece, "kind": kind})
    return made


def glitch_warnings(made: Sequence[Glitch]) -> list[str]:
    warnings = []
    for kind, what in _KINDS.items():
        if pieces := {g["id"]: g["arrives_as"] for g in reversed(made) if g["kind"] == kind}:
            cases = [f"{token_id} becomes {pieces[token_id]}" for token_id in sorted(pieces)]
            warnings.append(
                f"The text of {count(len(cases), 'pruned token')} now arrives as {what}: "
                f"{some(cases, _MOST_NAMED)}. Prune what they become too, or leave them out of "
                "the query."
            )
    return warnings


def _undertrained(vocabulary: Vocabulary) -> set[int]:
    """Return the ids of the under-trained tokens, or none if there are no weights to read."""
    try:
        return set(undertrained_ids(vocabulary))
    except InspectorError:
        return set()
