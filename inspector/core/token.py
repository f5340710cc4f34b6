"""One token of a vocabulary, and its row."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypedDict

from inspector.core.display import MASK, display
from inspector.core.merges import Merges, Parents
from inspector.core.scripts import scripts_of
from inspector.core.utf8 import has_stray_bytes, loose, whole_characters

if TYPE_CHECKING:
    from inspector.core.vocabulary import Vocabulary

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
    """A view of one row of a vocabulary, made on demand by `vocabulary[id]`."""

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
        """A reserved token takes no part in merging."""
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
        left, right = self.parent_ids or (None, None)
        masked = self.masked
        return {
            "id": self.id,
            "kind": self.kind,
            "continuation": self.continuation,
            "hex": "" if masked else self.data.hex(),
            "text": "" if masked else self.text,
            "display": "" if masked else self.display,
            "bytes": len(self.data),
            "chars": self.chars,
            "scripts": list(self.scripts),
            "rank": self.rank,
            "left": left,
            "right": right,
        }
