"""One difference between two tokenizers, and the list that the comparisons add to."""

from dataclasses import dataclass, field
from typing import TypedDict

from inspector.core.vocabulary import Token


class ChangeRow(TypedDict):
    what: str
    a: str | None
    b: str | None
    """How it is in each vocabulary, or None where it is absent."""
    id_a: int | None
    id_b: int | None
    """The ids of the token that the change concerns, if it concerns one."""


@dataclass
class Comparison:
    changes: list[ChangeRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Differences that are no change, because one of the formats can't express the thing."""

    def add(
        self,
        what: str,
        a: str | None,
        b: str | None,
        tokens: tuple[Token | None, Token | None] = (None, None),
    ) -> None:
        id_a, id_b = (token.id if token else None for token in tokens)
        self.changes.append({"what": what, "a": a, "b": b, "id_a": id_a, "id_b": id_b})


def label(token: Token) -> str:
    return f"{token.id} {token.display}"
