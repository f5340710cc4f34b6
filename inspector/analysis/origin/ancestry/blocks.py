"""Cut a vocabulary into blocks of ids: what was trained, its alphabet, and what was appended."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile
from typing import Literal, TypedDict

from inspector.analysis.origin.ancestry.relations import Relation
from inspector.analysis.origin.writing import commonest, writings
from inspector.core.spelling import UNUSED_SLOT
from inspector.core.vocabulary import Vocabulary

BlockKind = Literal["trained", "appended", "alphabet"]

_SHORT_ALPHABET = range(20, 500)
_SAME_PLACE = 50
"""A boundary this close to the end of an ancestor's tokens marks the same place."""


class BlockRow(TypedDict):
    vocab: str
    first_id: int
    last_id: int
    tokens: int
    kind: BlockKind
    about: str
    query: str
    inherited_from: str | None


def find_blocks(vocabulary: Vocabulary, relations: Sequence[Relation]) -> list[BlockRow]:
    """Cut at each boundary, and where a relative's tokens end. `relations` come oldest first."""
    ids = [vocabulary.ids[index] for index in vocabulary.ordinary_indexes]
    sources = [r for r in relations if r.kinship in ("ancestor", "related") and r.last_id]
    starts, ends = _cuts(vocabulary, sources)
    first_end = min(ends, default=len(ids))
    spans: list[tuple[range, BlockKind]] = []
    for start, stop in pairwise(sorted({0, *starts, *ends, len(ids)})):
        places, earlier = range(start, stop), [kind for _, kind in spans]
        kind = "appended" if start >= first_end else _kind(vocabulary, places, earlier)
        if kind == "alphabet" and earlier[-1:] == ["alphabet"]:
            places = range(spans.pop()[0].start, stop)
        spans.append((places, kind))
    return [
        {
            "vocab": vocabulary.name,
            "first_id": ids[places[0]],
            "last_id": ids[places[-1]],
            "tokens": len(places),
            "kind": kind,
            "about": _about(vocabulary, places),
            "query": f"id:{ids[places[0]]}..{ids[places[-1]]}",
            "inherited_from": _source_of(ids[places[len(places) // 2]], sources),
        }
        for places, kind in spans
    ]


def _cuts(vocabulary: Vocabulary, sources: Sequence[Relation]) -> tuple[set[int], set[int]]:
    """The places of the boundaries, and those where a relative's tokens end."""
    from inspector.analysis.origin.ancestry.boundaries import boundaries  # numpy is slow to import

    starts, ends = set(boundaries(vocabulary)), set()
    if alphabet := _closing_alphabet(vocabulary):
        starts = {boundary for boundary in starts if boundary < alphabet - _SHORT_ALPHABET.stop} | {
            alphabet
        }
    for source in sources:
        end = end_of(vocabulary, source)
        if end < len(vocabulary.ordinary_indexes):
            starts = {boundary for boundary in starts if abs(boundary - end) > _SAME_PLACE}
        ends.add(end)
    return starts, ends


def end_of(vocabulary: Vocabulary, relative: Relation) -> int:
    """The place after the last of a relative's tokens.

    A fingerprint shows only the last sampled one, so a boundary soon after it is the better end.
    """
    indexes = vocabulary.ordinary_indexes
    end = bisect_right(indexes, vocabulary.index_of(relative.last_id))
    if relative.exact or end == len(indexes):
        return end
    from inspector.analysis.origin.ancestry.boundaries import (
        boundary_after,  # numpy is slow to import
    )

    return boundary_after(vocabulary, end)


def _closing_alphabet(vocabulary: Vocabulary) -> int | None:
    """Return where the run of single characters at the vocabulary's end starts, if it is short.

    `boundaries` misses so small a block.
    """
    if vocabulary.byte_level:
        return None
    texts = map(vocabulary.texts.__getitem__, reversed(vocabulary.ordinary_indexes))
    characters = sum(1 for _ in takewhile(lambda text: text and len(text) == 1, texts))
    return len(vocabulary.ordinary_indexes) - characters if characters in _SHORT_ALPHABET else None


def _kind(vocabulary: Vocabulary, places: range, earlier: Sequence[BlockKind]) -> BlockKind:
    """Classify a block. An alphabet is single characters just before or after the trained ones."""
    if "trained" not in earlier:
        return "alphabet" if _share(vocabulary, places, _is_word) < 0.1 else "trained"
    may_be_alphabet = "appended" not in earlier and not vocabulary.byte_level
    is_alphabet = may_be_alphabet and _share(vocabulary, places, _is_character) > 0.8
    return "alphabet" if is_alphabet else "appended"


def _about(vocabulary: Vocabulary, places: range) -> str:
    if _share(vocabulary, places, _is_slot) > 0.9:
        return "unused placeholders"
    about = commonest(writings(vocabulary)[places.start : places.stop])
    if _share(vocabulary, places, _is_character) > 0.6:
        return f"single characters: {about}"
    return about


def _share(vocabulary: Vocabulary, places: range, passes: Callable[[str], object]) -> float:
    """The share of a block's tokens whose text passes a test, from some thousands of them."""
    indexes = vocabulary.ordinary_indexes[places.start : places.stop : len(places) // 4000 + 1]
    texts = filter(None, map(vocabulary.texts.__getitem__, indexes))
    return sum(map(bool, map(passes, texts))) / len(indexes)


def _is_character(text: str) -> bool:
    return len(text) == 1


def _is_word(text: str) -> bool:
    return len(text) > 1 and not _is_slot(text)


def _is_slot(text: str) -> bool:
    return UNUSED_SLOT.fullmatch(text.encode()) is not None


def _source_of(token_id: int, sources: Sequence[Relation]) -> str | None:
    holders = (
        r for r in sources if r.kinship == "ancestor" and r.first_id <= token_id <= r.last_id
    )
    return next((ancestor.relative for ancestor in holders), None)
