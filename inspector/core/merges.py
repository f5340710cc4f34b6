"""Which merge builds each token: read from a published list, or recovered from ranks."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count
from typing import NamedTuple

from inspector.core.bpe import replay
from inspector.core.spelling import Spelling

Parents = tuple[int, int]


class MergeIds(NamedTuple):
    """A column each, by rank. -1 is a symbol with no token."""

    lefts: list[int]
    rights: list[int]
    results: list[int]


@dataclass(eq=False)
class ListedMerges:
    """A published merge list. Its tokens are looked up when they are first needed."""

    size: int
    look_up: Callable[[], MergeIds]
    id_of: dict[str, int]
    spelling: Spelling

    def __len__(self) -> int:
        return self.size

    @cached_property
    def ids(self) -> MergeIds:
        return self.look_up()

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
        return len(replay(self._symbols(token_id), self.join)[0]) <= 1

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
        """The merges as the file spells them, less those that involve these ids."""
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
        """Mark the last symbol. The first subword-nmt made the mark a symbol of its own."""
        suffix = self.spelling.suffix
        if not suffix or not symbols:
            return symbols
        return [*symbols, suffix] if suffix in self.id_of else [*symbols[:-1], symbols[-1] + suffix]


@dataclass(eq=False)
class RankedMerges:
    """No list: two symbols merge if together they are a token, and the lowest rank goes first."""

    order: Sequence[int]
    """The ids of the tokens that take part, by rank."""
    data: Sequence[bytes]
    first_id: int | None = None
    """Where the file states ranks, the id of rank 0. Otherwise a rank is a place in `order`."""
    by_character: bool = False
    _splits: dict[bytes, int] = field(default_factory=dict, repr=False)
    _excerpt: "RankedMerges | None" = field(default=None, repr=False)

    def __len__(self) -> int:
        return sum(not self._is_base(data) for data in self.data)

    def rank(self, token_id: int, data: bytes) -> int | None:
        if self.first_id is not None:
            return token_id - self.first_id
        place = self.place_of.get(data)
        return place if place is not None and self.order[place] == token_id else None

    def parents(self, token_id: int, data: bytes) -> Parents | None:
        if self.rank(token_id, data) is None:
            return None
        if (excerpt := self._excerpt) is not None and data in excerpt.place_of:
            return excerpt.parents(token_id, data)
        if not (cut := self._split(data)):
            return None
        return self.order[self.place_of[data[:cut]]], self.order[self.place_of[data[cut:]]]

    def foresee(self, tokens: Sequence[bytes]) -> None:
        """A few tokens' parents need only the tokens inside them, and no index of all."""
        if "place_of" in vars(self) or sum(len(data) ** 2 for data in tokens) > len(self.data) // 2:
            return
        parts = {data[a:b] for data in tokens for b in range(len(data) + 1) for a in range(b)}
        places = list(compress(count(), map(parts.__contains__, self.data)))
        order, inside = [self.order[p] for p in places], [self.data[p] for p in places]
        self._excerpt = RankedMerges(order, inside, self.first_id, self.by_character)

    def builds(self, token_id: int, data: bytes) -> bool:
        """Whether merging the token's own symbols ends in the token."""
        return bool(self._split(data)) or len(replay(self.symbols(data), self.join)[0]) <= 1

    def join(self, left: bytes, right: bytes) -> tuple[float, bytes] | None:
        merged = left + right
        place = self.place_of.get(merged)
        return None if place is None else (place, merged)

    def symbols(self, data: bytes) -> list[bytes]:
        if self.by_character:
            return [char.encode() for char in data.decode("utf-8", "replace")]
        return [data[n : n + 1] for n in range(len(data))]

    @cached_property
    def place_of(self) -> dict[bytes, int]:
        return dict(zip(self.data, range(len(self.data)), strict=True))

    def _is_base(self, data: bytes) -> bool:
        if self.by_character and len(data) <= 4:
            return len(data.decode("utf-8", "replace")) <= 1
        return len(data) <= 1

    def _split(self, data: bytes) -> int:
        """Where the last merge joined the token, or 0 if lower ranks never bring it to two."""
        if data not in self._splits:
            cut = 0 if self._is_base(data) else self._walk_seams(data) or self._replay(data)
            self._splits[data] = cut
        return self._splits[data]

    def _replay(self, data: bytes) -> int:
        limit = self.place_of[data]

        def join_lower(left: bytes, right: bytes) -> tuple[float, bytes] | None:
            merge = self.join(left, right)
            return merge if merge and merge[0] < limit else None

        symbols, _ = replay(self.symbols(data), join_lower)
        known = len(symbols) == 2 and all(symbol in self.place_of for symbol in symbols)
        return len(symbols[0]) if known else 0

    def _walk_seams(self, data: bytes) -> int:
        """`_replay`'s answer, faster, from the splits already known; 0 if they don't settle it."""
        place_of, limit = self.place_of, self.place_of[data]
        if self.by_character or len(data) > 256:
            return 0
        for cut in range(len(data) - 1, 0, -1):
            left, right = data[:cut], data[cut:]
            if cut > 1 and left not in self._splits:
                continue
            lower = place_of.get(left, limit) < limit and place_of.get(right, limit) < limit
            if lower and self._seam_holds(left, right, limit):
                return cut
        return 0

    def _seam_holds(self, left: bytes, right: bytes, limit: int) -> bool:
        """Undo the merges beside the seam, latest first: none across it may have come earlier."""
        place_of, splits = self.place_of, self._splits
        while len(left) > 1 or len(right) > 1:
            left_place = place_of[left] if len(left) > 1 else -1
            right_place = place_of[right] if len(right) > 1 else -1
            if max(left_place, right_place) > limit:
                return False
            if not (cut := splits.get(left if left_place > right_place else right)):
                return False
            if left_place > right_place:
                left, limit = left[cut:], left_place
            else:
                right, limit = right[:cut], right_place + 1  # a tie goes to the left
            if place_of.get(left + right, limit) < limit:
                return False
        return True


Merges = ListedMerges | RankedMerges
