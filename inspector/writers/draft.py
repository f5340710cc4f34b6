"""What every writer returns, and how it refuses."""

from collections.abc import Iterable
from itertools import filterfalse
from typing import NamedTuple

from inspector.core import placeholders
from inspector.core.errors import InspectorError
from inspector.core.rules import Json
from inspector.core.utf8 import NEVER_IN_UTF8
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count


class Draft(NamedTuple):
    """The content of a file that has not been checked or saved yet."""

    content: bytes
    notes: tuple[str, ...] = ()
    """What the format can't hold, and what its user must do about that."""
    pass_on: Json | None = None
    """The settings that the format's library must be given beside the file."""


class InexactError(InspectorError):
    """The format can't give the same ids as the vocabulary does."""

    def __init__(self, vocabulary: Vocabulary, file_format: str, cause: str, remedy: str) -> None:
        super().__init__(
            f"Can't write {vocabulary.name} as {file_format} without changing the ids of some "
            f"texts: {cause}. {remedy}"
        )


def check_bytes(vocabulary: Vocabulary, file_format: str) -> None:
    """Refuse to go between tiktoken and tokenizers if a byte of valid text has no token."""
    present = {vocabulary.data[index] for index in vocabulary.ordinary_indexes}
    needed = (byte for byte in range(256) if byte not in NEVER_IN_UTF8)
    if missing := sum(bytes([byte]) not in present for byte in needed):
        cause = (
            f"it has no token for {count(missing, 'byte')}, which tokenizers drops and tiktoken "
            "fails on"
        )
        raise InexactError(vocabulary, file_format, cause, "Keep the format that it has.")


def assign_placeholders(
    ids: Iterable[int], style: placeholders.Style, taken: Iterable[bytes] = ()
) -> dict[int, bytes]:
    """Give each id, lowest first, the next placeholder that is not `taken`."""
    free = filterfalse(set(taken).__contains__, placeholders.names(style))
    return dict(zip(sorted(ids), free, strict=False))
