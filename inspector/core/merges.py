"""Which merge builds each token: read from a published list, or recovered from ranks."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import compress, count
from typing import Any, NamedTuple

from inspector.core.bpe import merge, replay
from inspector.core.spelling import Spelling

Parents = tuple[int, int]

_BYTES = [bytes([byte]) for byte in range(256)]
_WORTH_ARRAYS = 8192
"""Replaying this many tokens one by one takes as long as importing numpy."""


class MergeIds(NamedTuple):
    """The ids in each merge, as three columns in rank order. -1 is a symbol with no token."""

    lefts: list[int]
    rights: list[int]
    results: list[int]


@dataclass(eq=False)
class _PicklesFields:
    def __getstate__(self) -> dict[str, Any]:
        """Pickle the fields alone. The indexes are built again when they are needed."""
        return {each.name: getattr(self, each.name) for each in fields(self) if each.init}


@dataclass(eq=False)
class ListedMerges(_PicklesFields):
    """A published merge list. Its tokens are looked up when they are first needed."""

    size: int
    source: MergeIds | Callable[[], MergeIds]
    """The merges, or a function that looks them up."""
    id_of: dict[str, int]
    spelling: Spelling

    def __len__(self) -> int:
        return self.size

    @cached_property
    def ids(self) -> MergeIds:
        return self.source if isinstance(self.source, MergeIds) else self.source()

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"source": self.ids}

    def build_index(self) -> None:
        """Do now the work that the first question about a token would wait for."""
        _ = self._first_rank
        if self._listed_again:
            _ = self._rank_of, self._entry_of

    def rank(self, token_id: int, data: bytes) -> int | None:
        first = self._first_rank.get(token_id)
        if token_id not in self._listed_again:
            return first
        # A list converted from ranks holds every split of a token; only one is ever taken.
        symbols, steps = replay(self._symbols(token_id), self.join)
        return int(steps[-1].priority) if steps and len(symbols) == 1 else first

    def parents(self, token_id: int, data: bytes) -> Parents | None:
        rank = self.rank(token_id, data)
        return None if rank is None else (self.ids.lefts[rank], self.ids.rights[rank])

    def builds(self, token_id: int, data: bytes) -> bool:
        """Whether merging the token's own symbols ends in the token."""
        return len(merge(self._symbols(token_id), self.join)) <= 1

    def join(self, left: str, right: str) -> tuple[float, str] | None:
        rank = self._rank_of.get((self.id_of.get(left, -1), self.id_of.get(right, -1)))
        if rank is None or (result := self.ids.results[rank]) < 0:
            return None
        return rank, self._entry_of[result]

    @cached_property
    def order(self) -> list[int]:
        """Ids in the order of their first merge."""
        return [token_id for token_id in dict.fromkeys(self.ids.results) if token_id >= 0]

    @cached_property
    def _entry_of(self) -> dict[int, str]:
        return dict(zip(self.id_of.values(), self.id_of, strict=True))

    @cached_property
    def _first_rank(self) -> dict[int, int]:
        return dict(zip(reversed(self.ids.results), reversed(range(len(self))), strict=True))

    @cached_property
    def _listed_again(self) -> frozenset[int]:
        first, results = self._first_rank, self.ids.results
        return frozenset(result for rank, result in enumerate(results) if first[result] < rank)

    @cached_property
    def _rank_of(self) -> dict[tuple[int, int], int]:
        return dict(zip(zip(self.ids.lefts, self.ids.rights, strict=True), count()))

    def pairs(self, without: Set[int]) -> list[tuple[str, str]]:
        """Return the merges as the file spells them, except those that involve these ids."""
        entry, merges = self._entry_of, zip(*self.ids, strict=True)
        return [(entry[m[0]], entry[m[1]]) for m in merges if m[2] >= 0 and without.isdisjoint(m)]

    def _symbols(self, token_id: int) -> list[str]:
        entry, prefix, suffix = self._entry_of[token_id], self.spelling.prefix, self.spelling.suffix
        if not prefix and not suffix:
            return list(entry)
        stem = entry.removeprefix(prefix).removesuffix(suffix)
        symbols = [prefix + char for char in stem]
        if symbols and not entry.startswith(prefix):
            symbols[0] = stem[0]
        return self.end_word(symbols) if suffix and entry.endswith(suffix) else symbols

    def end_word(self, symbols: list[str]) -> list[str]:
        """Add the end-of-word mark. In early subword-nmt files it is a symbol of its own."""
        suffix = self.spelling.suffix
        if not suffix or not symbols:
            return symbols
        return [*symbols, suffix] if suffix in self.id_of else [*symbols[:-1], symbols[-1] + suffix]


@dataclass(eq=False)
class RankedMerges(_PicklesFields):
    """Merges with no list: two symbols merge if together they are a token, lowest rank first."""

    order: Sequence[int]
    """The ids of the tokens that take part, by rank."""
    data: Sequence[bytes]
    first_id: int | None = None
    """Where the file states ranks, the id of rank 0. Otherwise a rank is a place in `order`."""
    by_character: bool = False
    _of_all: tuple[list[int], list[int]] | None = field(default=None, init=False)
    """What `foresee_all` has found."""

    def __len__(self) -> int:
        return sum(not self._is_base(data) for data in self.data)

    def build_index(self) -> None:
        """Do now the work that the first question about a token would wait for."""
        _ = self.place_of

    def rank(self, token_id: int, data: bytes) -> int | None:
        if self.first_id is not None:
            return token_id - self.first_id
        place = self.place_of.get(data)
        return place if place is not None and self.order[place] == token_id else None

    def parents(self, token_id: int, data: bytes) -> Parents | None:
        """Return the two tokens that the merges of lower rank make of this one."""
        if self.rank(token_id, data) is None or not (places := self._parent_places(data)):
            return None
        return self.order[places[0]], self.order[places[1]]

    def foresee(self, tokens: Sequence[bytes]) -> None:
        """Index just the tokens inside these few, which is all that their parents depend on.

        This is the fast way for a command that prints one page. A second page gets the whole index,
        and a large part of the vocabulary gets `foresee_all`.
        """
        if len(tokens) > len(self.data) // 4:
            self.foresee_all()
            return
        too_many = sum(len(data) ** 2 for data in tokens) > len(self.data) // 2
        if too_many or self._some_places or "place_of" in vars(self):
            return
        parts = {data[a:b] for data in tokens for b in range(len(data) + 1) for a in range(b)}
        places = compress(count(), map(parts.__contains__, self.data))
        self._some_places.update({self.data[place]: place for place in places})

    def foresee_all(self) -> None:
        """Find every token's last merge at once, which is far faster than one by one."""
        if self._of_all or len(self.data) < _WORTH_ARRAYS:
            return
        from inspector.core.bpe_arrays import parents_of_all

        charset = "utf-8" if self.by_character else "latin-1"
        words = [data.decode(charset) for data in self.data]
        if len(self.place_of) < len(words):  # of two tokens with the same bytes, the later counts
            words = [w if self.place_of[self.data[n]] == n else "" for n, w in enumerate(words)]
        self._of_all = parents_of_all(words)

    def surely_built(self) -> set[int]:
        """Return most of the ids for which `builds` is true, much faster than asking for each."""
        self.foresee_all()
        lefts = self._of_all[0] if self._of_all else ()
        return {token_id for token_id, left in zip(self.order, lefts, strict=False) if left >= 0}

    def builds(self, token_id: int, data: bytes) -> bool:
        """Whether merging the token's own symbols ends in the token."""
        return bool(self._parent_places(data)) or len(merge(self.symbols(data), self.join)) <= 1

    def join(self, left: bytes, right: bytes) -> tuple[float, bytes] | None:
        merged = left + right
        place = self.place_of.get(merged)
        return None if place is None else (place, merged)

    def symbols(self, data: bytes) -> list[bytes]:
        if self.by_character:
            return [char.encode() for char in data.decode("utf-8", "replace")]
        return [_BYTES[byte] for byte in data]

    @cached_property
    def place_of(self) -> dict[bytes, int]:
        """Each token's place in `order`."""
        return dict(zip(self.data, range(len(self.data)), strict=True))

    @cached_property
    def _some_places(self) -> dict[bytes, int]:
        return {}

    @cached_property
    def _replayed(self) -> dict[bytes, Parents | None]:
        return {}

    def _is_base(self, data: bytes) -> bool:
        if self.by_character and len(data) <= 4:
            return len(data.decode("utf-8", "replace")) <= 1
        return len(data) <= 1

    def _parent_places(self, data: bytes) -> Parents | None:
        if self._of_all and (place := self.place_of.get(data)) is not None:
            lefts, rights = self._of_all
            if lefts[place] >= 0:
                return lefts[place], rights[place]
        if self._is_base(data):
            return None
        if data not in self._replayed:
            self._replayed[data] = self._replay_lower(data)
            if len(self._replayed) > _WORTH_ARRAYS + len(self.data) // 16:  # the rest will follow
                self.foresee_all()
        return self._replayed[data]

    def _replay_lower(self, data: bytes) -> Parents | None:
        """Replay the merges of lower rank on a token, and return the places of the two parts."""
        place_of = self._some_places if data in self._some_places else self.place_of
        limit = place_of[data]

        def join_lower(left: bytes, right: bytes) -> tuple[float, bytes] | None:
            merged = left + right
            place = place_of.get(merged, limit)
            return (place, merged) if place < limit else None

        parts = merge(self.symbols(data), join_lower)
        if len(parts) == 2 and parts[0] in place_of and parts[1] in place_of:
            return place_of[parts[0]], place_of[parts[1]]
        return None


Merges = ListedMerges | RankedMerges
