"""Writing files from the app. Quitting never loses a write, or its error."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from inspector.core.errors import InspectorError
from inspector.core.progress import Progress
from inspector.tui.jobs import Jobs, Work

_SECONDS_TO_READ = 3
"""What was on the screen for less than this before the end is said again afterwards."""


@dataclass
class _Write:
    name: str
    outcome: Future[list[str]]
    shown_at: float = float("inf")


class Writes:
    """Each write starts at once, in a thread that outlives the app."""

    def __init__(self, jobs: Jobs, say: Callable[[str], object]) -> None:
        self._jobs, self._say = jobs, say
        self._thread = ThreadPoolExecutor(1)
        self._writes: list[_Write] = []
        self.failed = False

    def start(self, path: Path, write: Callable[[Progress], list[str]]) -> None:
        """`write` returns what else the user should know of the file."""
        job = Work("Writing")
        record = _Write(str(path), self._thread.submit(write, job.progress))
        self._writes.append(record)

        def succeed(notes: list[str]) -> None:
            record.shown_at = time.monotonic()
            self._say(record.name)
            if notes:
                self._jobs.inform(" ".join(notes))

        self._jobs.watch(job, record.outcome, succeed, lambda error: self._fail(record, error))

    def refuse(self, error: InspectorError) -> None:
        """Show the error of a write that was made elsewhere, such as a verdict's."""
        record = _Write("", Future())
        record.outcome.set_exception(error)
        self._writes.append(record)
        self._fail(record, str(error))

    def _fail(self, record: _Write, message: str) -> None:
        record.shown_at = time.monotonic()
        self._jobs.complain(message)

    def finish(self) -> Iterator[str]:
        """After the app has ended, wait for each write, and yield what the user has not seen."""
        ended = time.monotonic()
        for record in self._writes:
            if ended - record.shown_at >= _SECONDS_TO_READ:
                continue
            if not record.outcome.done():
                yield f"Writing {record.name}…"
            try:
                yield from (*record.outcome.result(), f"Wrote {record.name}.")
            except InspectorError as error:
                self.failed = True
                yield f"Error: {error}"
