"""Counts the tokens of a text of any size exactly, a block at a time.

No place is safe to cut for every tokenizer. So each block is encoded together with the tail of
the one before, and the tail's own tokens are taken off again. That is exact if the encodings
fall into step inside the tail. This is checked, and where they don't, the tail grows.
"""

from collections.abc import Sequence

import numpy as np

from inspector.core.vocabulary import Vocabulary
from inspector.encoding.fast import BatchEncoder, Indexes

_TAIL = 512
_IN_STEP = 16
"""How many tokens of the tail must be the same with the text before it and the text after it."""


class TokenCounter:
    def __init__(self, vocabulary: Vocabulary, expected_size: int = 0) -> None:
        self._counts = np.zeros(len(vocabulary), np.int64)
        """How often the token at each index occurs."""
        self._ids = vocabulary.ids
        self._encoder = BatchEncoder(vocabulary, expected_size)
        self.start_text()

    def start_text(self) -> None:
        """Make the next block the start of another text."""
        self._text, self._tokens = "", np.zeros(0, np.intp)

    def add(self, block: str) -> None:
        """Count the next block of the current text."""
        size = _TAIL
        while True:
            tail = self._text[-size:]
            alone, joined = self._encoder.encode([tail, tail + block])
            if size >= len(self._text) or self._in_step(alone, joined):
                break
            size *= 8
        np.add.at(self._counts, joined, 1)
        np.subtract.at(self._counts, alone, 1)
        self._text, self._tokens = tail + block, joined

    def add_whole(self, texts: Sequence[str]) -> None:
        """Count several whole texts."""
        if texts:
            np.add.at(self._counts, np.concatenate(self._encoder.encode(texts)), 1)

    def by_id(self) -> dict[int, int]:
        """Return the count of each token that occurs."""
        return {self._ids[i]: int(self._counts[i]) for i in np.flatnonzero(self._counts).tolist()}

    def _in_step(self, alone: Indexes, joined: Indexes) -> bool:
        shared = _common_start(alone[::-1], self._tokens[::-1]) + _common_start(alone, joined)
        return shared >= len(alone) + _IN_STEP


def _common_start(a: Indexes, b: Indexes) -> int:
    length = min(len(a), len(b))
    differences = np.flatnonzero(a[:length] != b[:length])
    return int(differences[0]) if len(differences) else length
