"""Cuts documents into passages with their words, and scores one vocabulary on them."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

from inspector.core.display import MASK
from inspector.core.errors import InspectorError
from inspector.core.utf8 import is_continuation_byte, loose
from inspector.core.vocabulary import Vocabulary
from inspector.corpus.documents import DOCUMENT_LIMIT
from inspector.encoding.boundaries import Alignment, WordRole, align
from inspector.encoding.dropped import Dropped, dropped
from inspector.encoding.encoders import encoder_for
from inspector.encoding.split import Split, split
from inspector.encoding.words import own_segmentation, segment

_LONGEST_PASSAGE = 20_000
_LAST_PAUSE = regex.compile(r"(?r)(?<=[。！？；，])|(?= )")
_NEIGHBOURS = 2
"""The words that an example shows on each side of those that the token touches."""
_MARGIN = 120
"""The bytes on each side of an example's token that the mask looks at."""


class Passage(NamedTuple):
    text: str
    words: list[str]
    segmenter: str


def passages(blocks: Iterable[str]) -> Iterator[Passage]:
    for line in _lines(blocks):
        found = segment(line)
        yield Passage(line, found.words, found.segmenter)


def own_passages(documents: Iterable[Iterable[str]], segmented: Iterable[str]) -> Iterator[Passage]:
    """The user's words may be set in other lines than the text."""
    lines = _within_limit(line for blocks in documents for line in _lines(blocks))
    found = own_segmentation(" ".join(lines), "".join(_within_limit(segmented)))
    ends, start = list(accumulate(map(len, found.words))), 0
    for line in lines:
        plain = "".join(line.split())
        inner = ends[bisect_right(ends, start) : bisect_left(ends, start + len(plain))]
        cuts = [0, *(end - start for end in inner), len(plain)]
        yield Passage(line, [plain[a:b] for a, b in pairwise(cuts)], found.segmenter)
        start += len(plain)


def _within_limit(texts: Iterable[str]) -> list[str]:
    kept, size = [], 0
    for text in texts:
        kept.append(text)
        if (size := size + len(text.encode())) > DOCUMENT_LIMIT:
            raise InspectorError(
                f"With --segmented, the limit is {DOCUMENT_LIMIT // 10**6} MB. Give less text."
            )
    return kept


def _lines(blocks: Iterable[str]) -> Iterator[str]:
    """Yield each line that is not empty. A very long one is cut at a space or a comma."""
    rest = ""
    for block in blocks:
        *lines, rest = (rest + block).split("\n")
        for line in lines:
            yield from filter(str.strip, _parts(line))
        *parts, rest = _parts(rest)
        yield from filter(str.strip, parts)
    if rest.strip():
        yield rest


def _parts(line: str) -> Iterator[str]:
    start = 0
    while len(line) - start > _LONGEST_PASSAGE:
        limit = start + _LONGEST_PASSAGE
        pause = _LAST_PAUSE.search(line, start + 1, limit)
        end = pause.start() if pause else limit
        yield line[start:end]
        start = end
    yield line[start:]


class _Example(NamedTuple):
    shown: str
    surroundings: str
    """The text around it as it is written, in which the mask can find its words."""


class WordScore:
    """The counts of one vocabulary. The start and end of a line are nobody's boundaries."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.words = self.word_bounds = self.token_bounds = self.shared_bounds = 0
        self.unknown = self.unaligned = 0
        self.roles: Counter[WordRole] = Counter()
        self.straddlers: Counter[int] = Counter()
        self.dropped: Dropped = Counter()
        self._segmenters: Counter[str] = Counter()
        self._examples: dict[int, _Example] = {}

    @property
    def segmenter(self) -> str:
        """Each that cut a line, the most used first."""
        return "; ".join(name for name, _ in self._segmenters.most_common())

    def add(self, passage: Passage) -> None:
        tokens = split(self.vocabulary, passage.text)
        self.dropped.update(dropped(self.vocabulary, passage.text, tokens.ids))
        self._segmenters[passage.segmenter] += len(passage.text)
        alignment = align(tokens, passage.words, punctuation=False)
        if not alignment.is_sound:
            self.unaligned += 1
            return
        edges = {0, alignment.length}
        word_bounds = alignment.at_word_bound - edges
        token_bounds = {place for span in alignment.token_spans for place in span} - edges
        self.words += len(alignment.word_bounds) - 1
        self.word_bounds += len(word_bounds)
        self.token_bounds += len(token_bounds)
        self.shared_bounds += len(word_bounds & token_bounds)
        if (unknown := encoder_for(self.vocabulary).unknown) is not None:
            self.unknown += tokens.ids.count(unknown)
        roles = alignment.roles()
        self.roles.update(filter(None, roles))
        for number, token_id in enumerate(tokens.ids):
            if roles[number] == "straddles":
                self.straddlers[token_id] += 1
                if token_id not in self._examples:
                    self._examples[token_id] = _example(tokens, alignment, number)

    def example(self, token_id: int) -> str:
        """Spaces and brackets would break up an explicit word, so it is hidden whole or not."""
        shown, surroundings = self._examples[token_id]
        view = self.vocabulary
        is_explicit = view[token_id].masked or view.hide(surroundings) != surroundings
        return MASK if is_explicit else shown


def _example(tokens: Split, alignment: Alignment, number: int) -> _Example:
    """Return the token among its words, as in `和 超自然 [的 事]物`."""
    bounds, data = alignment.word_bounds, alignment.counted
    start, end = alignment.token_spans[number]
    first = max(bisect_right(bounds, start) - 1 - _NEIGHBOURS, 0)
    shown = bounds[first : bisect_left(bounds, end) + 1 + _NEIGHBOURS]
    while _is_inside_character(data, start):
        start -= 1
    while _is_inside_character(data, end):
        end += 1
    text = ""
    for a, b in pairwise(sorted({*shown, start, end})):
        text += " " if a in shown else ""
        text += "[" if a == start else ""
        text += loose(data[a:b])
        text += "]" if b == end else ""
    piece = tokens.pieces[number]
    around = tokens.seen[max(piece.start - _MARGIN, 0) : piece.end + _MARGIN]
    return _Example(text.strip(), f"{loose(around)} {loose(data[shown[0] : shown[-1]])}")


def _is_inside_character(data: bytes, place: int) -> bool:
    return place < len(data) and is_continuation_byte(data[place])
