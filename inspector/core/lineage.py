"""Who is built from whom: the children and descendants of tokens."""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate

from inspector.core.progress import Progress, silent, tracked
from inspector.core.token import Token
from inspector.core.vocabulary import Vocabulary, per_vocabulary


@per_vocabulary
def _haystack(vocabulary: Vocabulary) -> tuple[bytes, list[int]]:
    return b"".join(vocabulary.data), [0, *accumulate(map(len, vocabulary.data))]


def rows_holding(vocabulary: Vocabulary, part: bytes) -> list[int]:
    """The rows whose bytes contain `part`."""
    haystack, starts = _haystack(vocabulary)
    rows, at = [], haystack.find(part) if part else -1
    while at >= 0:
        row = bisect_right(starts, at) - 1
        if at + len(part) <= starts[row + 1]:
            rows.append(row)
        at = haystack.find(part, starts[row + 1])
    return rows


def children(token: Token, progress: Progress = silent) -> list[Token]:
    """The tokens whose last merge takes this one."""
    vocabulary, part = token.vocabulary, token.data
    if vocabulary.merges is None:
        return []
    rows = [
        row
        for row, data in enumerate(vocabulary.data)
        if data.startswith(part) or data.endswith(part)
    ]
    candidates = map(vocabulary.at, tracked(rows, "Finding children", progress, every=256))
    return [child for child in candidates if token.id in (child.parent_ids or ())]


@per_vocabulary
def built_from_fragments(vocabulary: Vocabulary) -> dict[int, list[int]]:
    """For each fragment's id, the ids of the text tokens that descend from it."""
    if vocabulary.merges is None:
        return {}
    fragments = {vocabulary.ids[row] for row in vocabulary.fragment_rows}
    beneath: dict[int, frozenset[int]] = {}
    builds: defaultdict[int, list[int]] = defaultdict(list)
    rows = (row for row in vocabulary.ordinary_rows if not vocabulary.data[row].isascii())
    for row in sorted(rows, key=lambda row: len(vocabulary.data[row])):  # parents come first
        token = vocabulary.at(row)
        parents = token.parent_ids or ()
        found = frozenset(fragments.intersection(parents)).union(
            *(beneath.get(p, ()) for p in parents)
        )
        beneath[token.id] = found
        for fragment in found if token.id not in fragments else ():
            builds[fragment].append(token.id)
    return {fragment: sorted(ids) for fragment, ids in builds.items()}
