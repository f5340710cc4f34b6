"""Find the places where the kind of token changes abruptly.

One run of training mixes its scripts and lengths evenly. A block that was appended does not
continue that mix.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inspector.analysis.origin.writing import writings
from inspector.core.vocabulary import Vocabulary, per_vocabulary

_WINDOW = 500
_FIRST_PLACE = 1500
"""So far into a block, training itself still moves quickly from bytes to words."""
_LEAST_BITS = 0.1
_WRITINGS = 16
"""Rarer writings share one class."""
_STEP = 25


@per_vocabulary
def boundaries(vocabulary: Vocabulary) -> dict[int, float]:
    """The places, among the ordinary tokens, where a new block starts, and each one's strength.

    The strength is the Jensen-Shannon divergence between the tokens on either side, in bits.
    """
    classes = _classes(vocabulary)
    places = np.arange(_FIRST_PLACE, len(classes) - _WINDOW + 1, _STEP)
    if not len(places):
        return {}
    strengths = _divergences(classes, places)
    found: dict[int, float] = {}
    while (strength := float(strengths.max())) > _LEAST_BITS:
        peak = int(places[strengths.argmax()])
        place = _sharpest_split(classes, peak, list(found))
        restarting = any(0 < place - earlier < _FIRST_PLACE for earlier in found)
        is_clear = strength > 2 * _LEAST_BITS or not restarting
        if is_clear and not _is_among_ties(vocabulary, place):
            found[place] = strength
        strengths[(abs(places - peak) < _WINDOW) | (abs(places - place) < _WINDOW)] = 0
    return dict(sorted(found.items()))


def boundary_after(vocabulary: Vocabulary, place: int) -> int:
    """The first boundary shortly after a place, or else the place itself."""
    return next(
        (boundary for boundary in boundaries(vocabulary) if 0 <= boundary - place < _WINDOW), place
    )


def _is_among_ties(vocabulary: Vocabulary, place: int) -> bool:
    """Whether sorted words stand on both sides.

    On a small corpus hundreds of merges have the same count. A trainer sorts those, by their bytes
    or by their parents' ids, which puts each script or length in a run of its own.
    """
    indexes = vocabulary.ordinary_indexes
    spans = indexes[max(place - _WINDOW, 0) : place], indexes[place : place + _WINDOW]
    sides = [list(map(vocabulary.at, span)) for span in spans]
    if any(sum(len(token.text or "") == 1 for token in side) > 0.7 * len(side) for side in sides):
        return False
    by_bytes = ([token.data for token in side] for side in sides)
    by_parents = ([token.parent_ids or () for token in side] for side in sides)
    return all(map(_is_mostly_rising, by_bytes)) or all(map(_is_mostly_rising, by_parents))


def _is_mostly_rising(keys: Sequence[Any]) -> bool:
    return sum(bool(a < b) for a, b in pairwise(keys)) >= 0.7 * len(keys)


def _classes(vocabulary: Vocabulary) -> NDArray[np.int64]:
    """A number for each ordinary token's writing and length: 1, 2 to 4, or more characters."""
    names = writings(vocabulary)
    numbers = {name: n for n, (name, _) in enumerate(Counter(names).most_common(_WRITINGS))}
    texts = vocabulary.texts
    lengths = [len(texts[index] or "?") for index in vocabulary.ordinary_indexes]
    by_writing = np.array([numbers.get(name, _WRITINGS) for name in names], dtype=np.int64)
    return by_writing * 3 + np.digitize(lengths, [2, 5])


def _divergences(classes: NDArray[np.int64], places: NDArray[np.int64]) -> NDArray[np.float64]:
    steps, width = len(classes) // _STEP + 2, int(classes.max()) + 1
    cells = (np.arange(len(classes)) // _STEP + 1) * width + classes
    totals = np.bincount(cells, minlength=steps * width).reshape(steps, width).cumsum(0, float)
    at, reach = places // _STEP, _WINDOW // _STEP
    before, after = totals[at] - totals[at - reach], totals[at + reach] - totals[at]
    return (_bits(before + after) - _bits(before) - _bits(after)) / (2 * _WINDOW)


def _sharpest_split(classes: NDArray[np.int64], peak: int, others: list[int]) -> int:
    """The split near a peak that leaves the least entropy, without crossing another boundary."""
    start = max([peak - _WINDOW // 2, *(place for place in others if place < peak)])
    is_last = peak + _WINDOW + _STEP > len(classes)  # then the block may be a short one
    reach = _WINDOW if is_last else _WINDOW // 2
    stop = min([peak + reach, *(place for place in others if place > peak)])
    totals = np.eye(classes.max() + 1)[classes[start:stop]].cumsum(axis=0)
    before = totals[:-1]
    return start + 1 + int((_bits(before) + _bits(totals[-1] - before)).argmin())


def _bits(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each row of counts, its entropy times its sum."""
    shares = np.maximum(counts, 1) / counts.sum(axis=1, keepdims=True)
    bits: NDArray[np.float64] = -(counts * np.log2(shares)).sum(axis=1)
    return bits
