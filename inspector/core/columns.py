"""A vocabulary's tokens as columns, and the columns that are computed from those.

An *index* is a place in the columns. It differs from the token's id where the ids have gaps, and
a merge rank is a third thing.
"""

import hashlib
import marshal
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import filterfalse
from typing import Any, Literal

from inspector.core.errors import InspectorError
from inspector.core.merges import ListedMerges, Merges, RankedMerges
from inspector.core.spelling import Spelling

Model = Literal["BPE", "WordPiece", "Unigram", "WordLevel"]
Reserved = Mapping[int, Literal["special", "added"]]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Columns:
    name: str = ""
    model: Model
    ids: Sequence[int]
    """Ascending, with gaps where the file has them."""
    data: Sequence[bytes]
    entries: Sequence[str] | None = None
    """Each token as the file spells it; None for files that hold base64."""
    spelling: Spelling = field(default_factory=Spelling)
    scores: Sequence[float] | None = None
    merges: Merges | None = None
    reserved: Reserved = field(default_factory=dict)
    continuations: frozenset[int] = frozenset()
    byte_pieces: frozenset[int] = frozenset()

    def __getstate__(self) -> dict[str, Any]:
        """Pickle the fields alone. The computed columns are computed again when needed."""
        return {column.name: getattr(self, column.name) for column in fields(self)}

    def __len__(self) -> int:
        return len(self.ids)

    def __contains__(self, token_id: int) -> bool:
        index = bisect_left(self.ids, token_id)
        return index < len(self.ids) and self.ids[index] == token_id

    def index_of(self, token_id: int) -> int:
        ids = self.ids
        if 0 <= token_id < len(ids) and ids[token_id] == token_id:
            return token_id
        index = bisect_left(ids, token_id)
        if index < len(ids) and ids[index] == token_id:
            return index
        nearest = ", ".join(map(str, ids[max(index - 1, 0) : index + 1]))
        raise InspectorError(f"{self.name} has no token {token_id}. Nearest ids: {nearest}.")

    @property
    def byte_level(self) -> bool:
        """Whether merging starts from bytes, not from characters."""
        return self.model == "BPE" and (self.entries is None or self.spelling.byte_table)

    @property
    def parents_origin(self) -> Literal["published", "recovered"] | None:
        if self.merges is None:
            return None
        return "published" if isinstance(self.merges, ListedMerges) else "recovered"

    @cached_property
    def ordinary_indexes(self) -> Sequence[int]:
        if not self.reserved:
            return range(len(self))
        reserved = set(map(self.index_of, self.reserved))
        if min(reserved) == len(self) - len(reserved):
            return range(min(reserved))
        return list(filterfalse(reserved.__contains__, range(len(self))))

    @cached_property
    def identities(self) -> Sequence[bytes]:
        """For each token, a key that is the same in any vocabulary that has it, whatever its id.

        The key is the token's bytes, with a mark that tells `##a` and `<0x61>` from a plain `a`.
        """
        identities = list(self.data)
        for mark, ids in ((b"\xff#", self.continuations), (b"\xff<", self.byte_pieces)):
            for index in map(self.index_of, ids):
                identities[index] = mark + identities[index]
        return identities

    @cached_property
    def texts(self) -> Sequence[str | None]:
        """Each token's text, or None for a fragment or a reserved token."""
        texts: list[str | None] = []
        decoded = map(bytes.decode, self.data)
        while len(texts) < len(self):
            try:
                texts.extend(decoded)  # runs in C from one fragment to the next
            except UnicodeDecodeError:
                texts.append(None)
        for token_id in self.reserved:
            texts[self.index_of(token_id)] = None
        return texts

    @cached_property
    def fragment_indexes(self) -> list[int]:
        indexes = (index for index, text in enumerate(self.texts) if text is None)
        return [index for index in indexes if self.ids[index] not in self.reserved]

    @cached_property
    def alphabet(self) -> frozenset[str]:
        """Every character of the text tokens."""
        beyond_ascii = "".join(filterfalse(str.isascii, filter(None, self.texts)))
        return frozenset(beyond_ascii).union(map(chr, range(128)))

    def indexes_with(self, chars: frozenset[str]) -> list[int]:
        """The indexes of the text tokens that hold any of these characters."""
        if not chars:
            return []
        lacks, texts = chars.isdisjoint, enumerate(self.texts)
        if any(map(str.isascii, chars)):
            return [index for index, text in texts if text and not lacks(text)]
        return [index for index, text in texts if text and not text.isascii() and not lacks(text)]

    @cached_property
    def digest(self) -> str:
        """SHA-256 of "<id> <hex>\\n" over the ordinary tokens: the same in every file format."""
        ids, data, indexes, digest = self.ids, self.data, self.ordinary_indexes, hashlib.sha256()
        for start in range(0, len(indexes), 8192):
            lines = [
                f"{ids[index]} {data[index].hex()}\n" for index in indexes[start : start + 8192]
            ]
            digest.update("".join(lines).encode())
        return digest.hexdigest()

    @cached_property
    def content_key(self) -> str:
        """A hash of the tokens, their kinds and their merges, for the key of a cached result."""
        columns: list[Sequence[Any]] = [self.ids, self.data, self.entries or (), self.scores or ()]
        columns += map(sorted, (self.reserved.items(), self.continuations, self.byte_pieces))
        facts: list[object] = [self.model, self.byte_level, self.spelling]
        if isinstance(self.merges, ListedMerges):
            columns += self.merges.ids
            facts += [self.merges.spelling]
        elif self.merges is not None:
            columns += [self.merges.order]
            facts += [self.merges.first_id, self.merges.by_character]
        key = hashlib.sha256(ascii(facts).encode())
        for column in columns:  # later versions of marshal write equal values in several ways
            plain = repr(column) if isinstance(column, range) else list(column)
            key.update(marshal.dumps(plain, 2))
        return key.hexdigest()

    @cached_property
    def learning_order(self) -> Sequence[int]:
        """The ordinary tokens' indexes by merge rank or score, so roughly commonest first."""
        ordinary = self.ordinary_indexes
        if isinstance(self.merges, RankedMerges) and self.merges.first_id is not None:
            return ordinary
        if self.merges is not None:
            merged = (i for i in self.merges.order if i not in self.reserved)
            indexes = dict.fromkeys(map(self.index_of, merged))
            return [*filterfalse(indexes.__contains__, ordinary), *indexes]
        if (scores := self.scores) is not None:
            return sorted(ordinary, key=lambda index: -scores[index])
        return ordinary
