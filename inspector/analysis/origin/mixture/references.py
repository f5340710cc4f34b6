"""The texts that a vocabulary is compared with, each as its words and their frequencies."""

import gzip
import json
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inspector.analysis.origin.mixture.samples import Counted

WORD_COUNTS = Path(__file__).parents[1] / "data" / "words.json.gz"
CODE_COUNTS = Path(__file__).parents[1] / "data" / "code.json.gz"

CODE = "code"
END = "\0"
"""What follows each word of a reference."""

Floats = NDArray[np.float64]

_UNSPACED = ("ja", "th", "zh")
_CAPITALISED = 0.12
"""The share of words that start with a capital letter."""
_CAPITALISED_WORDS = 2000
"""Rarer words are too rare with a capital to become tokens."""
_SAMPLE_WORDS = 100_000
_BYTES_PER_WORD_BYTE = 1.08
"""Prose also has digits, punctuation and line ends."""


class Reference(NamedTuple):
    category: str
    words: str
    """Each word with the space before it, if it has one, and with `END` after it."""
    weights: Floats
    """How often each word occurs in a byte of such text."""


@cache
def shipped() -> list[Reference]:
    """A reference for each language, for some other spellings of one, and one for all code."""
    lists = json.loads(gzip.decompress(WORD_COUNTS.read_bytes()))["languages"]
    return [*(_language(name.partition("-")[0], lists[name]) for name in lists), _code()]


def from_sample(category: str, counted: Counted) -> Reference:
    words, counts = zip(*counted.words.most_common(_SAMPLE_WORDS), strict=True)
    return Reference(category, END.join(words) + END, np.array(counts) / counted.size)


def _code() -> Reference:
    """Equal parts of each programming language. Fitted one by one, they would absorb prose."""
    languages = json.loads(gzip.decompress(CODE_COUNTS.read_bytes()))["languages"].values()
    weights: defaultdict[str, float] = defaultdict(float)
    for language in languages:
        size = language["bytes"] * len(languages)
        for word, count in language["words"].items():
            weights[word] += count / size
    return Reference(CODE, END.join(weights) + END, np.array(list(weights.values())))


def _language(code: str, groups: Mapping[str, str]) -> Reference:
    """Each group holds the words whose share of running text is 10^(-key/100)."""
    listed = " ".join(groups.values())
    words = listed.split(" ")
    sizes = [group.count(" ") + 1 for group in groups.values()]
    shares = np.repeat([10 ** (-int(centibels) / 100) for centibels in groups], sizes)
    space = "" if code in _UNSPACED else " "
    lengths = np.array(list(map(len, listed.encode().split(b" ")))) + len(space)
    size = shares @ lengths
    weights = shares * shares.sum() / (_BYTES_PER_WORD_BYTE * size)
    # The rarer half of the list stands in for the words that it lacks, as it has their syllables.
    tail = np.zeros(len(words))
    tail[len(words) // 2 :] = 1
    tail *= (1 - shares.sum()) / (_BYTES_PER_WORD_BYTE * (tail @ lengths))
    if words[0] != words[0].upper():
        capitals = weights[:_CAPITALISED_WORDS] * _CAPITALISED
        weights[:_CAPITALISED_WORDS] -= capitals
        weights = np.concatenate([weights, capitals])
        words += map(str.capitalize, words[:_CAPITALISED_WORDS])
    weights[: len(tail)] += tail
    return Reference(code, space + (END + space).join(words) + END, weights)
