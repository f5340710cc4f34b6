"""How slow work reports its progress. A callback may raise to cancel the work."""

from collections.abc import Callable, Iterator, Sequence
from typing import Self, TypeVar

Progress = Callable[[str, int, int | None], None]
"""Called with what is being done, how much is done, and how much there is if that is known."""

T = TypeVar("T")


class Task(str):
    """The name of a task, with hints on how to show it. To other callbacks it is a plain str."""

    in_bytes: bool
    """Whether the amounts are bytes."""
    announce: bool
    """Whether it can take so long that even a log, which has no progress bar, should name it."""

    def __new__(cls, name: str, *, in_bytes: bool = False, announce: bool = False) -> Self:
        task = super().__new__(cls, name)
        task.in_bytes, task.announce = in_bytes, announce
        return task


class Notice(str):
    """A sentence that is reported in place of a task. A front end says it at once."""


def downloading(what: str) -> Task:
    return Task(f"Downloading {what}", in_bytes=True, announce=True)


def silent(task: str, done: int, total: int | None) -> None:
    """A progress callback that does nothing."""


def tracked(items: Sequence[T], task: str, progress: Progress, every: int = 4096) -> Iterator[T]:
    """Yield the items, and report progress before each batch of `every`."""
    for start in range(0, len(items), every):
        progress(task, start, len(items))
        yield from items[start : start + every]
