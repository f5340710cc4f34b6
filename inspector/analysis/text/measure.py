"""Measures one text: its size, its words, and its tokens in each vocabulary."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise

from inspector.core.progress import Progress, Task
from inspector.core.scripts import script_of
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.counting import TokenCounter
from inspector.encoding.dropped import Dropped, dropped
from inspector.encoding.encoders import encoder_for
from inspector.encoding.fast import may_drop_text
from inspector.encoding.words import UNSPACED

_ASCII = bytes(range(128))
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

    def measure(self, block: str, before: str) -> None:
        """`before` is the document's previous block."""
        data = block.encode()
        continues_word = before[-1:].strip() and block[0].strip()
        self.words += len(block.split()) - (1 if continues_word else 0)
        self.sample += block[: _SAMPLE - len(self.sample)]
        self.chars += len(block)
        self.size += len(data)
        self.beyond_ascii += len(data.translate(None, _ASCII))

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


def count_tokens(
    vocabularies: Sequence[Vocabulary], text: Text, size: int, progress: Progress
) -> list[Count]:
    """Return a count for each vocabulary, and then that of the baseline."""
    counters = [TokenCounter(vocabulary, size) for vocabulary in vocabularies]
    lost: dict[Vocabulary, Dropped] = {v: Counter() for v in vocabularies if may_drop_text(v)}
    for blocks in text.documents:
        for counter in counters:
            counter.start_text()
        for before, block in pairwise(chain([""], filter(None, blocks))):
            text.measure(block, before)
            for counter in counters:
                counter.add(block)
            for vocabulary, so_far in lost.items():
                so_far.update(dropped(vocabulary, block))
            progress(Task(f"Counting {text.source}", in_bytes=True), text.size, None)
    counts = []
    for vocabulary, counter in zip(vocabularies, counters, strict=True):
        seen = counter.by_id()
        fragments = sum(n for i, n in seen.items() if vocabulary[i].kind == "fragment")
        unknown = sum(n for i, n in seen.items() if i == encoder_for(vocabulary).unknown)
        counts.append(
            Count(sum(seen.values()), fragments, unknown, lost.get(vocabulary, Counter()))
        )
    return [*counts, Count(text.size, text.beyond_ascii)]
