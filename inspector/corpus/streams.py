"""Opens a file, a URL or standard input as bytes, and takes off or puts on its compression."""

import bz2
import gzip
import io
import lzma
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import IO, Any, Literal, cast

from inspector.core.errors import InspectorError

Compression = Literal["gzip", "zstd", "bzip2", "xz"]

STDIN = "-"
SUFFIXES: dict[str, Compression] = {
    ".gz": "gzip",
    ".zst": "zstd",
    ".zstd": "zstd",
    ".bz2": "bzip2",
    ".xz": "xz",
}
SIGNATURES: dict[bytes, Compression] = {b"\x1f\x8b": "gzip", b"\x28\xb5\x2f\xfd": "zstd"}
_BUFFER = 1 << 18
_URL = re.compile(r"(?:\w+::)*[\w+.-]+://")


class ReadError(InspectorError):
    """A file can't be read now. That is no damage to skip, and another try may succeed."""


class BrokenFileError(Exception):
    """The rest of a file can't be understood. The message completes "the file ..."."""


def is_url(path: str) -> bool:
    return _URL.match(path) is not None


def is_streamed(path: str) -> bool:
    """Whether it can be read only from its start. Not every web server sends a range of bytes."""
    return path.startswith(("http://", "https://")) and ".parquet" not in path


@contextmanager
def reading(path: str, name: str) -> Iterator[IO[bytes]]:
    """Open a file as it is stored. `name` stands for it in an error."""
    with reporting_errors(name), _open(path) as stream:
        yield stream


def _open(path: str) -> Any:
    if path == STDIN:
        return nullcontext(sys.stdin.buffer)
    if is_url(path):
        return _open_url(path)
    return open(path, "rb", buffering=_BUFFER)  # noqa: PTH123


@contextmanager
def _open_url(url: str) -> Iterator[IO[bytes]]:
    """fsspec's own files can't peek, or limit the length of a line, so they get a buffer."""
    from fsspec.core import url_to_fs

    system, path = url_to_fs(url)
    with system.open(path, "rb", block_size=0 if is_streamed(url) else None) as remote:
        yield io.BufferedReader(remote, _BUFFER)


@contextmanager
def reporting_errors(name: str) -> Iterator[None]:
    """Turn a failure of the file system, local or remote, into one line."""
    try:
        yield
    except (InspectorError, BrokenFileError, MemoryError):
        raise
    except Exception as error:
        if not isinstance(error, OSError) and not is_url(name):
            raise  # a remote file system has exceptions of its own, but this is a bug
        reason = getattr(error, "strerror", None) or str(error).partition("\n")[0].rstrip(".")
        if isinstance(error, FileNotFoundError):
            reason = "No such file or directory"
        remedy = "Install it with pip" if isinstance(error, ImportError) else "Check the path"
        raise ReadError(f"Can't read {name}: {reason}. {remedy}.") from error


def peek(stream: IO[bytes], size: int) -> bytes:
    """Return the next bytes of a stream from this module, and leave them to be read."""
    return cast(io.BufferedReader, stream).peek(size)[:size]


@contextmanager
def decompressing(stream: IO[bytes], compression: Compression | None) -> Iterator[IO[bytes]]:
    """Raises BrokenFileError where the data is cut off or corrupt."""
    if compression is None:
        yield stream
        return
    corrupt = (zlib.error, lzma.LZMAError, _zstd().ZstdError, OSError)
    try:
        with _compressed(stream, compression, "rb") as inner:
            yield inner
    except EOFError as error:
        raise BrokenFileError("is cut off") from error
    except corrupt as error:
        if type(error) not in (*corrupt, gzip.BadGzipFile) or getattr(error, "errno", None):
            raise  # the file system failed, not the data
        raise BrokenFileError(f"is not valid {compression} data") from error


class _GzipMembers:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def write(self, data: bytes) -> None:
        self._stream.write(gzip.compress(data, 6, mtime=0))


def compressing(stream: IO[bytes], compression: Compression | None, *, each_write: bool) -> Any:
    """Return a context manager that writes to the stream.

    With `each_write`, gzip makes a member of each, as readers of WARC expect of each record.
    """
    if compression == "gzip" and each_write:
        return nullcontext(_GzipMembers(stream))
    return nullcontext(stream) if compression is None else _compressed(stream, compression, "wb")


def _compressed(
    stream: IO[bytes], compression: Compression, mode: Literal["rb", "wb"]
) -> IO[bytes]:
    opened: object
    match compression:
        case "gzip":  # with no name and no time, so that the same records give the same bytes
            opened = gzip.GzipFile("", mode, 6, stream, mtime=0)
        case "bzip2":
            opened = bz2.BZ2File(stream, mode)
        case "xz":
            opened = lzma.LZMAFile(stream, mode)  # noqa: SIM115
        case "zstd":
            long_window = {_zstd().DecompressionParameter.window_log_max: 31}  # for `zstd --long`
            opened = _zstd().ZstdFile(stream, mode, options=long_window if mode == "rb" else None)
    return cast(IO[bytes], opened)


@cache
def _zstd() -> Any:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd
