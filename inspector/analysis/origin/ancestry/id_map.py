"""A map of a vocabulary's ids: where its scripts, findings and blocks lie."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypedDict

from inspector.analysis.origin.writing import writings
from inspector.core.vocabulary import Vocabulary

OTHER = "other"
_LANES = 10


class Stretch(TypedDict):
    first_id: int
    last_id: int
    tokens: int
    query: str
    scripts: dict[str, int]
    """The number of tokens in each of the map's lanes that has any."""
    findings: int
    boundaries: list[int]
    """The first id of each block that starts here."""


@dataclass(frozen=True)
class IdMap:
    """The data of a map, which can be drawn at any width."""

    vocabulary: Vocabulary
    boundaries: Sequence[int]
    """The first id of each block but the first."""
    findings: Sequence[int]
    """The ids of the likely findings, ascending."""

    @cached_property
    def lanes(self) -> list[str]:
        """The commonest scripts and kinds of token, largest first, and `other` for the rest."""
        names = [name for name, _ in Counter(writings(self.vocabulary)).most_common()]
        return names if len(names) <= _LANES else [*names[: _LANES - 1], OTHER]

    def stretches(self, number: int) -> list[Stretch]:
        """Cut the ordinary tokens into so many stretches of equal size, or fewer if it must."""
        vocabulary, lanes = self.vocabulary, set(self.lanes)
        indexes, names = vocabulary.ordinary_indexes, writings(vocabulary)
        bounds = sorted({len(indexes) * step // number for step in range(number + 1)})
        stretches: list[Stretch] = []
        for start, stop in pairwise(bounds):
            first, last = vocabulary.ids[indexes[start]], vocabulary.ids[indexes[stop - 1]]
            scripts: Counter[str] = Counter()
            for name, size in Counter(names[start:stop]).items():
                scripts[name if name in lanes else OTHER] += size
            stretches.append(
                {
                    "first_id": first,
                    "last_id": last,
                    "tokens": stop - start,
                    "query": f"id:{first}..{last}",
                    "scripts": dict(scripts.most_common()),
                    "findings": bisect_right(self.findings, last)
                    - bisect_left(self.findings, first),
                    "boundaries": [
                        boundary for boundary in self.boundaries if first <= boundary <= last
                    ],
                }
            )
        return stretches
