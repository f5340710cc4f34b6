"""Writing a new folder so that it appears whole, or not at all."""

import glob
import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from inspector.core.errors import InspectorError
from inspector.core.files import cannot_write


def check_new_folder(path: Path, original: Path | None) -> None:
    """Refuse a place that holds anything, or that lies in the original by any name or link."""
    try:
        target = Path(os.path.realpath(path))
        if original and any(p.exists() and p.samefile(original) for p in (target, *target.parents)):
            raise InspectorError(
                f"{path} is in the original model's folder, which is never changed. "
                "Save to a new folder beside it."
            )
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise InspectorError(f"{path} exists already. Remove it, or save to a new folder.")
        if os.path.ismount(target) or target == Path.cwd():
            raise InspectorError(f"{path} can't be replaced. Save to a new folder inside it.")
    except OSError as error:
        raise cannot_write(path, error) from error


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yield a hidden folder beside `path`, which takes that name if the block ends well."""
    target = Path(os.path.realpath(path))
    prefix = f".{target.name[:60]}."
    draft = target.with_name(f"{prefix}{os.getpid()}.part")
    try:
        with _exiting_when_terminated():
            try:
                _remove_abandoned(target.parent, prefix)
                draft.mkdir()
                yield draft
                _flush(draft)
                if target.exists():
                    shutil.copymode(target, draft)
                    target.rmdir()  # it was empty, and this fails if it no longer is
                draft.rename(target)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise cannot_write(path, error) from error


def _remove_abandoned(parent: Path, prefix: str) -> None:
    """Remove the drafts of processes that were killed too hard to do so themselves."""
    import psutil  # type: ignore[import-untyped, unused-ignore]

    for draft in parent.glob(f"{glob.escape(prefix)}*.part"):
        owner = draft.stem.removeprefix(prefix)
        if owner.isdecimal() and (int(owner) == os.getpid() or not psutil.pid_exists(int(owner))):
            shutil.rmtree(draft, ignore_errors=True)


def _flush(folder: Path) -> None:
    for file in filter(Path.is_file, folder.rglob("*")):
        with file.open("rb+") as stream:
            os.fsync(stream.fileno())


@contextmanager
def _exiting_when_terminated() -> Iterator[None]:
    """Let `kill` or a closed terminal unwind the stack, unless the program handles it itself."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    endings = [s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP") and in_main_thread]
    unhandled = [ending for ending in endings if signal.getsignal(ending) == signal.SIG_DFL]
    for ending in unhandled:
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for ending in unhandled:
            signal.signal(ending, signal.SIG_DFL)
