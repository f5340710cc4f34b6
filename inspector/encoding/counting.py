"""Counting the tokens of a text of any size exactly, a block at a time.

No place is safe to cut for every tokenizer. So each block is encoded together with the tail of
the one before, and the tail's own tokens are taken off again. That is exact if the encodings
fall into step inside the tail, which is checked; where they don't, the tail grows.
"""

from collections import Counter
from collections.abc import Callable

_TAIL = 512
_IN_STEP = 16


class TokenCounter:
    def __init__(self, encode: Callable[[str], list[int]]) -> None:
        self.counts: Counter[int] = Counter()
        self._encode = encode
        self._text = ""
        self._ids: list[int] = []

    def add(self, block: str) -> None:
        size = _TAIL
        while True:
            tail = self._text[-size:]
            alone = self._encode(tail)
            joined = self._encode(tail + block)
            in_step = _shared(alone[::-1], self._ids[: -len(alone) - 1 : -1]) + _shared(
                alone, joined
            )
            if size >= len(self._text) or in_step >= len(alone) + _IN_STEP:
                break
            size *= 8
        self.counts.update(joined)
        self.counts.subtract(alone)
        self._text, self._ids = tail + block, joined


def _shared(a: list[int], b: list[int]) -> int:
    """The length of the common start."""
    pairs = enumerate(zip(a, b, strict=False))
    return next((n for n, (x, y) in pairs if x != y), min(len(a), len(b)))
