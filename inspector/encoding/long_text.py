"""Encodes a long text a block at a time, which takes far less memory than all at once.

No place is safe to cut for every tokenizer. So each block is encoded with the tail of the one
before, and the two lists of ids are spliced inside that tail, where they agree.
"""

from inspector.encoding.library import Encoder

BLOCK = 1 << 18
_TAILS = (512, 8192, 131072)
_AGREEING = 16


def encode_long(encoder: Encoder, text: str) -> list[int]:
    encode = encoder.encode
    if encoder.needs_whole_text:
        return encode(text)
    ids = encode(text[:BLOCK])
    shared: dict[int, int] = {}  # one object for each id takes a fifth of the memory
    for start in range(BLOCK, len(text), BLOCK):
        for size in _TAILS:
            tail = text[max(start - size, 0) : start]
            alone, joined = encode(tail), encode(tail + text[start : start + BLOCK])
            before = _common_start(alone[::-1], ids[: -len(alone) - 1 : -1])
            if before + _common_start(alone, joined) >= len(alone) + _AGREEING:
                break
        else:
            return encode(text)
        rest = joined[len(alone) - before :]
        ids[len(ids) - before :] = map(shared.setdefault, rest, rest)
    return ids


def _common_start(a: list[int], b: list[int]) -> int:
    pairs = enumerate(zip(a, b, strict=False))
    return next((place for place, (x, y) in pairs if x != y), min(len(a), len(b)))
