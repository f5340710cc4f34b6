"""Writes a corpus again without some of its records, in the same formats and names."""

import json
import os
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import IO

from inspector.core.errors import InspectorError
from inspector.core.files import cannot_write, check_writable, replacing
from inspector.core.progress import Progress
from inspector.corpus import streams
from inspector.corpus.documents import Reading, Shard
from inspector.corpus.executor import Executor
from inspector.corpus.files import DROPPED_LIST, CorpusFile, Source, files_of, has_changed
from inspector.corpus.reader import Advance, format_module
from inspector.corpus.state import State
from inspector.corpus.totals import Place, advancing


def destinations(sources: Sequence[Source], folder: Path) -> dict[CorpusFile, Path]:
    """Return where each file's copy goes. Refuse a folder in which anything could be lost."""
    files = files_of(sources)
    if pipes := [file.name for file in files if file.is_pipe]:
        raise InspectorError(f"--clean reads {pipes[0]} twice, which needs a file. Save it first.")
    if folder.exists() and not folder.is_dir():
        raise InspectorError(f"{folder} is a file. Give --clean a folder.")
    levels = zip(*(_parts(source.folder) for source in sources), strict=False)
    root = list(takewhile(lambda names: len(set(names)) == 1, levels))
    targets = {f: folder.absolute().joinpath(*_parts(f.path)[len(root) :]) for f in files}
    inputs = {_identity(Path(file.path)) for file in files} - {None}
    is_ours = (folder / DROPPED_LIST).is_file()
    for target in (*targets.values(), folder / DROPPED_LIST):
        if _identity(target) in inputs:
            raise InspectorError(
                f"--clean would write over {target}, which is an input. Give it another folder."
            )
        if os.path.lexists(target) and not is_ours:
            raise InspectorError(
                f"{target} exists, and --clean did not write it. Give it an empty folder."
            )
        check_writable(target)
    if len(set(targets.values())) < len(targets):
        raise InspectorError("Two files would get the same name. Clean them into two folders.")
    return targets


def _parts(path: str) -> list[str]:
    """The names in a path or URL. None of them leads out of a folder."""
    plain = path.partition("::")[0].partition("?")[0] if streams.is_url(path) else path
    names = plain.replace(os.sep, "/").split("/")
    return [name.removesuffix(":") for name in names if name not in ("", ".", "..")]


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None


@dataclass(frozen=True)
class _Copy:
    file: CorpusFile
    target: Path
    without: frozenset[int]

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
        if copy.without and copy.file.format == "text" and not self.reading.lines:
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
        with (
            streams.compressing(out, file.compression) as packed,
            suppress(streams.BrokenFileError),  # the scan has reported it
            streams.decompressing(stored, file.compression) as stream,
        ):
            module = format_module(file, self.reading)
            module.copy(stream, packed, Shard(file), self.reading, copy.without)


def write_dropped_list(folder: Path, entries: Iterable[Mapping[str, object]]) -> None:
    with replacing(folder / DROPPED_LIST, make_folder=True) as stream:
        stream.writelines(json.dumps(entry).encode() + b"\n" for entry in entries)


def write_copies(
    targets: Mapping[CorpusFile, Path],
    dropped: Iterable[Place],
    reading: Reading,
    executor: Executor,
    state: State | None,
    progress: Progress,
) -> None:
    numbers: dict[CorpusFile, set[int]] = defaultdict(set)
    for file, number in dropped:
        numbers[file].add(number)
    copies = [_Copy(file, target, frozenset(numbers[file])) for file, target in targets.items()]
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
