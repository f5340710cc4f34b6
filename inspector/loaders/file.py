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
_JSON_ENTRY = re.compile(rb'"\s*[:,]\s*-?\d')


class File:
    """Sniffing looks at `head` and `first_lines`, so a file of the wrong kind is not read whole."""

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
        """A lone carriage return may be a token, unless the file has no other line ends."""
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

    def utf8(self) -> bytes:
        return _decode(self.read()).encode()

    def lines(self) -> list[str]:
        """Split at line ends alone: U+2028 and its like are tokens."""
        data = self.utf8().rstrip(b"\r\n")
        limits.check_count(data.count(self.line_end.encode()) + 1)
        lines = data.decode().replace("\r\n", "\n").split(self.line_end)
        while lines and not lines[-1].strip(" \t"):
            lines.pop()
        return lines

    @property
    def is_json(self) -> bool:
        return re.match(r'\s*(\{\s*("|\}|$)|\[\s*["\[{])', self.head_text) is not None

    @cached_property
    def json(self) -> Any:
        data = self.utf8()
        if (commas := data.count(b",")) >= limits.MAX_TOKENS:  # refuse before parsing takes memory
            entries = islice(_JSON_ENTRY.finditer(data), limits.MAX_TOKENS + 1000)
            limits.check_count(max(sum(1 for _ in entries) - 999, commas // 8))
        text = data.decode()
        del data
        try:
            return json.loads(text)
        except RecursionError as error:
            raise too_deep() from error
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            if error.msg.startswith("Unterminated") or re.fullmatch(
                r"[^]}]{0,8}\s*", text[error.pos :]
            ):
                raise CutOffError(f"its JSON breaks off at {place}") from error
            raise limits.damaged(f"its JSON is invalid at {place}") from error
        except ValueError as error:
            raise limits.damaged("its JSON holds a number of thousands of digits") from error

    def json_has(self, *keys: str) -> bool:
        return self.is_json and isinstance(self.json, dict) and all(k in self.json for k in keys)


def too_deep() -> FormatError:
    return limits.over_limit(f"{limits.MAX_JSON_DEPTH} levels of JSON nesting")


def _decode(data: bytes) -> str:
    try:
        return decode(data)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        raise FormatError(
            f"is not {error.encoding.upper()} at line {line}. "
            "Save it as UTF-8, or download it again."
        ) from error
