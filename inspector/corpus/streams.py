"""Opens a file, a URL or a pipe as bytes, and says in one line why that failed."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, cast

from inspector.core.errors import InspectorError
from inspector.core.textfile import STDIN, standard_input
from inspector.corpus import remote

BUFFER = 1 << 18
_PIPE_HEAD = 1 << 20
"""Enough for the first block of bzip2, which gives no text until it is whole."""


class ReadError(InspectorError):
    """A file can't be read now. That is no damage to skip, and another try may succeed."""


class BrokenFileError(Exception):
    """The rest of a file can't be understood. The message completes "the file ..."."""

    def __init__(self, problem: str, remedy: str = "Check the file, or fetch it again") -> None:
        super().__init__(problem)
        self.remedy = remedy


class Pipe(io.RawIOBase):
    """A pipe whose first bytes were taken to tell its format, and can be read again."""

    def __init__(self, path: str) -> None:
        self._rest = standard_input() if path == str(STDIN) else open(path, "rb")  # noqa: PTH123, SIM115
        self._is_ours = path != str(STDIN)
        self.head = self._unread = self._rest.read(_PIPE_HEAD)
        self._has_ended = len(self.head) < _PIPE_HEAD  # a terminal would wait for a second end

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        if not data and not self._has_ended:
            data = self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        if getattr(self, "_is_ours", False):
            self._rest.close()
        super().close()


class _Remote(io.RawIOBase):
    """Wraps an fsspec file, so that a failed read is not reported as a failure to write."""

    def __init__(self, file: Any, url: str) -> None:
        self._file, self._url = file, url

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._file.seek(offset, whence)
        return int(self._file.tell())

    def readinto(self, buffer: Any) -> int:
        with reporting_errors(self._url):
            data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def reading(source: str | Pipe, name: str, *, only_head: bool = False) -> Iterator[IO[bytes]]:
    """Open a path, a URL or a pipe as it is stored. `name` stands for it in an error."""
    with reporting_errors(name):
        if isinstance(source, Pipe):
            if source.closed:
                raise InspectorError(f"{name} can be read only once. Save it to a file.")
            with io.BufferedReader(source, BUFFER) as stream:
                yield stream
        elif remote.is_url(source):
            with remote.open_url(source, BUFFER if only_head else None) as file:
                yield io.BufferedReader(_Remote(file, name), BUFFER)
        else:
            with open(source, "rb", buffering=BUFFER) as local:  # noqa: PTH123
                yield local


@contextmanager
def reporting_errors(name: str) -> Iterator[None]:
    """Turn a failure of the file system, local or remote, into one line."""
    try:
        yield
    except (InspectorError, BrokenFileError, MemoryError):
        raise
    except Exception as error:
        if remote.is_url(name):  # a remote file system has exceptions of its own
            raise ReadError(f"Can't read {name}: {remote.explain(error)}") from error
        if not isinstance(error, OSError):
            raise
        raise ReadError(f"Can't read {name}: {error.strerror or error}. Check the path.") from error


def peek(stream: IO[bytes]) -> bytes:
    """Return some of the next bytes of a stream from this package, and leave them to be read."""
    return cast(io.BufferedReader, stream).peek(BUFFER)
