"""Inspector's own folders, and writing a file so that it is whole or not there."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

from inspector.core.errors import InspectorError


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("INSPECTOR_CACHE_DIR") or user_cache_path("inspector"))


def data_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("INSPECTOR_DATA_DIR") or user_data_path("inspector"))


def package_folder(name: str) -> Path:
    """Where a dependency keeps its data, without the time that importing it takes."""
    spec = find_spec(name)
    if spec is None or not spec.submodule_search_locations:
        raise InspectorError(f"The package {name} is missing. Install Inspector again.")
    return Path(next(iter(spec.submodule_search_locations)))


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether it is one of them, by whatever name or link."""
    return os.path.realpath(path) in map(os.path.realpath, others)


@contextmanager
def replacing(path: Path, *, make_folder: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` by rename, and only if the block ends well."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device can't be renamed over
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        with _draft_of(target) as stream:
            yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise cannot_write(path, error) from error


def cannot_write(path: Path, error: OSError) -> InspectorError:
    return InspectorError(
        f"Can't write {path}: {error.strerror or error}. "
        "Check that its folder exists, is writable and has room."
    )


@contextmanager
def _draft_of(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".{target.name[:60]}.{os.urandom(4).hex()}.part")
    stream = draft.open("xb")
    try:
        with stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
