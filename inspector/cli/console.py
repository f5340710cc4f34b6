"""The terminal: rows on stdout, and notices and progress on stderr."""

import os
import stat
import sys
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, TextIO

from inspector.core.display import printable
from inspector.core.errors import InspectorError
from inspector.core.progress import Notice, Task

if TYPE_CHECKING:
    import rich.progress

_PATIENCE = 0.4
"""Seconds of work before a bar appears."""


def columns() -> int:
    try:
        return max(int(os.environ.get("COLUMNS") or os.get_terminal_size().columns or 80), 40)
    except (OSError, ValueError):
        return 100


def is_terminal(stream: TextIO | None) -> bool:
    """Whether the stream is a terminal. It is None if it was closed at the start."""
    return stream is not None and stream.isatty()


def has_colour(stream: TextIO | None) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (
        is_terminal(stream) and os.environ.get("TERM") != "dumb"
    )


def write(lines: Iterable[str], file_mark: bytes = b"") -> None:
    """Write UTF-8 to stdout. `file_mark` goes first if stdout is a new file, as after `>`."""
    if sys.stdout is None:
        raise InspectorError("Standard output is closed. Open it, or write to a file with -o.")
    stream = sys.stdout.buffer
    try:
        if file_mark and _is_empty_file(sys.stdout):
            stream.write(file_mark)
        stream.writelines(text.encode() for text in lines)
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or the exit flushes again
        if not isinstance(error, BrokenPipeError):
            raise InspectorError(
                f"Can't write the output: {error.strerror}. Check that it is open and has room."
            ) from error


def _tell(message: str) -> None:
    if sys.stderr is not None:
        sys.stderr.write(printable(message) + "\n")
        sys.stderr.flush()


def _is_empty_file(stream: TextIO) -> bool:
    try:
        status = os.fstat(stream.fileno())
    except (OSError, ValueError):
        return False
    return stat.S_ISREG(status.st_mode) and not status.st_size


class Console:
    """Writes notices to stderr. Pass its `progress` as the callback of slow work."""

    def __init__(self) -> None:
        self._task = ""
        self._since = 0.0
        self._bar: rich.progress.Progress | None = None

    def notice(self, message: str) -> None:
        self.end_progress()
        _tell(message)

    def progress(self, task: str, done: int, total: int | None) -> None:
        if isinstance(task, Notice):
            self.notice(task)
            return
        hints = task if isinstance(task, Task) else Task(task)
        if task != self._task:
            self.end_progress()
            self._task, self._since = task, time.monotonic()
        if self._since and time.monotonic() - self._since > _PATIENCE:
            self._since = 0
            if is_terminal(sys.stderr):
                self._start_bar(task, total, in_bytes=hints.in_bytes)
            elif hints.announce:
                _tell(f"{task}…")
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done, total=total)

    def _start_bar(self, task: str, total: int | None, *, in_bytes: bool) -> None:
        from rich import console, progress

        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(24),
            progress.DownloadColumn() if in_bytes else progress.TaskProgressColumn(),
            console=console.Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        self._bar.add_task(printable(task), total=total)
        self._bar.start()

    def end_progress(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar, self._task = None, ""
