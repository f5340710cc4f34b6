"""Slow results kept on disk, in files that can be lost or damaged without harm.

A file's name is a hash of all that decides its content, so nothing stale is ever found. Each kind
of result has a folder, from which the files that were used longest ago are deleted.
"""

import hashlib
import marshal
import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from inspector.core import IMPORTED_AT
from inspector.core.errors import InspectorError
from inspector.core.files import cache_folder, replacing

T = TypeVar("T")

MOST_BYTES = 128 << 20
"""What the files of one kind may take together. The newest is kept, however large it is."""

_PACKAGE = Path(__file__).parents[1]
_CHECKSUM = hashlib.sha256().digest_size
_OWN_NAME = re.compile(r"\.?[0-9a-f]{32,40}(\.[0-9a-f]{8}\.part)?")
"""A key, or the draft of one. INSPECTOR_CACHE_DIR may name a folder that holds other files too."""


def key_of(*facts: object) -> str:
    """Return a file name for these facts. Each needs a `repr` that is the same in every run."""
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:40]


@cache
def code_key(*parts: str, libraries: tuple[str, ...] | None = None) -> str:
    """Return a key for these folders or files of the package, for Python and for the libraries.

    By default those are all that are installed, so that none can be forgotten.
    """
    files = sorted(file for part in parts for file in _files_at(_PACKAGE / part))
    sums = [(file.name, crc32(file.read_bytes())) for file in files]
    # The names of these folders hold the versions. importlib.metadata takes 40 ms to import.
    installed = [found for folder in sys.path for found in Path(folder).glob("*.*-info")]
    if libraries is not None:
        installed = [i for i in installed if i.name.partition("-")[0].lower() in libraries]
    # After an edit or an upgrade this process may still run the old code, so it gets its own key.
    is_outdated = any(map(_changed_since_start, [*files, *installed]))
    own = IMPORTED_AT if is_outdated else None
    return key_of(sums, sys.version, sorted({found.name for found in installed}), own)


def _files_at(path: Path) -> list[Path]:
    """Return the source files at a path, without compiled code and editors' hidden files."""
    if path.name == "__pycache__" or path.name.startswith("."):
        return []
    if not path.is_dir():
        return [path]
    return [file for inner in path.iterdir() for file in _files_at(inner)]


def _changed_since_start(path: Path) -> bool:
    return IMPORTED_AT < path.lstat().st_mtime <= time.time()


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
    files = {path: path.stat() for path in folder.iterdir() if _OWN_NAME.fullmatch(path.name)}
    total = 0
    for path in sorted(files, key=lambda path: files[path].st_mtime_ns, reverse=True):
        total += files[path].st_size
        if total > MOST_BYTES and path.name != keep:
            path.unlink(missing_ok=True)
