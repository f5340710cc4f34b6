"""A table from texts to small numbers that is ready as soon as its file is read.

It holds a CRC-32 of each text and not the text itself, so about one unknown text in 3,000 is
mistaken for a known one in a table of a million.
"""

import sys
from array import array
from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from zlib import crc32

from inspector.core.errors import InspectorError

VALUE_BITS = 16

_BUCKETS = 1 << 16
_FORMAT = "hash table 1"


class HashTable:
    """The file is a line of text, and then little-endian 16-bit numbers in three columns.

    The line is a heading, a tab and the format's version; a line with no tab is of version 1. The
    upper half of a hash chooses a bucket. The columns are the size of each bucket, the lower half
    of each entry's hash, and each entry's value.
    """

    def __init__(self, path: Path) -> None:
        with path.open("rb") as stream:
            self.heading, _, version = stream.readline().decode().strip().partition("\t")
            self._numbers = array("H", stream.read())
        if sys.byteorder == "big":
            self._numbers.byteswap()
        self._starts = list(accumulate(self._numbers[:_BUCKETS], initial=_BUCKETS))
        self._size = self._starts[-1] - _BUCKETS
        if version not in ("", _FORMAT) or len(self._numbers) != _BUCKETS + 2 * self._size:
            raise InspectorError(f"{path} is damaged or of another release. Reinstall Inspector.")

    def values(self, key: bytes) -> list[int]:
        """Return every value that was stored for this key, smallest first."""
        bucket, low = divmod(crc32(key), _BUCKETS)
        numbers, end = self._numbers, self._starts[bucket + 1]
        place = bisect_left(numbers, low, self._starts[bucket], end)
        found = []
        while place < end and numbers[place] == low:
            found.append(numbers[place + self._size])
            place += 1
        return found


def write_table(path: Path, heading: str, entries: Iterable[tuple[bytes, int]]) -> None:
    """Write the file of a `HashTable`. A key may come more than once."""
    hashed = sorted({(crc32(key), value) for key, value in entries})
    if any(value >> VALUE_BITS for _, value in hashed):
        raise ValueError(f"A value of {path.name} needs more than {VALUE_BITS} bits.")
    numbers = array("H", [0] * _BUCKETS)
    for code, _ in hashed:
        numbers[code // _BUCKETS] += 1
    numbers.extend(code % _BUCKETS for code, _ in hashed)
    numbers.extend(value for _, value in hashed)
    if sys.byteorder == "big":
        numbers.byteswap()
    path.write_bytes(f"{heading}\t{_FORMAT}\n".encode() + numbers.tobytes())
