"""Reading text as people save it: with a byte order mark, in UTF-16, with any line ends."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import IO

import webencodings

from inspector.core.errors import InspectorError

STDIN = Path("-")
_BLOCK = 1 << 21
_NAME_THE_ENCODING = "Name its encoding with --encoding, such as cp1252, gb18030 or utf-16-le."


def decode(data: bytes, errors: str = "strict") -> str:
    """Decode as UTF-8, or as the byte order mark says."""
    return str(webencodings.decode(data, webencodings.UTF8, errors)[0])


def standard_input() -> IO[bytes]:
    if sys.stdin is None:
        raise InspectorError("Standard input is closed. Open it, or name a file.")
    return sys.stdin.buffer


def check_encoding(encoding: str | None) -> None:
    try:
        "".encode("utf-8" if encoding is None else encoding)  # refuses rot13 and its like too
    except LookupError as error:
        raise InspectorError(
            f"Unknown encoding '{encoding}'. Give --encoding a name such as cp1252 or gb18030."
        ) from error


def read_blocks(
    path: Path,
    encoding: str | None = None,
    *,
    keep_line_ends: bool = False,
    remedy: str = _NAME_THE_ENCODING,
) -> Iterator[str]:
    """Yield the text of a file, or of standard input for `-`, a few megabytes at a time."""
    name = "Standard input" if path == STDIN else str(path)
    try:
        with nullcontext(standard_input()) if path == STDIN else path.open("rb") as stream:
            yield from decode_blocks(
                stream, name, encoding, keep_line_ends=keep_line_ends, remedy=remedy
            )
    except OSError as error:
        raise InspectorError(f"Can't read {name}: {error.strerror}. Check the path.") from error


def decode_blocks(
    stream: IO[bytes],
    name: str,
    encoding: str | None = None,
    *,
    keep_line_ends: bool = False,
    remedy: str = _NAME_THE_ENCODING,
) -> Iterator[str]:
    """Yield the text of an open file. `name` stands for the file in an error."""
    wrong = InspectorError(f"{name} is not {encoding or 'UTF-8'} text. {remedy}")
    line_ends = io.IncrementalNewlineDecoder(None, translate=not keep_line_ends)
    try:
        for block in _decoded(iter(partial(stream.read, _BLOCK), b""), encoding):
            if encoding is None and "\0" in block:  # binary, or UTF-16 with no mark
                raise wrong
            if text := line_ends.decode(block):
                yield text
    except UnicodeError as error:
        raise wrong from error
    if text := line_ends.decode("", final=True):
        yield text


def _decoded(chunks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    if encoding is None:
        yield from webencodings.iter_decode(chunks, webencodings.UTF8, "strict")[0]
        return
    check_encoding(encoding)
    blocks = codecs.iterdecode(chunks, encoding)
    yield next(blocks, "").removeprefix("\ufeff")
    yield from blocks
