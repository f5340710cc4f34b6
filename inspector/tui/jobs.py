"""Slow work in background threads. A new job cancels the earlier job of its group."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from threading import Thread
from typing import Any, TypeVar, cast

from textual.app import App

from inspector.core.display import printable
from inspector.core.errors import InspectorError
from inspector.core.progress import Progress

T = TypeVar("T")

_HEAD_START = 3
"""The most seconds that a job waits for the one named by `after`."""
_PATIENCE = 0.15
"""Seconds of work before the title bar names a job."""


class _CancelledError(Exception):
    """Raised inside a job whose result nobody waits for."""


@dataclass(eq=False)
class Work:
    """A running job's progress, as the title bar shows it."""

    task: str
    done: int = 0
    total: int | None = None
    cancelled: bool = False
    started: float = field(default_factory=time.monotonic)

    def progress(self, task: str, done: int, total: int | None) -> None:
        if self.cancelled:
            raise _CancelledError
        self.task, self.done, self.total = task, done, total


class Jobs:
    def __init__(self, app: App[None], ended: Callable[[str, bool], None]) -> None:
        """`ended` gets the group of each job that ran to its end, and whether it succeeded."""
        self._app, self._ended = app, ended
        self._newest: dict[str, Work] = {}

    @property
    def slow(self) -> Work | None:
        """The job to show in the title bar: the latest slow one, if possible with a known total."""
        late = [job for job in self._newest.values() if time.monotonic() - job.started > _PATIENCE]
        return max(late, key=lambda job: (bool(job.total), job.started), default=None)

    @property
    def list_is_coming(self) -> bool:
        """Whether the rows on the screen are about to be replaced."""
        return self.is_running("list") or self.is_running("open")

    def is_running(self, group: str) -> bool:
        return group in self._newest

    def start(
        self,
        group: str,
        task: str,
        work: Callable[[Progress], T],
        then: Callable[[T], object],
        *,
        failed: Callable[[str], object] | None = None,
        delay: float = 0,
        after: str = "",
    ) -> None:
        """Run `work` in a thread, and then `then` or `failed` on the screen's thread.

        With `after`, the job first waits a few seconds at most for the job of that group.
        """
        self.cancel(group)
        job = self._newest[group] = Work(task)

        async def run() -> None:
            succeeded = False
            try:
                await asyncio.sleep(delay)
                if after:  # and a little longer, for its result to be drawn
                    await self._give_a_head_start(after)
                    await asyncio.sleep(0.2)
                if not job.cancelled:
                    result = await _in_thread(lambda: work(job.progress))
                    if not job.cancelled:
                        then(result)
                        succeeded = True
            except _CancelledError:
                pass
            except InspectorError as error:
                if not job.cancelled:
                    (failed or self.complain)(str(error))
            finally:
                job.cancelled = True
                if self._newest.get(group) is job:
                    del self._newest[group]
                    self._ended(group, succeeded)

        self._app.run_worker(cast(Any, run), task, group)

    def watch(self, job: Work, future: Future[Any], then: Callable[[], object]) -> None:
        """Show the progress of work that runs elsewhere, and call `then` when it has ended."""
        group = f"watch {id(job)}"
        self._newest[group] = job

        async def run() -> None:
            while not future.done():
                await asyncio.sleep(0.02)
            del self._newest[group]
            then()

        self._app.run_worker(cast(Any, run), job.task, group)

    async def _give_a_head_start(self, group: str) -> None:
        while (job := self._newest.get(group)) and time.monotonic() - job.started < _HEAD_START:
            await asyncio.sleep(0.02)

    def cancel(self, group: str) -> bool:
        """Cancel the group's job, and return whether there was one."""
        if job := self._newest.pop(group, None):
            job.cancelled = True
        return job is not None

    def inform(self, message: str) -> None:
        self._app.notify(printable(message), timeout=15, markup=False)

    def complain(self, message: str) -> None:
        self._app.notify(printable(message), severity="error", timeout=12, markup=False)


async def _in_thread(work: Callable[[], T]) -> T:
    """Run in a daemon thread. Textual's own would make quitting wait for a download."""
    future: Future[T] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
