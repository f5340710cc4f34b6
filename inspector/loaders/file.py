"""A vocabulary file as people save it: perhaps gzipped, in UTF-16, or with a byte order mark."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, cast

from inspector.core.textfile import decode
from inspector.loaders import limits
from inspector.loaders.limits import CutOffError, FormatError

_HEAD = 1 << 16
_JSON_ENTRY = re.compile(r'"\s*[:,]\s*-?\d')


class File:
    """A file that may hold a vocabulary.

    Loaders recognise it by `head` and `first_lines`, so a file of another kind is not read whole.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        with self.path.open("rb") if self._piped is None else io.BytesIO(self._piped) as stream:
            gzipped = stream.read(2) == b"\x1f\x8b"
            stream.seek(0)
            try:
                yield cast(BinaryIO, gzip.GzipFile(fileobj=stream)) if gzipped else stream
            except EOFError as error:
                raise CutOffError("its gzip stream ends early") from error
            except (zlib.error, gzip.BadGzipFile) as error:
                raise limits.damaged("its gzip stream does not unpack") from error

    @cached_property
    def _piped(self) -> bytes | None:
        """The content of a pipe, which can be read only once."""
        if self.path.is_file():
            return None
        with self.path.open("rb") as stream:
            data = stream.read(limits.MAX_DATA + 1)
        limits.check_size(len(data))
        return data

    @cached_property
    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(_HEAD)

    @cached_property
    def head_text(self) -> str:
        return decode(self.head, "replace")

    @cached_property
    def first_lines(self) -> list[str]:
        """The whole lines in `head` that are not blank."""
        lines = self.head_text.split(self.line_end)
        if len(self.head) == _HEAD and len(lines) > 1:
            lines.pop()
        return [line.removesuffix("\r") for line in lines if line.strip(" \t\r")]

    @property
    def line_end(self) -> str:
        """What ends a line: LF, or CR in a file with no LF. In other files a CR is a token."""
        return "\r" if "\n" not in self.head_text.rstrip() else "\n"

    def check_size(self) -> None:
        with self.open() as stream:
            if not isinstance(stream, gzip.GzipFile):
                return limits.check_size(stream.seek(0, io.SEEK_END))
            while stream.read(1 << 22):  # measured without being kept
                limits.check_size(stream.tell())
        return None

    def read(self) -> bytes:
        self.check_size()
        with self.open() as stream:
            return stream.read()

    def text(self) -> str:
        try:
            return decode(self.read())
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise FormatError(
                f"is not {error.encoding.upper()} at line {line}",
                "Save it as UTF-8, or download it again.",
            ) from error

    def lines(self) -> list[str]:
        """Split at line ends alone, since U+2028 and its like are tokens. Drop blank last lines."""
        text = self.text().rstrip("\r\n")
        limits.check_count(text.count(self.line_end) + 1)
        lines = text.replace("\r\n", "\n").split(self.line_end)
        while lines and not lines[-1].strip(" \t"):
            lines.pop()
        return lines

    @property
    def is_json(self) -> bool:
        return re.match(r'\s*(\{\s*("|\}|$)|\[\s*["\[{])', self.head_text) is not None

    @cached_property
    def json(self) -> Any:
        return parse_json(self.text())

    @property
    def json_object(self) -> dict[str, Any]:
        if not isinstance(self.json, dict):
            raise limits.damaged("it is not a JSON object")
        return self.json

    def json_has(self, *keys: str) -> bool:
        """Whether the file is a JSON object with all of these keys."""
        return self.is_json and isinstance(self.json, dict) and all(k in self.json for k in keys)


def parse_json(text: str) -> Any:
    """Parse JSON. One with too many entries is refused first, as parsing it would fill memory."""
    if (commas := text.count(",")) >= limits.MAX_TOKENS:
        entries = islice(_JSON_ENTRY.finditer(text), limits.MAX_TOKENS + 1000)
        limits.check_count(max(sum(1 for _ in entries) - 999, commas // 8))
    try:
        return json.loads(text)
    except RecursionError as error:
        raise too_deep() from error
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        near_the_end = re.fullmatch(r"[^]}]{0,8}\s*", text[error.pos :])
        if near_the_end or error.msg.startswith("Unterminated"):
            raise CutOffError(f"its JSON breaks off at {place}") from error
        raise limits.damaged(f"its JSON is invalid at {place}") from error
    except ValueError as error:
        raise limits.damaged("its JSON holds a number of thousands of digits") from error


def too_deep() -> FormatError:
    return limits.over_limit(f"{limits.MAX_JSON_DEPTH} levels of JSON nesting")
