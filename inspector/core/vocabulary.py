"""A tokenizer's vocabulary: immutable columns, with one row for each id."""

import copy
import hashlib
import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from itertools import compress, count, filterfalse, repeat
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from inspector.core.errors import InspectorError
from inspector.core.merges import ListedMerges, Merges, RankedMerges
from inspector.core.rules import Rules
from inspector.core.scripts import first_bytes, script_of
from inspector.core.spelling import Spelling
from inspector.core.token import Token
from inspector.core.utf8 import has_stray_bytes, loose

Model = Literal["BPE", "WordPiece", "Unigram", "WordLevel"]
Reserved = Mapping[int, Literal["special", "added"]]
T = TypeVar("T")


class Written(NamedTuple):
    letters: frozenset[str]
    rows: list[int]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Vocabulary:
    """Index it by id, or iterate over its tokens. Id, row and merge rank are three things."""

    name: str = ""
    format: str
    model: Model
    ids: Sequence[int]
    """Ascending, with gaps where the file has them."""
    data: Sequence[bytes]
    rules: Rules
    entries: Sequence[str] | None = None
    """Each token as the file spells it; None for files that hold base64."""
    spelling: Spelling = field(default_factory=Spelling)
    scores: Sequence[float] | None = None
    merges: Merges | None = None
    reserved: Reserved = field(default_factory=dict)
    continuations: frozenset[int] = frozenset()
    byte_pieces: frozenset[int] = frozenset()
    masked: frozenset[int] = frozenset()
    files: tuple[Path, ...] = ()
    repository: str | None = None
    """The hub repository that holds the vocabulary's model, as `org/name[@revision]`."""
    known_as: str | None = None
    notes: tuple[str, ...] = ()
    """What the user should hear about how this vocabulary was found and read."""
    guess: str | None = None
    """What had to be guessed in order to encode text."""
    memo: dict[object, Any] = field(default_factory=dict, init=False)
    """What `per_vocabulary` keeps."""

    def __repr__(self) -> str:
        return f"<Vocabulary {self.name}: {len(self):,} tokens>"

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[Token]:
        return map(Token, repeat(self), self.ids, self.data)

    def __contains__(self, token_id: int) -> bool:
        row = bisect_left(self.ids, token_id)
        return row < len(self.ids) and self.ids[row] == token_id

    def __getitem__(self, token_id: int) -> Token:
        return Token(self, token_id, self.data[self.row_of(token_id)])

    def row_of(self, token_id: int) -> int:
        ids = self.ids
        if 0 <= token_id < len(ids) and ids[token_id] == token_id:
            return token_id
        row = bisect_left(ids, token_id)
        if row < len(ids) and ids[row] == token_id:
            return row
        nearest = ", ".join(map(str, ids[max(row - 1, 0) : row + 1]))
        raise InspectorError(f"{self.name} has no token {token_id}. Nearest ids: {nearest}.")

    def at(self, row: int) -> Token:
        return Token(self, self.ids[row], self.data[row])

    def tokens_at(self, rows: Sequence[int]) -> list[Token]:
        """Tokens whose parents are about to be asked for."""
        if isinstance(self.merges, RankedMerges):
            self.merges.foresee([self.data[row] for row in rows])
        return list(map(self.at, rows))

    def find(self, data: bytes | str, continuation: bool | None = None) -> list[Token]:
        """The tokens that stand for exactly these bytes, a byte piece after its twin."""
        data = data.encode("utf-8", "surrogateescape") if isinstance(data, str) else bytes(data)
        found = map(self.at, compress(range(len(self)), map(data.__eq__, self.data)))
        wanted = (token for token in found if continuation in (None, token.continuation))
        return sorted(wanted, key=lambda token: (token.continuation, token.id in self.byte_pieces))

    def masking(self, ids: Iterable[int]) -> "Vocabulary":
        """The same vocabulary, in which these tokens show nothing of their content."""
        view = copy.copy(self)
        object.__setattr__(view, "masked", frozenset(ids))
        return view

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
    def ordinary_rows(self) -> Sequence[int]:
        if not self.reserved:
            return range(len(self))
        reserved = set(map(self.row_of, self.reserved))
        if min(reserved) == len(self) - len(reserved):
            return range(min(reserved))
        return list(filterfalse(reserved.__contains__, range(len(self))))

    @cached_property
    def texts(self) -> Sequence[str | None]:
        """The text of each row whose kind is `text`."""
        texts: list[str | None] = []
        decoded = map(bytes.decode, self.data)
        while len(texts) < len(self):
            try:
                texts.extend(decoded)  # runs in C from one fragment to the next
            except UnicodeDecodeError:
                texts.append(None)
        for token_id in self.reserved:
            texts[self.row_of(token_id)] = None
        return texts

    @cached_property
    def fragment_rows(self) -> list[int]:
        rows = (row for row, text in enumerate(self.texts) if text is None)
        return [row for row in rows if self.ids[row] not in self.reserved]

    @cached_property
    def alphabet(self) -> frozenset[str]:
        """Every character of the text tokens."""
        beyond_ascii = "".join(filterfalse(str.isascii, filter(None, self.texts)))
        return frozenset(beyond_ascii).union(map(chr, range(128)))

    def written_in(self, scripts: Collection[str]) -> Written:
        """The text tokens with a character of these scripts. Few others are even decoded."""
        key = frozenset(scripts)
        if key not in self.memo:
            leads, data = first_bytes(key), self.data
            has_lead = re.compile(b"[%s]" % re.escape(leads)).search
            texts = {row: loose(data[row]) for row in compress(count(), map(has_lead, data))}
            alphabet = set("".join(texts.values()))
            letters = frozenset(char for char in alphabet if script_of(char) in key)
            strays = frozenset(filter(has_stray_bytes, alphabet))
            reserved = set(map(self.row_of, self.reserved))
            self.memo[key] = Written(
                letters,
                [
                    row
                    for row, text in texts.items()
                    if not letters.isdisjoint(text) and strays.isdisjoint(text)
                    if row not in reserved
                ],
            )
        written: Written = self.memo[key]
        return written

    def rows_with(self, chars: frozenset[str]) -> list[int]:
        """The rows of the text tokens that hold any of these characters."""
        lacks, texts = chars.isdisjoint, enumerate(self.texts)
        if any(map(str.isascii, chars)):
            return [row for row, text in texts if text and not lacks(text)]
        return [row for row, text in texts if text and not text.isascii() and not lacks(text)]

    @cached_property
    def digest(self) -> str:
        """SHA-256 of "<id> <hex>\\n" over the ordinary tokens: the same in every file format."""
        ids, data, rows, digest = self.ids, self.data, self.ordinary_rows, hashlib.sha256()
        for start in range(0, len(rows), 8192):
            lines = [f"{ids[row]} {data[row].hex()}\n" for row in rows[start : start + 8192]]
            digest.update("".join(lines).encode())
        return digest.hexdigest()

    @cached_property
    def learning_order(self) -> Sequence[int]:
        """The rows of the ordinary tokens, commonest in training first, as far as can be told."""
        ordinary = self.ordinary_rows
        if isinstance(self.merges, RankedMerges) and self.merges.first_id is not None:
            return ordinary
        if self.merges is not None:
            merged = (i for i in self.merges.order if i not in self.reserved)
            rows = dict.fromkeys(map(self.row_of, merged))
            return [*filterfalse(rows.__contains__, ordinary), *rows]
        if (scores := self.scores) is not None:
            return sorted(ordinary, key=lambda row: -scores[row])
        return ordinary


def per_vocabulary(compute: Callable[[Vocabulary], T]) -> Callable[[Vocabulary], T]:
    """Compute once for a vocabulary and its masked views, and keep the result as long as they."""

    @wraps(compute)
    def remembered(vocabulary: Vocabulary) -> T:
        if compute not in vocabulary.memo:
            vocabulary.memo[compute] = compute(vocabulary)
        result: T = vocabulary.memo[compute]
        return result

    return remembered
