"""Byte-pair training as the textbook has it. It is the oracle of `learn_fast`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Literal, NamedTuple

Word = tuple[bytes, ...]
Pair = tuple[bytes, bytes]
Ties = Literal["smallest", "first"]

RUNNERS_UP = 2


class Learned(NamedTuple):
    pair: Pair
    occurrences: int
    runners_up: list[tuple[Pair, int]]
    symbols: int
    """How many symbols the corpus has after this merge."""


def count_pairs(words: Mapping[Word, int]) -> Counter[Pair]:
    """{(a, b, a, b): 1} has a+b twice and b+a once. Pairs are in the order first seen."""
    pairs: Counter[Pair] = Counter()
    for word, count in words.items():
        for pair in pairwise(word):
            pairs[pair] += count
    return pairs


def best_pair(pairs: Mapping[Pair, int], ties: Ties = "smallest") -> Pair:
    """The commonest pair; of equally common ones the smallest, or the first seen."""
    return max(sorted(pairs) if ties == "smallest" else pairs, key=pairs.__getitem__)


def merge_word(word: Word, pair: Pair) -> Word:
    """Left to right, without overlap: a+a turns (a, a, a) into (aa, a)."""
    merged, at = [], 0
    while at < len(word):
        if word[at : at + 2] == pair:
            merged.append(pair[0] + pair[1])
            at += 2
        else:
            merged.append(word[at])
            at += 1
    return tuple(merged)


def learn_bpe(words: Mapping[Word, int], ties: Ties = "smallest") -> Iterator[Learned]:
    """Merge the best pair, again and again, until no pair is left."""
    while pairs := count_pairs(words):
        best: list[tuple[Pair, int]] = []
        while pairs and len(best) <= RUNNERS_UP:
            pair = best_pair(pairs, ties)
            best.append((pair, pairs.pop(pair)))
        (winner, occurrences), *runners_up = best
        words = {merge_word(word, winner): count for word, count in words.items()}
        symbols = sum(len(word) * count for word, count in words.items())
        yield Learned(winner, occurrences, runners_up, symbols)
