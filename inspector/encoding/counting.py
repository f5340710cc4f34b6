"""Counts the tokens of a text of any size, a block at a time."""

from collections.abc import Sequence

import numpy as np

from inspector.core.vocabulary import Vocabulary
from inspector.encoding.encoders import encoder_for
from inspector.encoding.fast import BatchEncoder
from inspector.encoding.long_text import overlap

_MOST_HELD = 1 << 22
"""The characters that are gathered for an encoder that needs the whole text.

A longer text is counted in stretches of this size, so a tie between splits may differ.
"""


class TokenCounter:
    def __init__(self, vocabulary: Vocabulary, expected_size: int = 0) -> None:
        self._counts = np.zeros(len(vocabulary), np.int64)
        """How often the token at each index occurs."""
        self._ids = vocabulary.ids
        self.encoder = BatchEncoder(vocabulary, expected_size)
        self._most_held = _MOST_HELD if encoder_for(vocabulary).needs_whole_text else 0
        self._held = ""
        self.start_text()

    def start_text(self) -> None:
        """Make the next block the start of another text."""
        self._count_held()
        self._text, self._tokens = "", np.zeros(0, np.intp)

    def add(self, block: str) -> None:
        """Count the next block of the current text."""
        self._held += block
        if len(self._held) > self._most_held:
            self._count_held()

    def add_whole(self, texts: Sequence[str]) -> None:
        """Count several whole texts."""
        if texts:
            np.add.at(self._counts, np.concatenate(self.encoder.encode(texts)), 1)

    def by_id(self) -> dict[int, int]:
        """Return the count of each token that occurs."""
        self._count_held()
        return {self._ids[i]: int(self._counts[i]) for i in np.flatnonzero(self._counts).tolist()}

    def _count_held(self) -> None:
        block, self._held = self._held, ""
        if block:
            tail, alone, joined, _ = overlap(self.encoder.encode, self._text, self._tokens, block)
            np.add.at(self._counts, joined, 1)
            np.subtract.at(self._counts, alone, 1)
            self._text, self._tokens = tail + block, joined
