"""What a writer is to change in a vocabulary. No edit moves an id."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple


class NewToken(NamedTuple):
    id: int
    data: bytes
    parents: tuple[bytes, bytes] | None
    """The two tokens that merge into it. A character that the vocabulary lacked has none."""
    pieces: tuple[int, ...]
    """The ids of the old tokens that it stands for."""


class AddedToken(NamedTuple):
    """A special or added token, which may be listed outside the vocabulary's own file."""

    id: int
    content: str
    special: bool


@dataclass(frozen=True, kw_only=True)
class Edit:
    pruned: Set[int] = frozenset()
    """The ids whose tokens go."""
    new: Sequence[NewToken] = ()
    """In the order in which they merge. Each takes a placeholder's id, or one past the end."""
    added: Sequence[AddedToken] = ()
    """A library numbers these from the end of the file, so they must be in a file that grows."""
    new_pattern: bool = False
    """Whether the vocabulary's rules cut text in another way than its file does."""

    @property
    def new_ids(self) -> set[int]:
        return {token.id for token in self.new}

    @property
    def emptied(self) -> Set[int]:
        """The ids that get a placeholder."""
        return self.pruned - self.new_ids


NO_EDIT = Edit()
