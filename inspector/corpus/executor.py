"""What runs a job on shards. The executors are in `local` and `on_ray`."""

from collections.abc import Callable, Generator, Sequence
from typing import Any, Protocol, TypeVar

from inspector.corpus.reader import Advance

Item = TypeVar("Item", contravariant=True)
Done = TypeVar("Done", covariant=True)


class Job(Protocol[Item, Done]):
    """Plain data that pickles. Running an item twice does no harm."""

    def prepare(self) -> Callable[[Item, Advance], Done]: ...


class Executor(Protocol):
    def run(
        self, job: Job[Any, Done], items: Sequence[Any], advance: Advance
    ) -> Generator[tuple[int, Done], None, None]:
        """Yield the place and outcome of each item as it finishes. An item has a `size` in bytes.

        Items start in order. Closing the iterator cancels those that are left.
        """
