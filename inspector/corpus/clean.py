"""Writes a corpus again without some of its records, in the same formats and names."""

import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO

from inspector.core.errors import InspectorError
from inspector.core.files import cannot_write, remove_drafts, replacing
from inspector.core.progress import Progress
from inspector.corpus.compression import compressing
from inspector.corpus.documents import Reading, Shard
from inspector.corpus.executor import Executor
from inspector.corpus.files import CorpusFile, has_changed
from inspector.corpus.reader import Advance, format_module
from inspector.corpus.state import State
from inspector.corpus.streams import BrokenFileError
from inspector.corpus.totals import Totals, advancing


@dataclass(frozen=True)
class Copy:
    file: CorpusFile
    target: Path
    without: frozenset[int]
    is_broken: bool
    """Whether the scan has reported that its end can't be read."""

    @property
    def size(self) -> int:
        return self.file.size or 0

    @property
    def is_unreadable(self) -> bool:
        """Whether it broke before its first record, so that not even an empty copy is valid."""
        has_frame = self.file.format not in ("text", "jsonl", "wet")
        return self.is_broken and self.without == {1} and has_frame


@dataclass(frozen=True)
class _CleanJob:
    reading: Reading

    def prepare(self) -> Callable[[Copy, Advance], None]:
        return self._write

    def _write(self, copy: Copy, advance: Advance) -> None:
        """Write one copy. It is renamed into place, so a killed task leaves no partial file."""
        is_one_document = copy.file.format == "text" and not self.reading.lines
        if copy.is_unreadable or (is_one_document and copy.without):
            try:
                copy.target.unlink(missing_ok=True)  # an earlier run may have kept it
            except OSError as error:
                raise cannot_write(copy.target, error) from error
        elif copy.without:
            self._write_records(copy)
        else:
            with copy.file.open() as stored, replacing(copy.target, make_folder=True) as out:
                shutil.copyfileobj(stored, out)
        advance(copy.size)

    def _write_records(self, copy: Copy) -> None:
        file = copy.file
        module = format_module(file, self.reading)
        with (
            file.open() as stored,
            replacing(copy.target, make_folder=True) as out,
            compressing(out, file.compression, each_write=file.format == "wet") as packed,
            _content_of(copy, stored) as stream,
        ):
            module.copy(stream, packed, Shard(file), self.reading, copy.without)


def plan_copies(targets: Mapping[CorpusFile, Path], totals: Totals) -> list[Copy]:
    """Return the copies to write. Refuse, before any is written, one that would change a value."""
    numbers: dict[CorpusFile, set[int]] = defaultdict(set)
    for (file, number), _ in chain(totals.flagged, totals.damage):
        numbers[file].add(number)
    copies = [
        Copy(file, target, frozenset(numbers[file]), file in totals.broken_files)
        for file, target in targets.items()
    ]
    for copy in copies:
        if copy.file.format == "parquet" and copy.without:
            from inspector.corpus.formats.parquet import check_copy

            with copy.file.open() as stored, _content_of(copy, stored) as stream:
                check_copy(stream, copy.file.name)
    return copies


@contextmanager
def _content_of(copy: Copy, stored: IO[bytes]) -> Iterator[IO[bytes]]:
    file = copy.file
    try:
        with file.content(stored) as stream:
            yield stream
    except BrokenFileError as error:
        if not copy.is_broken:  # in a column that the scan did not read
            raise InspectorError(f"{file.name} {error}. Fetch it again.") from error


def write_copies(
    copies: Sequence[Copy],
    reading: Reading,
    executor: Executor,
    state: State | None,
    progress: Progress,
) -> None:
    targets = [copy.target for copy in copies]
    if state:
        copies = [c for c in copies if not state.load(_key(c, reading), Shard(c.file))]
    advance = advancing("Writing the clean corpus", sum(copy.size for copy in copies), progress)
    with (
        _removing_drafts(targets),
        closing(executor.run(_CleanJob(reading), copies, advance)) as finished,
    ):
        for place, _ in finished:
            copy = copies[place]
            if has_changed(copy.file):
                copy.target.unlink(missing_ok=True)
                raise InspectorError(
                    f"{copy.file.name} changed during the scan. Scan it again when it is complete."
                )
            if state:
                state.save(_key(copy, reading), Shard(copy.file), b"written")


@contextmanager
def _removing_drafts(targets: Sequence[Path]) -> Iterator[None]:
    """Remove what `replacing` leaves if its process is killed, in this run or an earlier one."""
    try:
        yield
    finally:
        remove_drafts(targets)


def _key(copy: Copy, reading: Reading) -> str:
    """Return the key under which `--state` records that this copy is written.

    It includes the copy's size and time, so one that was changed or removed is written again.
    """
    written = None
    with suppress(OSError):
        status = copy.target.stat()
        written = (status.st_size, status.st_mtime_ns)
    return ascii((str(copy.target), written, sorted(copy.without), reading))
