"""Reading text as people save it: with a byte order mark, in UTF-16, with any line ends."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from inspector.core.errors import InspectorError

STDIN = Path("-")
_BLOCK = 1 << 21


def marked_encoding(head: bytes) -> str:
    """The codec that a byte order mark names, which also removes the mark; UTF-8 without one."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8-sig"


def read_blocks(
    path: Path,
    encoding: str | None = None,
    *,
    keep_line_ends: bool = False,
    remedy: str = "Name its encoding with --encoding, such as cp1252, gb18030 or utf-16-le.",
) -> Iterator[str]:
    """The text of a file, or of standard input for `-`, a few megabytes at a time."""
    name = "Standard input" if path == STDIN else str(path)
    wrong = InspectorError(f"{name} is not {encoding or 'UTF-8'} text. {remedy}")
    try:
        with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as stream:
            data = stream.read(_BLOCK)
            decoder = io.IncrementalNewlineDecoder(_decoder(encoding, data), not keep_line_ends)
            while True:
                block = decoder.decode(data, final=not data)
                if encoding is None and "\0" in block:  # binary, or UTF-16 with no mark
                    raise wrong
                if block:
                    yield block
                if not data:
                    return
                data = stream.read(_BLOCK)
    except UnicodeError as error:
        raise wrong from error
    except OSError as error:
        raise InspectorError(f"Can't read {name}: {error.strerror}. Check the path.") from error


def _decoder(encoding: str | None, head: bytes) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding or "utf-8")  # refuses codecs that are not for text, such as rot13
        name = codecs.lookup(encoding or "utf-8").name
    except LookupError as error:
        raise InspectorError(
            f"Unknown encoding '{encoding}'. Give --encoding a name such as cp1252 or gb18030."
        ) from error
    marked = marked_encoding(head)
    if encoding is None or name.startswith(marked.removesuffix("-sig")):
        name = marked
    return codecs.getincrementaldecoder(name)()
