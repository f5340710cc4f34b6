"""Byte-pair encoding of all of a vocabulary's tokens at once, in arrays.

However a token comes about inside a longer text, its last merge is the one that it has alone. So
tokens are taken from the shortest up, and each needs only the last merges of the shorter ones.
This is six times as fast as `bpe.merge` on each token, which is its oracle.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]

LONGEST = 32
"""Tokens of more symbols are too few for arrays to pay."""


def parents_of_all(words: Sequence[str]) -> tuple[list[int], list[int]]:
    """Return the places of each word's left parent and of its right one, or -1 if not found.

    Two symbols merge if together they are a word, and an earlier word goes first. The parents are
    the two words that the earlier ones make of it. In ["a", "b", "ab", "aba"] the last has the
    parents 2 and 0. No word may come twice, except "".
    """
    sizes = np.fromiter(map(len, words), np.int64, len(words))
    starts = np.cumsum(sizes) - sizes
    characters = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
    # A symbol is a word's place. A character that is no word gets a number past those.
    symbol_of = np.arange(int(characters.max(initial=0)) + 1) + len(words)
    symbol_of[characters[starts[sizes == 1]]] = np.flatnonzero(sizes == 1)
    parents, pairs = np.full((len(words), 2), -1), _Pairs(len(words))
    for size in range(2, min(sizes.max(initial=0), LONGEST) + 1):
        places = np.flatnonzero(sizes == size)
        rows = symbol_of[characters[starts[places, None] + np.arange(size)]]
        kept, rows, latest = _merge_to_two(rows, pairs)
        places = places[kept]
        pairs.add(rows[:, 0], rows[:, 1], places)
        found = (latest < places) & (rows < len(words)).all(axis=1)
        parents[places[found]] = rows[found]
    return parents[:, 0].tolist(), parents[:, 1].tolist()


class _Pairs:
    """A hash table from two symbols to the word that they make, with linear probing."""

    def __init__(self, words: int) -> None:
        self.none = words
        """What two symbols make if they don't merge. It comes after every word."""
        self._bits = (4 * words).bit_length()
        self._slots = np.full(2**self._bits + words, self.none, np.int32)
        self._keys = np.full(words + 1, -1)

    def add(self, lefts: Numbers, rights: Numbers, places: Numbers) -> None:
        self._keys[places], slots = self._keys_and_slots(lefts, rights)
        while len(places):
            free = self._slots[slots] == self.none
            self._slots[slots[free]] = places[free]
            waiting = self._slots[slots] != places
            places, slots = places[waiting], slots[waiting] + 1

    def merged(self, lefts: Numbers, rights: Numbers) -> Numbers:
        keys, slots = self._keys_and_slots(lefts.ravel(), rights.ravel())
        found = self._slots[slots]
        wrong = np.flatnonzero((found != self.none) & (self._keys[found] != keys))
        while len(wrong):
            slots[wrong] += 1
            found[wrong] = others = self._slots[slots[wrong]]
            wrong = wrong[(others != self.none) & (self._keys[others] != keys[wrong])]
        return found.reshape(lefts.shape)

    def _keys_and_slots(self, lefts: Numbers, rights: Numbers) -> tuple[Numbers, Numbers]:
        keys = lefts << 32 | rights
        mixed = keys * 0x4F1BBCDCBFA53E0B  # odd, and near 2⁶³ divided by the golden ratio
        return keys, mixed >> (64 - self._bits) & (2**self._bits - 1)


def _merge_to_two(rows: Numbers, pairs: _Pairs) -> tuple[Numbers, Numbers, Numbers]:
    """Merge each row of symbols until two are left.

    Return the numbers of the rows that get so far, their two symbols, and the latest word that
    each made on its way.
    """
    kept, latest = np.arange(len(rows)), np.full(len(rows), -1)
    options = pairs.merged(rows[:, :-1], rows[:, 1:])
    for joints in range(rows.shape[1] - 2, 0, -1):
        at = options.argmin(axis=1)
        best = options[np.arange(len(rows)), at]
        if not (alive := best != pairs.none).all():
            columns = (kept, latest, rows, options, at, best)
            kept, latest, rows, options, at, best = (column[alive] for column in columns)
        latest = np.maximum(latest, best)
        before = np.arange(joints + 1) < at[:, None]
        rows = np.where(before, rows[:, :-1], rows[:, 1:])
        rows[np.arange(len(rows)), at] = best
        options = np.where(before[:, :-1], options[:, :-1], options[:, 1:])
        for joint in (at - 1, at):  # on each side of the new symbol
            inside = np.flatnonzero((joint >= 0) & (joint < joints))
            left = joint[inside]
            options[inside, left] = pairs.merged(rows[inside, left], rows[inside, left + 1])
    return kept, rows, latest
