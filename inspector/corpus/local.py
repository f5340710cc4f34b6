"""Runs a job on this machine, with a process for each core."""

import os
import signal
import threading
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from itertools import islice
from typing import Any

from inspector.core.errors import InspectorError
from inspector.corpus.executor import Done, Job
from inspector.corpus.reader import Advance

_REDRAW = 0.1
"""Seconds between reports of progress."""


def cores() -> int:
    """The cores that this process may use, also within a container's quota."""
    import loky

    return int(loky.cpu_count())


class LocalExecutor:
    def __init__(self, jobs: int) -> None:
        self._jobs = jobs

    def run(
        self, job: Job[Any, Done], items: Sequence[Any], advance: Advance
    ) -> Generator[tuple[int, Done], None, None]:
        workers = min(self._jobs, len(items))
        if workers > 1:
            yield from _in_processes(job, items, advance, workers)
        elif items:
            work = job.prepare()
            yield from enumerate(work(item, advance) for item in items)


def _in_processes(
    job: Job[Any, Done], items: Sequence[Any], advance: Advance, workers: int
) -> Generator[tuple[int, Done], None, None]:
    """Run the job in a pool of worker processes.

    loky starts fresh processes, which is safe beside threads, and needs no `__main__` guard.
    """
    import loky

    reports = loky.backend.get_context().SimpleQueue()
    pool = loky.ProcessPoolExecutor(
        workers,
        initializer=_start_worker,
        initargs=(job, reports, os.getpid()),
        env={"TOKENIZERS_PARALLELISM": "false", "OPENBLAS_NUM_THREADS": "1"},
    )
    waiting = enumerate(items)
    running: dict[Future[Done], int] = {}
    try:
        while True:
            for place, item in islice(waiting, 4 * workers - len(running)):
                running[pool.submit(_run_item, item)] = place
            if not running:
                break
            finished, _ = wait(running, _REDRAW, FIRST_COMPLETED)
            while not reports.empty():
                advance(reports.get())
            for future in sorted(finished, key=running.__getitem__):
                yield running.pop(future), future.result()
    except BrokenExecutor as error:
        raise InspectorError(
            "A worker process was killed, perhaps for lack of memory. Try fewer --jobs, "
            "and --state DIR to keep what is done."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


class _Worker:
    """The state of a worker process."""

    job: Job[Any, Any]
    advance: Advance
    work: Callable[[Any, Advance], Any] | None = None


_worker = _Worker()


def _start_worker(job: Job[Any, Any], reports: Any, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which ends us
    _worker.job, _worker.advance = job, reports.put
    threading.Thread(target=_exit_with_parent, args=(parent,), daemon=True).start()


def _exit_with_parent(parent: int) -> None:
    """End this worker when its parent is gone, since a killed parent can't stop it."""
    while os.name != "posix" or os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _run_item(item: Any) -> Any:
    if _worker.work is None:  # not in the initializer, whose errors would reach no one
        _worker.work = _worker.job.prepare()
    return _worker.work(item, _worker.advance)
