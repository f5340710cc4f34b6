"""Encodes a long text a block at a time, which takes far less memory than all at once.

No place is safe to cut for every tokenizer. So each block is encoded together with the tail of the
text before it. The result is exact if both encodings of the tail share a run of tokens, where they
can be joined. If they don't, a longer tail is tried.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from inspector.encoding.library import Encoder

BLOCK = 1 << 18

_TAIL = 512
_IN_STEP = 16
"""How many tokens of the tail must be the same with the text before it and the text after it."""

Encoded = Any
"""A list or an array of numbers."""


class Overlap(NamedTuple):
    tail: str
    alone: Encoded
    """The tokens of the tail."""
    joined: Encoded
    """The tokens of the tail and the block."""
    agreed: int | None
    """How many of `alone` end the earlier tokens too. None if the two could not be joined."""


def overlap(
    encode: Callable[[list[str]], Sequence[Encoded]], text: str, tokens: Encoded, block: str
) -> Overlap:
    """Encode a block after a text, whose last tokens are these."""
    size = _TAIL
    while True:
        tail = text[-size:]
        alone, joined = encode([tail, tail + block])
        agreed = _common_start(alone[::-1], tokens[: -len(alone) - 1 : -1])
        if agreed + _common_start(alone, joined) >= len(alone) + _IN_STEP:
            return Overlap(tail, alone, joined, agreed)
        if size >= len(text):
            return Overlap(tail, alone, joined, None)
        size *= 8


def encode_long(encoder: Encoder, text: str) -> list[int]:
    def encode_each(texts: list[str]) -> list[list[int]]:
        return list(map(encoder.encode, texts))

    if encoder.needs_whole_text:
        return encoder.encode(text)
    ids = encoder.encode(text[:BLOCK])
    shared: dict[int, int] = {}  # one object for each id takes a fifth of the memory
    for start in range(BLOCK, len(text), BLOCK):
        before, block = text[start - BLOCK : start], text[start : start + BLOCK]
        _, alone, joined, agreed = overlap(encode_each, before, ids, block)
        if agreed is None:
            return encoder.encode(text)
        rest = joined[len(alone) - agreed :]
        ids[len(ids) - agreed :] = map(shared.setdefault, rest, rest)
    return ids


def _common_start(a: Encoded, b: Encoded) -> int:
    pairs = enumerate(zip(a, b, strict=False))
    return next((place for place, (x, y) in pairs if x != y), min(len(a), len(b)))
