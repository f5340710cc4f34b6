"""Takes a stream's compression off, or puts it on."""

import bz2
import gzip
import io
import lzma
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import IO, Any, Literal, cast

from inspector.corpus.streams import BUFFER, BrokenFileError

Compression = Literal["gzip", "zstd", "bzip2", "xz"]

SUFFIXES: dict[str, Compression] = {
    ".gz": "gzip",
    ".zst": "zstd",
    ".zstd": "zstd",
    ".bz2": "bzip2",
    ".xz": "xz",
}
_SIGNATURES: dict[bytes, Compression] = {
    rb"\x1f\x8b": "gzip",
    rb"\x28\xb5\x2f\xfd|\x50\x2a\x4d\x18": "zstd",  # pzstd starts with a frame to skip
    rb"BZh[1-9](1AY&SY|\x17rE8P\x90)": "bzip2",
    rb"\xfd7zXZ\x00": "xz",
}


def compression_of(head: bytes) -> Compression | None:
    return next((kind for mark, kind in _SIGNATURES.items() if re.match(mark, head)), None)


@contextmanager
def decompressing(
    stream: IO[bytes], compression: Compression | None, *, must_seek: bool = False
) -> Iterator[IO[bytes]]:
    """Raises BrokenFileError where the data is cut off or corrupt.

    With `must_seek`, the caller has to tell by itself that the data ends early.
    """
    if compression is None:
        yield stream
        return
    corrupt = (zlib.error, lzma.LZMAError, zstd().ZstdError, OSError)
    try:
        with _reader(stream, compression, must_seek) as inner:
            yield inner
    except EOFError as error:
        raise BrokenFileError("is cut off") from error
    except corrupt as error:
        if type(error) not in (*corrupt, gzip.BadGzipFile) or getattr(error, "errno", None):
            raise  # the file system failed, not the data
        check_memory(error)
        raise BrokenFileError(f"is not valid {compression} data") from error


def check_memory(error: Exception) -> None:
    """Raise MemoryError if that is the cause. zstd tells it from bad data only in words."""
    if isinstance(error, MemoryError) or "Allocation error" in str(error):
        raise MemoryError from error


def _reader(stream: IO[bytes], compression: Compression, must_seek: bool) -> Any:
    match compression:
        case "gzip":
            return gzip.GzipFile("", "rb", fileobj=stream)
        case "bzip2" | "xz" if must_seek:
            return bz2.BZ2File(stream) if compression == "bzip2" else lzma.LZMAFile(stream)
        case "bzip2":
            return io.BufferedReader(_EveryStream(stream, bz2.BZ2Decompressor), BUFFER)
        case "xz":
            return io.BufferedReader(_EveryStream(stream, lzma.LZMADecompressor), BUFFER)
        case "zstd":
            long_window = {zstd().DecompressionParameter.window_log_max: 31}  # for `zstd --long`
            return zstd().ZstdFile(stream, options=long_window)


class _EveryStream(io.RawIOBase):
    """The data of all the bzip2 or xz streams in a file.

    BZ2File and LZMAFile take padding, or damage at the start of a later stream, for the end.
    """

    def __init__(self, stored: IO[bytes], new_decompressor: Callable[[], Any]) -> None:
        self._stored, self._new_decompressor = stored, new_decompressor
        self._decompressor = new_decompressor()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = b""
        while not data:
            packed = b""
            if self._decompressor.eof:
                if not (packed := self._start_of_next_stream()):
                    return 0
                self._decompressor = self._new_decompressor()
            elif self._decompressor.needs_input and not (packed := self._stored.read(BUFFER)):
                raise EOFError
            data = self._decompressor.decompress(packed, len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def _start_of_next_stream(self) -> bytes:
        packed: bytes = self._decompressor.unused_data.lstrip(b"\0")
        while not packed and (more := self._stored.read(BUFFER)):
            packed = more.lstrip(b"\0")
        return packed


class _GzipMembers:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def write(self, data: bytes) -> None:
        self._stream.write(gzip.compress(data, 6, mtime=0))


@contextmanager
def compressing(
    stream: IO[bytes], compression: Compression | None, *, each_write: bool
) -> Iterator[IO[bytes]]:
    """With `each_write`, gzip makes a member of each, as readers of WARC expect of each record."""
    with _writer(stream, compression, each_write) as packed:
        yield cast(IO[bytes], packed)


def _writer(stream: IO[bytes], compression: Compression | None, each_write: bool) -> Any:
    match compression:
        case None:
            return nullcontext(stream)
        case "gzip" if each_write:
            return nullcontext(_GzipMembers(stream))
        case "gzip":  # with no name and no time, so that the same records give the same bytes
            return gzip.GzipFile("", "wb", 6, stream, mtime=0)
        case "bzip2":
            return bz2.BZ2File(stream, "wb")
        case "xz":
            return lzma.LZMAFile(stream, "wb")
        case "zstd":
            return zstd().ZstdFile(stream, "wb")


@cache
def zstd() -> Any:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd
