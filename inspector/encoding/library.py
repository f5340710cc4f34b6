"""What every encoder offers, and how a tokenizer library's failures reach the user."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary


class PreToken(NamedTuple):
    """A stretch of normalized text that no token reaches out of. `▁` is already a space."""

    data: bytes
    added: int | None = None
    """The id of the added token that it is."""


class Encoder(Protocol):
    """The format's own library. It adds no BOS or EOS, and a special token's name is plain text."""

    library: str
    unknown: int | None
    whole_first: bool
    """Whether a pre-token that is a token skips merging."""

    def encode(self, text: str) -> list[int]: ...

    def pretokens(self, text: str) -> list[PreToken]: ...


@contextmanager
def calling(library: str, vocabulary: Vocabulary) -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit, MemoryError, InspectorError):
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        reason = str(error).partition("\n")[0][:160].rstrip(".")
        raise InspectorError(
            f"{library} can't encode with {vocabulary.name}: {reason}. "
            "Check the file, and --pattern if you gave one."
        ) from error
