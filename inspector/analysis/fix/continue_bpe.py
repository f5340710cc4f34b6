"""Continuing BPE from where a vocabulary's own training stopped (Purason et al., 2025).

The text is encoded as it is today. Then the commonest pair of tokens is merged, again and again,
and each new merge comes after all of the old ones.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from inspector.analysis.fix.guard import Guard
from inspector.core.progress import Progress, tracked
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.encoders import encoder_for
from inspector.encoding.learn import Pair, Word
from inspector.encoding.learn_fast import learn_fast
from inspector.encoding.split import split

_WORDS_AT_ONCE = 2000


class Candidate(NamedTuple):
    data: bytes
    parents: Pair | None
    """None for a character that the vocabulary lacks."""
    pieces: tuple[int, ...]
    """The ids of the old tokens that it stands for."""
    occurrences: int
    saving: int
    """How many fewer tokens the text takes with it."""


class EncodedWords:
    """Counted words as today's tokens. No word reaches across a pre-token, or across a space."""

    def __init__(self, vocabulary: Vocabulary, words: Mapping[str, int], progress: Progress):
        self.counts: Counter[Word] = Counter()
        self.pieces: dict[bytes, tuple[int, ...]] = {}
        """The ids of each symbol. A missing character has its byte pieces, or the unknown token."""
        self.missing: Counter[bytes] = Counter()
        self._vocabulary, self._unknown = vocabulary, encoder_for(vocabulary).unknown
        self._byte_pieces = {vocabulary[i].data[0]: i for i in vocabulary.byte_pieces}
        left_out = {*vocabulary.reserved, *vocabulary.byte_pieces}
        tokens = zip(vocabulary.ids, vocabulary.data, strict=True)
        self._symbols = {token_id: data for token_id, data in tokens if token_id not in left_out}
        self.pieces |= {data: (token_id,) for token_id, data in self._symbols.items()}
        for text, count in tracked(_batches(words), "Encoding the words", progress, every=1):
            for word in filter(None, self._words_of(text, count)):
                self.counts[tuple(word)] += count

    def _words_of(self, text: str, count: int) -> Iterator[list[bytes]]:
        encoded = split(self._vocabulary, text)
        cuts, last_end = set(encoded.cuts), 0
        word: list[bytes] = []
        for token_id, start, end in encoded.pieces:
            symbol = self._symbols.get(token_id)
            if start in cuts or start != last_end or encoded.seen[start : start + 1].isspace():
                yield word
                word = []
            if symbol is not None and len(symbol) == end - start:
                word.append(symbol)
            elif token_id == self._unknown or token_id in self._vocabulary.byte_pieces:
                word += self._missing_characters(encoded.seen, start, end, count)
            else:  # an added token, or one that lost a byte
                continue
            last_end = end
        yield word

    def _missing_characters(self, seen: bytes, start: int, end: int, count: int) -> list[bytes]:
        """Return the characters that start in a stretch of the text."""
        stretch = seen[start : end + 3].decode("utf-8", "surrogateescape")
        characters = []
        for char in stretch:
            data = char.encode("utf-8", "surrogateescape")
            if start < end and char.encode("utf-8", "ignore"):
                characters.append(data)
                self.missing[data] += count
                self.pieces.setdefault(data, self._spelled(data))
            start += len(data)
        return characters

    def _spelled(self, character: bytes) -> tuple[int, ...]:
        if self._unknown is None or self._byte_pieces.keys() >= set(character):
            return tuple(self._byte_pieces[byte] for byte in character)
        return (self._unknown,)


def _batches(words: Mapping[str, int]) -> list[tuple[str, int]]:
    """Join words of the same count into texts, since a library is slow on one word at a time.

    Each starts with a line end, or the space that some tokenizers put first would be doubled.
    """
    by_count = defaultdict(list)
    for word, count in words.items():
        by_count[count].append(word if word.startswith(" ") else f"\n{word}")
    return [
        ("\n" + "".join(alike[start : start + _WORDS_AT_ONCE]), count)
        for count, alike in by_count.items()
        for start in range(0, len(alike), _WORDS_AT_ONCE)
    ]


def candidates(words: EncodedWords, guard: Guard, least: int) -> Iterator[Candidate]:
    """Yield the tokens that occur at least `least` times, those that save the most first.

    A missing character saves at least as much as any pair that holds it, so it comes before them.
    """
    characters = [
        Candidate(data, None, words.pieces[data], n, n * max(len(words.pieces[data]) - 1, 1))
        for data, n in words.missing.items()
        if n >= least and guard.allows_token(data)
    ]
    characters.sort(key=_most_saving)
    return heapq.merge(characters, _merges(words, guard, least), key=_most_saving)


def _most_saving(candidate: Candidate) -> int:
    return -candidate.saving


def _merges(words: EncodedWords, guard: Guard, least: int) -> Iterator[Candidate]:
    pieces = dict(words.pieces)
    with_pairs = {word: count for word, count in words.counts.items() if len(word) > 1}
    for (left, right), occurrences, *_ in learn_fast(with_pairs, allowed=guard.allows):
        if occurrences < least:
            return
        data = left + right
        guard.taken.add(data)
        pieces[data] = pieces[left] + pieces[right]
        yield Candidate(data, (left, right), pieces[data], occurrences, occurrences)
