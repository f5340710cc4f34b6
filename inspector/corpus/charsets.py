"""Decodes a file of records so that a bad byte spoils one record, and a copy keeps its encoding."""

import codecs
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

from inspector.corpus.streams import BrokenFileError

MARK = "\ufeff"
NAME_THE_ENCODING = "Name the file's encoding with --encoding"
_MARKED = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")


def codec_of(head: bytes, encoding: str | None) -> str:
    """Return the codec of a file. It leaves a byte order mark in the text, for a copy to keep."""
    for codec in _MARKED:
        if head.startswith(MARK.encode(codec)):
            return codec
    name = codecs.lookup(encoding or "utf-8").name
    return {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}.get(name, name)


@contextmanager
def decoding(stream: IO[bytes], codec: str, newline: str = "") -> Iterator[IO[str]]:
    """Read a stream as text. Line ends are kept, and a bad byte becomes a lone surrogate."""
    text = io.TextIOWrapper(stream, codec, _handler(codec), newline)
    try:
        yield text
    except UnicodeDecodeError as error:
        raise BrokenFileError(f"is cut off, or is not {codec} text", NAME_THE_ENCODING) from error
    finally:
        if not text.closed:
            text.detach()  # or it would close the caller's stream


def encoder(codec: str) -> Callable[[str], bytes]:
    """Return the function that turns the parts of a decoded file back into its bytes."""
    return codecs.getincrementalencoder(codec)(_handler(codec)).encode


def is_sound(text: str) -> bool:
    """Whether the text has no lone surrogate, which is what `decoding` makes of a bad byte."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def _handler(codec: str) -> str:
    return "surrogatepass" if codec.startswith(("utf-16", "utf-32")) else "surrogateescape"
