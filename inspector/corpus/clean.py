"""Writes a corpus again without some of its records, in the same formats and names."""

import shutil
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO

from inspector.core.errors import InspectorError
from inspector.core.files import cannot_write, replacing
from inspector.core.progress import Progress
from inspector.corpus import streams
from inspector.corpus.documents import Reading, Shard
from inspector.corpus.executor import Executor
from inspector.corpus.files import CorpusFile, has_changed
from inspector.corpus.reader import Advance, format_module
from inspector.corpus.state import State
from inspector.corpus.totals import Totals, advancing


@dataclass(frozen=True)
class _Copy:
    file: CorpusFile
    target: Path
    without: frozenset[int]
    is_broken: bool
    """Whether the scan has reported that its end can't be read."""

    @property
    def size(self) -> int:
        return self.file.size or 0


@dataclass(frozen=True)
class _CleanJob:
    reading: Reading

    def prepare(self) -> Callable[[_Copy, Advance], None]:
        return self._write

    def _write(self, copy: _Copy, advance: Advance) -> None:
        """The copy lands by rename, so a task that runs twice or is killed leaves no half."""
        is_one_document = copy.file.format == "text" and not self.reading.lines
        is_unreadable = copy.is_broken and copy.without == {1} and copy.file.format == "parquet"
        if is_unreadable or (is_one_document and copy.without):
            try:
                copy.target.unlink(missing_ok=True)  # an earlier run may have kept it
            except OSError as error:
                raise cannot_write(copy.target, error) from error
        else:
            with (
                streams.reading(copy.file.path, copy.file.name) as stored,
                replacing(copy.target, make_folder=True) as out,
            ):
                self._copy_records(copy, stored, out)
        advance(copy.size)

    def _copy_records(self, copy: _Copy, stored: IO[bytes], out: IO[bytes]) -> None:
        file = copy.file
        if not copy.without:
            shutil.copyfileobj(stored, out)
            return
        module = format_module(file, self.reading)
        try:
            with (
                streams.compressing(
                    out, file.compression, each_write=file.format == "wet"
                ) as packed,
                streams.decompressing(stored, file.compression) as stream,
            ):
                module.copy(stream, packed, Shard(file), self.reading, copy.without)
        except streams.BrokenFileError as error:
            if not copy.is_broken:  # in a column that the scan did not read
                raise InspectorError(f"{file.name} {error}. Fetch it again.") from error


def write_copies(
    targets: Mapping[CorpusFile, Path],
    totals: Totals,
    reading: Reading,
    executor: Executor,
    state: State | None,
    progress: Progress,
) -> None:
    numbers: dict[CorpusFile, set[int]] = defaultdict(set)
    for (file, number), _ in chain(totals.flagged, totals.damage):
        numbers[file].add(number)
    copies = [
        _Copy(file, target, frozenset(numbers[file]), file in totals.broken_files)
        for file, target in targets.items()
    ]
    if state:
        copies = [c for c in copies if not state.load(_key(c, reading), Shard(c.file))]
    advance = advancing("Writing the clean corpus", sum(copy.size for copy in copies), progress)
    with closing(executor.run(_CleanJob(reading), copies, advance)) as finished:
        for place, _ in finished:
            copy = copies[place]
            if has_changed(copy.file):
                copy.target.unlink(missing_ok=True)
                raise InspectorError(
                    f"{copy.file.name} changed during the scan. Scan it again when it is complete."
                )
            if state:
                state.save(_key(copy, reading), Shard(copy.file), b"written")


def _key(copy: _Copy, reading: Reading) -> str:
    """It names the copy as it now is, so one that was changed or removed is written again."""
    written = None
    with suppress(OSError):
        status = copy.target.stat()
        written = (status.st_size, status.st_mtime_ns)
    return ascii((str(copy.target), written, sorted(copy.without), reading))
