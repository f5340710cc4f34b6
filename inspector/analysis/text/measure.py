"""Measures one text: its size, its words, and its tokens in each vocabulary."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from inspector.analysis.text.cheapest import Cost, cost_of
from inspector.core.progress import Progress, Task
from inspector.core.scripts import script_of
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.counting import TokenCounter
from inspector.encoding.dropped import Dropped, dropped
from inspector.encoding.encoders import encoder_for
from inspector.encoding.fast_conditions import may_drop_text
from inspector.encoding.words import UNSPACED

_WIDE_SPACES = "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)
_INK = bytes(0 if byte < 128 and chr(byte).isspace() else 1 for byte in range(256))
_BATCH = 1 << 19
_SAMPLE = 5000
"""The characters at the start of a text that tell whether it writes spaces."""


@dataclass
class Text:
    """A text to count, and its size so far. A word is what white space sets apart."""

    source: str
    documents: Iterable[Iterable[str]]
    """Each document in blocks."""
    language: str | None = None
    expected_size: int = 0
    chars: int = 0
    size: int = 0
    words: int = 0
    beyond_ascii: int = 0
    sample: str = ""

    def measure(self, block: str) -> None:
        data = np.frombuffer(block.encode(), np.uint8)
        self.sample += block[: _SAMPLE - len(self.sample)]
        self.chars += len(block)
        self.size += len(data)
        self.beyond_ascii += int(np.count_nonzero(data >= 128))

    @property
    def unspaced(self) -> bool:
        letters = [char for char in self.sample if char.isalpha()]
        return 3 * sum(script_of(char) in UNSPACED for char in letters) > len(letters)


@dataclass(frozen=True)
class Count:
    tokens: int
    fragments: int
    unknown: int = 0
    dropped: Dropped = field(default_factory=Counter)
    notes: Sequence[str] = ()
    """How it was encoded."""

    @property
    def cost(self) -> Cost:
        return cost_of(self.tokens, self.unknown, self.dropped.total())


def count_tokens(
    vocabularies: Sequence[Vocabulary], text: Text, size: int, progress: Progress
) -> list[Count]:
    """Return a count for each vocabulary, and then that of the baseline.

    `size` is that of all the texts, by which the encoder is chosen.
    """
    counters = [TokenCounter(vocabulary, size) for vocabulary in vocabularies]
    lost: dict[Vocabulary, Dropped] = {vocabulary: Counter() for vocabulary in vocabularies}
    for batch in _batches(text.documents):
        text.measure("".join(batch.texts))
        text.words += _count_words(" ".join(batch.texts)) - (1 if batch.continues_word else 0)
        for counter in counters:
            if batch.block is None:
                counter.add_whole(batch.texts)
                continue
            if batch.block == 0:
                counter.start_text()
            counter.add(batch.texts[0])
        for vocabulary in filter(may_drop_text, lost):
            for part in batch.texts:
                lost[vocabulary].update(dropped(vocabulary, part))
        progress(Task(f"Counting {text.source}", in_bytes=True), text.size, None)
    counts = [_count(v, c, lost[v]) for v, c in zip(vocabularies, counters, strict=True)]
    return [*counts, Count(text.size, text.beyond_ascii)]


def _count(vocabulary: Vocabulary, counter: TokenCounter, lost: Dropped) -> Count:
    seen = counter.by_id()
    fragments = sum(seen.get(vocabulary.ids[index], 0) for index in vocabulary.fragment_indexes)
    unknown = encoder_for(vocabulary).unknown
    unknowns = 0 if unknown is None else seen.get(unknown, 0)
    return Count(sum(seen.values()), fragments, unknowns, lost, counter.encoder.notes)


class _Batch(NamedTuple):
    """Several whole documents, or one block of a long one."""

    texts: list[str]
    block: int | None = None
    """The block's number in its document."""
    continues_word: bool = False


def _batches(documents: Iterable[Iterable[str]]) -> Iterator[_Batch]:
    whole: list[str] = []
    size = 0
    for document in documents:
        blocks = filter(None, document)
        first_two = list(islice(blocks, 2))
        if len(first_two) == 1:
            whole += first_two
            size += len(first_two[0])
        else:
            for number, (before, block) in enumerate(pairwise(chain([" "], first_two, blocks))):
                yield _Batch([block], number, not (before[-1].isspace() or block[0].isspace()))
        if size >= _BATCH:
            yield _Batch(whole)
            whole, size = [], 0
    yield _Batch(whole)


def _count_words(text: str) -> int:
    """Return `len(text.split())`. Making the words would take a quarter of the command's time."""
    for space in _WIDE_SPACES:
        text = text.replace(space, " ")
    inked = np.frombuffer(f" {text}".encode().translate(_INK), np.uint8)
    return int(np.count_nonzero(inked[1:] > inked[:-1]))
