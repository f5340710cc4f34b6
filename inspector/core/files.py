"""Inspector's own folders, and atomic writes."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from inspector.core.errors import InspectorError

AnyPath = str | os.PathLike[str]


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("INSPECTOR_CACHE_DIR") or user_cache_path("inspector"))


def data_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("INSPECTOR_DATA_DIR") or user_data_path("inspector"))


def check_writable(path: Path) -> None:
    """Refuse a read-only file. A rename would replace it, and so would the superuser."""
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise InspectorError(f"{path} is read-only. Make it writable, or write to another file.")


@contextmanager
def replacing(path: Path, *, make_folder: bool = False) -> Iterator[BinaryIO]:
    """Open a new file that replaces `path` by rename, but only if the block ends with no error."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device can't be renamed over
            with path.open("wb") as stream:
                yield stream
            return
        check_writable(path)
        with suppress(FileNotFoundError):
            path.stat()  # fails on a loop of links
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


def remove_drafts(targets: Iterable[Path]) -> None:
    """Remove what `replacing` leaves beside these files if its process is killed."""
    names = {(target.parent, target.name[:60]) for target in targets}
    for folder in {folder for folder, _ in names}:
        for draft in folder.glob(".*.????????.part"):
            if (folder, draft.name[1:].rsplit(".", 2)[0]) in names:
                with suppress(OSError):
                    draft.unlink()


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
            _copy_permissions(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(old: Path, new: Path) -> None:
    """Keep the permissions, and as far as this user may, the group and the owner."""
    status = old.stat()
    if sys.platform != "win32":
        for owner in (-1, status.st_uid):
            with suppress(OSError):
                os.chown(new, owner, status.st_gid)
    shutil.copystat(old, new)  # the mode, and on Linux an access control list
    new.touch()
