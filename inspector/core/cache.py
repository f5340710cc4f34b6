"""Slow results kept on disk, in files that can be lost or damaged without harm.

A file's name is a hash of all that decides its content, so nothing stale is ever found. Each kind
of result has a folder, from which the files that were used longest ago are deleted.
"""

import hashlib
import marshal
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from inspector.core.errors import InspectorError
from inspector.core.files import cache_folder, replacing

T = TypeVar("T")

MOST_BYTES = 128 << 20
"""What the files of one kind may take together. The newest is kept, however large it is."""

_PACKAGE = Path(__file__).parents[1]
_CHECKSUM = hashlib.sha256().digest_size


def key_of(*facts: object) -> str:
    """Return a file name for these facts. Each needs a `repr` that is the same in every run."""
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:40]


@cache
def code_key(*parts: str, libraries: tuple[str, ...] | None = None) -> str:
    """Return a key for these folders or files of the package, for Python and for the libraries.

    By default those are all that are installed, so that none can be forgotten.
    """
    paths = [_PACKAGE / part for part in parts]
    files = [file for path in paths for file in (path.rglob("*.*") if path.is_dir() else [path])]
    sums = [crc32(file.read_bytes()) for file in sorted(files) if file.suffix != ".pyc"]
    # The names of these folders hold the versions. importlib.metadata takes 40 ms to import.
    installed = {found.name for folder in sys.path for found in Path(folder).glob("*.*-info")}
    if libraries is not None:
        installed = {name for name in installed if name.partition("-")[0].lower() in libraries}
    return key_of(sums, sys.version, sorted(installed))


def cached(kind: str, key: str, compute: Callable[[], bytes]) -> bytes:
    """Return what is kept under this key, or else compute it and keep it."""
    data = load(kind, key)
    if data is None:
        data = compute()
        save(kind, key, data)
    return data


def cached_value(kind: str, key: str, compute: Callable[[], T]) -> T:
    """Like `cached`, for a value of built-in types alone. The key must hold a `code_key`."""
    return cast(T, marshal.loads(cached(kind, key, lambda: marshal.dumps(cast(Any, compute())))))


def load(kind: str, key: str) -> bytes | None:
    path = cache_folder() / kind / key
    with suppress(OSError):
        os.utime(path)  # marks it as used
    return read_checked(path)


def save(kind: str, key: str, data: bytes) -> None:
    """Keep the data, if the cache can be written."""
    folder = cache_folder() / kind
    with suppress(InspectorError, OSError):
        folder.mkdir(parents=True, exist_ok=True)
        write_checked(folder / key, data)
        _evict(folder, keep=key)


def read_checked(path: Path) -> bytes | None:
    """Return what `write_checked` wrote, unless the file is missing or damaged."""
    with suppress(OSError):
        saved = path.read_bytes()
        if hashlib.sha256(data := saved[_CHECKSUM:]).digest() == saved[:_CHECKSUM]:
            return data
    return None


def write_checked(path: Path, data: bytes) -> None:
    with replacing(path) as stream:
        stream.write(hashlib.sha256(data).digest() + data)


def _evict(folder: Path, keep: str) -> None:
    files = {path: path.stat() for path in folder.iterdir()}
    total = 0
    for path in sorted(files, key=lambda path: files[path].st_mtime_ns, reverse=True):
        total += files[path].st_size
        if total > MOST_BYTES and path.name != keep:
            path.unlink(missing_ok=True)
