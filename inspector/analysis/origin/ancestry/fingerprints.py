"""A vocabulary's fingerprint: the hashes of some 600 of its tokens, and where each stands.

A *place* counts the ordinary tokens in id order, so special tokens and gaps don't move it.
"""

import gzip
import json
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from inspector.core.utf8 import whole_characters
from inspector.core.vocabulary import Vocabulary, per_vocabulary

FINGERPRINTS = Path(__file__).parents[1] / "data" / "fingerprints.json.gz"

_STRETCHES = 512


class Fingerprint(NamedTuple):
    tokens: int
    """The number of ordinary tokens."""
    checksum: int
    """The sum of all their hashes, which is the same in any order."""
    hashes: list[int]
    places: list[int]
    ids: list[int]


def hashes_of(vocabulary: Vocabulary, indexes: Sequence[int]) -> list[int]:
    return list(map(crc32, map(vocabulary.identities.__getitem__, indexes)))


def is_short(data: bytes) -> bool:
    """Whether a token has under three characters, which makes its order poor evidence.

    Unrelated alphabets are often sorted alike.
    """
    return len(whole_characters(data)) < 3


@per_vocabulary
def fingerprint_of(vocabulary: Vocabulary) -> Fingerprint:
    """Take the token with the smallest hash from each stretch of places, a long one if possible."""
    indexes = vocabulary.ordinary_indexes
    hashes = hashes_of(vocabulary, indexes)
    places = []
    for start, end in pairwise(_stretch_bounds(len(indexes))):
        by_hash = sorted(range(start, end), key=hashes.__getitem__)
        long_ones = (place for place in by_hash if not is_short(vocabulary.data[indexes[place]]))
        places.append(next(long_ones, by_hash[0]))
    return Fingerprint(
        tokens=len(indexes),
        checksum=sum(hashes),
        hashes=[hashes[place] for place in places],
        places=places,
        ids=[vocabulary.ids[indexes[place]] for place in places],
    )


def _stretch_bounds(tokens: int) -> list[int]:
    """Divide the places into stretches, each of which gives the fingerprint one token.

    They are narrow at the start, to recognise a copy that kept only the first tokens, and at the
    end, to find where an extension begins.
    """
    bounds = [0]
    while (start := bounds[-1]) < tokens:
        width = min(tokens // _STRETCHES, max(start // 32, 16), (tokens - start) // 5)
        bounds.append(start + max(width, 1))
    return bounds


@cache
def known_fingerprints() -> dict[str, Fingerprint]:
    """The fingerprints of the catalogue by name, oldest first."""
    stored = json.loads(gzip.decompress(FINGERPRINTS.read_bytes()))
    return {name: Fingerprint(**fields) for name, fields in stored.items()}
