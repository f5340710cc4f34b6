"""Read and save a review file that several programs, or several users, change at once."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from inspector.core.errors import InspectorError
from inspector.core.files import cannot_write, check_writable, replacing

_LOCK_SECONDS = 60


def read(path: Path) -> bytes | None:
    """Return the file's content, or None if there is no file yet."""
    try:
        with _locked(path, writing=False) as stream:
            return stream.read() if stream else None
    except OSError as error:
        raise InspectorError(f"Can't read {path}: {error.strerror}. Check the path.") from error


def rewrite(path: Path, edit: Callable[[bytes | None], bytes]) -> None:
    """Replace the file's content with what `edit` makes of it, while no one else can."""
    try:
        with suppress(FileNotFoundError):
            path.stat()  # fails on a loop of links
        check_writable(path)
        target = path.resolve()
        target.parent.stat()  # or the lock file would make the folder
        with _lock_file(target), _locked(target, writing=True) as stream:
            old = stream.read() if stream else None
            new = edit(old)
            if stream and old is not None and not _can_replace(target):
                _overwrite(target, stream.fileno(), old, new)
                return
            if stream and sys.platform == "win32":
                stream.close()  # Windows can't replace an open file
            with replacing(path) as draft:
                draft.write(new)
            _sync_folder(target.parent)
    except OSError as error:
        raise cannot_write(path, error) from error


@contextmanager
def _lock_file(path: Path) -> Iterator[None]:
    """Hold the lock file, which guards a review file that does not exist yet, or is on Windows.

    A user who may not open or make it goes on without it: the review file is locked as well.
    """
    from filelock import FileLock, Timeout

    lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_SECONDS)
    with ExitStack() as stack:
        try:
            with suppress(PermissionError):
                stack.enter_context(lock)
        except Timeout as error:
            raise _still_locked(path) from error
        yield


@contextmanager
def _locked(path: Path, *, writing: bool) -> Iterator[BinaryIO | None]:
    """Open the file and lock it. Yield None if it does not exist."""
    deadline = time.monotonic() + _LOCK_SECONDS
    while path.exists():
        with path.open("r+b") if writing else path.open("rb") as stream:
            # The writer that we waited for may have put a new file in its place.
            if _try_lock(stream, writing) and os.path.samestat(
                os.fstat(stream.fileno()), path.stat()
            ):
                yield stream
                return
        if time.monotonic() > deadline:
            raise _still_locked(path)
        time.sleep(0.02)
    with suppress(FileNotFoundError):
        path.stat()  # `exists` is false for a loop of links too
    yield None


def _try_lock(stream: BinaryIO, writing: bool) -> bool:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(stream, (fcntl.LOCK_EX if writing else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except OSError:  # this file system has no such locks, so the lock file must do
            return True
    return True


def _still_locked(path: Path) -> InspectorError:
    return InspectorError(f"Another program keeps {path} locked. End it, and retry.")


def _can_replace(path: Path) -> bool:
    """Return whether a rename is allowed, and would leave the file its owner and its group."""
    if sys.platform == "win32" or os.geteuid() == 0:
        return True
    status = path.stat()
    return (
        status.st_uid == os.geteuid()
        and status.st_gid in (os.getegid(), *os.getgroups())
        and os.access(path.parent, os.W_OK)
    )


def _overwrite(path: Path, descriptor: int, old: bytes, new: bytes) -> None:
    """Write into the file itself. A copy of the old content is kept until that has succeeded."""
    from tempfile import NamedTemporaryFile

    folder = path.parent if os.access(path.parent, os.W_OK) else None
    with NamedTemporaryFile(dir=folder, prefix=f"{path.name[:60]}.", suffix=".backup") as backup:
        backup.write(old)
        backup.flush()
        os.fsync(backup.fileno())
        # JSON may end in spaces. Growing by them first lets a full disk fail before any change.
        size = max(len(old), len(new))
        try:
            _write_at(descriptor, len(old), b" " * (size - len(old)))
            _write_at(descriptor, 0, new.ljust(size))
        except OSError:
            os.ftruncate(descriptor, len(old))
            _write_at(descriptor, 0, old)
            raise
        os.ftruncate(descriptor, len(new))
        os.fsync(descriptor)


def _write_at(descriptor: int, offset: int, data: bytes) -> None:
    written = 0
    while written < len(data):
        written += os.pwrite(descriptor, data[written:], offset + written)


def _sync_folder(folder: Path) -> None:
    """Make the rename outlast a power cut. Not every system can open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
