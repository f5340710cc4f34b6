"""Writing files from the app. Quitting never loses a write, or its error."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from inspector.core.errors import InspectorError
from inspector.core.progress import Progress
from inspector.tui.jobs import Jobs, Work

T = TypeVar("T")

_SECONDS_TO_READ = 3
"""A message that was on the screen for less than this when the app ended is printed again."""


@dataclass
class _Write:
    path: Path | None
    """None for a verdict, whose success needs no words."""
    outcome: Future[Any]
    shown_at: float = float("inf")


class Writes:
    """Runs writes in background threads, which go on after the app has quit."""

    def __init__(self, jobs: Jobs, wrote: Callable[[str], object]) -> None:
        self._jobs, self._wrote = jobs, wrote
        self._for_files = ThreadPoolExecutor(1)
        self._for_verdicts = ThreadPoolExecutor(1)  # they keep their order, and wait for no report
        self._writes: list[_Write] = []
        self.failed = False

    def start(self, path: Path, write: Callable[[Progress], list[str]]) -> None:
        """Write a file. `write` returns what else the user should know of it."""
        job = Work("Writing")
        outcome = self._for_files.submit(write, job.progress)

        def ended() -> None:
            if outcome.exception() is None:
                self._wrote(str(path))
                if notes := outcome.result():
                    self._jobs.inform(" ".join(notes))

        self._watch(job, _Write(path, outcome), ended)

    def save(self, change: Callable[[], T], ended: Callable[[], None]) -> Future[T]:
        """Change the review file. `ended` is called also if that fails."""
        outcome = self._for_verdicts.submit(change)
        self._watch(Work("Saving verdicts"), _Write(None, outcome), ended)
        return outcome

    def _watch(self, job: Work, write: _Write, ended: Callable[[], None]) -> None:
        def show() -> None:
            write.shown_at = time.monotonic()
            try:
                write.outcome.result()
            except InspectorError as error:
                self._jobs.complain(str(error))
            ended()

        self._writes.append(write)
        self._jobs.watch(job, write.outcome, show)

    def finish(self) -> Iterator[str]:
        """After the app has ended, wait for each write, and yield what the user has not seen."""
        ended = time.monotonic()
        for write in self._writes:
            if ended - write.shown_at >= _SECONDS_TO_READ:
                continue
            if write.path and not write.outcome.done():
                yield f"Writing {write.path}…"
            try:
                notes = write.outcome.result()
            except InspectorError as error:
                self.failed = True
                yield f"Error: {error}"
            else:
                yield from (*notes, f"Wrote {write.path}.") if write.path else ()
