"""How slow work tells a front end where it is. A listener may raise to cancel the work."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Progress = Callable[[str, int, int | None], None]
"""Called with what is being done, how much is done, and how much there is if that is known."""

T = TypeVar("T")


def silent(task: str, done: int, total: int | None) -> None:
    """The listener of those who don't listen."""


def tracked(items: Sequence[T], task: str, progress: Progress, every: int = 4096) -> Iterator[T]:
    for start in range(0, len(items), every):
        progress(task, start, len(items))
        yield from items[start : start + every]
