"""Fast substring search over all tokens, by joining their bytes into one string."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from inspector.core.vocabulary import Vocabulary, per_vocabulary


class Haystack:
    def __init__(self, items: Sequence[bytes]) -> None:
        self.joined = b"".join(items)
        self._starts = array("q", accumulate(map(len, items), initial=0))

    def holding(self, part: bytes) -> Iterator[int]:
        """The places of the items that contain `part`."""
        find, starts = self.joined.find, self._starts
        at = find(part) if part else -1
        while at >= 0:
            following = bisect_right(starts, at)
            if at + len(part) <= starts[following]:
                yield following - 1
            at = find(part, starts[following])


@per_vocabulary
def _haystack(vocabulary: Vocabulary) -> Haystack:
    return Haystack(vocabulary.data)


def indexes_holding(vocabulary: Vocabulary, part: bytes) -> Iterator[int]:
    """The indexes whose bytes contain `part`."""
    return _haystack(vocabulary).holding(part)
