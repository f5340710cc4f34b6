"""A tokenizer's vocabulary, and one token of it."""

import copy
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import wraps
from itertools import compress, repeat
from typing import Any, Literal, NamedTuple, TypedDict, TypeVar

from inspector.core.columns import Columns
from inspector.core.display import MASK, display
from inspector.core.mask import Mask
from inspector.core.merges import Merges, Parents, RankedMerges
from inspector.core.rules import Rules
from inspector.core.scripts import first_bytes, script_of, scripts_of
from inspector.core.source import Source
from inspector.core.utf8 import has_stray_bytes, loose, whole_characters

T = TypeVar("T")
_NO_WORDS = Mask()

Kind = Literal["text", "fragment", "special", "added"]
KINDS: tuple[Kind, ...] = ("text", "fragment", "special", "added")


class TokenRow(TypedDict):
    id: int
    kind: Kind
    continuation: bool
    hex: str
    text: str | None
    display: str
    bytes: int
    chars: int
    scripts: list[str]
    rank: int | None
    left: int | None
    right: int | None


@dataclass(frozen=True, slots=True, repr=False)
class Token:
    """One token of a vocabulary, made on demand by `vocabulary[id]`."""

    vocabulary: "Vocabulary"
    id: int
    data: bytes
    """The bytes that the token stands for."""

    def __repr__(self) -> str:
        return f"<Token {self.id} {self.display}>"

    @property
    def text(self) -> str | None:
        """None for a fragment."""
        text = loose(self.data)
        return None if has_stray_bytes(text) else text

    @property
    def kind(self) -> Kind:
        return self.vocabulary.reserved.get(self.id) or (
            "fragment" if self.text is None else "text"
        )

    @property
    def continuation(self) -> bool:
        return self.id in self.vocabulary.continuations

    @property
    def identity(self) -> bytes:
        """Equal for two tokens that are the same one, whatever their vocabularies and ids."""
        return self.vocabulary.identities[self.vocabulary.index_of(self.id)]

    @property
    def masked(self) -> bool:
        return self.id in self.vocabulary.masked

    @property
    def display(self) -> str:
        return MASK if self.masked else display(self.data, self.continuation)

    @property
    def chars(self) -> int:
        return len(whole_characters(self.data))

    @property
    def scripts(self) -> tuple[str, ...]:
        return scripts_of(loose(self.data)) if self.kind == "text" else ()

    @property
    def _merges(self) -> Merges | None:
        """The vocabulary's merges, or None for a reserved token, which takes no part in them."""
        return None if self.id in self.vocabulary.reserved else self.vocabulary.merges

    @property
    def rank(self) -> int | None:
        return None if (merges := self._merges) is None else merges.rank(self.id, self.data)

    @property
    def parent_ids(self) -> Parents | None:
        return None if (merges := self._merges) is None else merges.parents(self.id, self.data)

    @property
    def parents(self) -> "tuple[Token, Token] | None":
        ids = self.parent_ids
        return ids and (self.vocabulary[ids[0]], self.vocabulary[ids[1]])

    def row(self) -> TokenRow:
        """Return the properties above, each worked out once: an export makes 200,000 rows."""
        vocabulary, token_id, data, text = self.vocabulary, self.id, self.data, self.text
        kind = vocabulary.reserved.get(token_id) or ("fragment" if text is None else "text")
        merges, masked, continuation = self._merges, self.masked, self.continuation
        left, right = (merges is not None and merges.parents(token_id, data)) or (None, None)
        return {
            "id": token_id,
            "kind": kind,
            "continuation": continuation,
            "hex": "" if masked else data.hex(),
            "text": "" if masked else text,
            "display": "" if masked else display(data, continuation),
            "bytes": len(data),
            "chars": self.chars if text is None else len(text),
            "scripts": list(scripts_of(text)) if text and kind == "text" else [],
            "rank": None if merges is None else merges.rank(token_id, data),
            "left": left,
            "right": right,
        }


class Written(NamedTuple):
    """The characters of some scripts in a vocabulary, and the text tokens that have one."""

    letters: frozenset[str]
    indexes: list[int]


class _Computed(dict[object, Any]):
    """A dict that pickles as an empty one. It may hold encoders and locks, which can't pickle."""

    def __reduce__(self) -> tuple[type["_Computed"], tuple[()]]:
        return _Computed, ()


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Vocabulary(Columns):
    """The tokens of a tokenizer. Look one up by its id, or iterate over them in id order."""

    format: str
    rules: Rules
    guess: str | None = None
    """What had to be guessed in order to encode text."""
    source: Source = field(default_factory=Source)
    masked: frozenset[int] = frozenset()
    """The ids of the tokens that show nothing of their content."""
    mask: Mask | None = None
    """The words to hide in any text that is shown with it, or None if the mask is off."""
    cache: _Computed = field(default_factory=_Computed, init=False)
    """The values of `per_vocabulary` functions."""

    def __repr__(self) -> str:
        return f"<Vocabulary {self.name}: {len(self):,} tokens>"

    def __iter__(self) -> Iterator[Token]:
        return map(Token, repeat(self), self.ids, self.data)

    def __getitem__(self, token_id: int) -> Token:
        return Token(self, token_id, self.data[self.index_of(token_id)])

    def at(self, index: int) -> Token:
        return Token(self, self.ids[index], self.data[index])

    def tokens_at(self, indexes: Sequence[int]) -> list[Token]:
        """Return the tokens at these indexes, and prepare to find their parents quickly."""
        if isinstance(self.merges, RankedMerges):
            self.merges.foresee([self.data[index] for index in indexes])
        return list(map(self.at, indexes))

    def find(self, data: bytes | str, continuation: bool | None = None) -> list[Token]:
        """Return the tokens with exactly these bytes. `a` comes before `<0x61>` and `##a`."""
        data = data.encode("utf-8", "surrogateescape") if isinstance(data, str) else bytes(data)
        found = map(self.at, compress(range(len(self)), map(data.__eq__, self.data)))
        wanted = (token for token in found if continuation in (None, token.continuation))
        return sorted(wanted, key=lambda token: (token.continuation, token.id in self.byte_pieces))

    def with_source(self, **changes: Any) -> "Vocabulary":
        """Return a copy in which these fields of the `Source` are changed."""
        return replace(self, source=replace(self.source, **changes))

    def masking(self, ids: Iterable[int], mask: Mask = _NO_WORDS) -> "Vocabulary":
        """Return a view in which these tokens are masked, and the mask's words in other text."""
        return self._view(masked=frozenset(ids), mask=mask)

    def masking_pieces(self, ids: Sequence[int]) -> "Vocabulary":
        """Return a view that also masks those of these tokens that spell a masked word together."""
        if self.mask is None:
            return self
        pieces = [self[token_id].data for token_id in ids]
        places = set(self.mask.spelled_by(pieces))
        if self.spelling.prefix:  # its tokens hold no space, so a phrase needs them put back
            starts = (b"" if token_id in self.continuations else b" " for token_id in ids)
            places.update(self.mask.spelled_by(list(map(bytes.__add__, starts, pieces))))
        return self._view(masked=self.masked.union(ids[place] for place in places))

    def hide(self, text: str) -> str:
        """Return a text with its explicit words hidden, if the mask is on."""
        return self.mask.hide(text) if self.mask else text

    @property
    def doubts(self) -> list[str]:
        """The warnings to show with this vocabulary's ids, if its rules were guessed."""
        return [f"Not certain: {self.guess}."] if self.guess else []

    def named(self, name: str) -> "Vocabulary":
        """Return a view under another name."""
        return self._view(name=name)

    def _view(self, **changes: object) -> "Vocabulary":
        """Return a copy with these changes that, unlike `replace`, shares all computed values."""
        view = copy.copy(self)
        vars(view).update(vars(self), **changes)
        return view

    def written_in(self, scripts: Collection[str]) -> Written:
        """The text tokens with a character of these scripts. Few others are even decoded."""
        key = frozenset(scripts)
        if key not in self.cache:
            leads = first_bytes(key)
            has_lead = re.compile(b"[%s]" % re.escape(leads)).search
            has_ascii = min(leads) < 0x80
            texts = {
                index: loose(data)
                for index, data in enumerate(self.data)
                if (has_ascii or not data.isascii()) and has_lead(data)
            }
            alphabet = set("".join(texts.values()))
            letters = frozenset(char for char in alphabet if script_of(char) in key)
            strays = frozenset(filter(has_stray_bytes, alphabet - letters))
            reserved = set(map(self.index_of, self.reserved))
            self.cache[key] = Written(
                letters,
                [
                    index
                    for index, text in texts.items()
                    if not letters.isdisjoint(text) and strays.isdisjoint(text)
                    if index not in reserved
                ],
            )
        written: Written = self.cache[key]
        return written


def per_vocabulary(compute: Callable[[Vocabulary], T]) -> Callable[[Vocabulary], T]:
    """Cache a function's value on the vocabulary, where its masked views find it too."""

    @wraps(compute)
    def remembered(vocabulary: Vocabulary) -> T:
        if compute not in vocabulary.cache:
            vocabulary.cache[compute] = compute(vocabulary)
        result: T = vocabulary.cache[compute]
        return result

    return remembered


@per_vocabulary
def by_script(vocabulary: Vocabulary) -> dict[str, Written]:
    """Return `written_in` for every script, the one with most tokens first, in a single pass."""
    indexes: defaultdict[str, list[int]] = defaultdict(list)
    for index, text in enumerate(vocabulary.texts):
        for script in scripts_of(text) if text else ():
            indexes[script].append(index)
    letters: defaultdict[str, set[str]] = defaultdict(set)
    for char in vocabulary.alphabet:
        letters[script_of(char)].add(char)
    ordered = sorted(indexes, key=lambda script: (-len(indexes[script]), script))
    return {script: Written(frozenset(letters[script]), indexes[script]) for script in ordered}
