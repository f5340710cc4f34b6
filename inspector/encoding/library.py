"""What every encoder offers, and how a tokenizer library's failures reach the user."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary


class RefusedTextError(InspectorError):
    """A library can't encode a text."""


class PreToken(NamedTuple):
    """A stretch of normalized text that no token reaches out of. `▁` is already a space."""

    data: bytes
    added: int | None = None
    """The id of the added token that it is."""


class Encoder(ABC):
    """Turns text into ids. It adds no BOS or EOS, and a special token's name is plain text."""

    library: str
    unknown: int | None = None
    """The id that stands for text with no token. Where there is none, such text is dropped."""
    whole_first = False
    """Whether a pre-token that is a token skips merging."""
    may_skip_text = False
    """Whether the pattern may leave out more than white space."""
    needs_whole_text = False
    """Whether the ids of a stretch of text may depend on text that lies far before it."""
    lossless = False
    """Whether it is certain that no text is ever dropped."""

    @abstractmethod
    def encode(self, text: str) -> list[int]: ...

    def encode_batch(self, texts: Sequence[str]) -> list[list[int]]:
        return list(map(self.encode, texts))

    def normalize(self, text: str) -> str:
        return text

    @abstractmethod
    def pretokens(self, text: str) -> list[PreToken]: ...


@contextmanager
def calling(library: str, vocabulary: Vocabulary) -> Iterator[None]:
    """Turn whatever the library raises into one line for the user."""
    try:
        yield
    except (KeyboardInterrupt, SystemExit, MemoryError, InspectorError):
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        reason = str(error).partition("\n")[0][:160].rstrip(".")
        raise RefusedTextError(
            f"{library} can't encode with {vocabulary.name}: {reason}",
            "Check the file, and --pattern if you gave one.",
        ) from error
