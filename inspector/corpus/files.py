"""Finds the files of a corpus from paths, folders, globs and URLs."""

import dataclasses
import glob
import io
import os
import posixpath
import re
import stat
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from inspector.core.errors import InspectorError
from inspector.core.files import AnyPath
from inspector.core.textfile import STDIN, check_encoding
from inspector.corpus import remote, streams
from inspector.corpus.compression import Compression, decompressing
from inspector.corpus.identify import Format, Kind, identify, named_kind, wet_kind
from inspector.corpus.remote import WILDCARD, is_url

DROPPED_LIST = "_dropped.jsonl"

_BOOKKEEPING = (DROPPED_LIST, "_SUCCESS", "_metadata", "_common_metadata", "__MACOSX")
_DESCRIPTIONS = ("dataset_dict.json", "dataset_infos.json")
_BESIDE_ARROW = ("dataset_info.json", "state.json")
_OPENED_AT_ONCE = 16


class NoSuchFileError(InspectorError):
    """A path, a folder or a glob holds no file."""


@dataclass(frozen=True)
class CorpusFile:
    name: str
    """As the user would type it."""
    path: str
    """An absolute path, a URL, or `-` for standard input."""
    size: int | None = None
    """None for a pipe, and where a server does not say."""
    stamp: str | None = None
    """Changes whenever the content does. None where that can't be told."""
    kind: Kind = dataclasses.field(default_factory=Kind)
    pipe: streams.Pipe | None = dataclasses.field(default=None, compare=False)

    @property
    def format(self) -> Format:
        return self.kind.format

    @property
    def compression(self) -> Compression | None:
        return self.kind.compression

    @property
    def is_pipe(self) -> bool:
        """Whether it can be read only once, and only by this process."""
        return self.size is None and not is_url(self.path)

    @property
    def title(self) -> str:
        """Its name at the start of a message."""
        return "Standard input" if self.path == str(STDIN) else self.name

    def open(self) -> AbstractContextManager[IO[bytes]]:
        """Open it as it is stored."""
        return streams.reading(self.pipe or self.path, self.title)

    def content(self, stored: IO[bytes]) -> AbstractContextManager[IO[bytes]]:
        """Take the compression off what `open` gave."""
        return decompressing(stored, self.compression, must_seek=self.format == "parquet")


@dataclass(frozen=True)
class CorpusPath:
    """What one argument names."""

    name: str
    folder: str
    """The folder that holds all of its files."""
    files: list[CorpusFile]

    def would_read_any(self, paths: Iterable[Path]) -> bool:
        """Whether a file written at one of the paths would be part of this folder or glob."""
        named = remote.local_path(self.name) if self.name.startswith("file:") else self.name
        if named is None or is_url(named) or named == str(STDIN):
            return False
        if Path(named).exists() and not Path(named).is_dir():
            return False
        from fsspec.utils import glob_translate

        wildcards = Path(_absolute(named)).relative_to(self.folder).as_posix()
        pattern = re.compile(".*" if wildcards == "." else glob_translate(wildcards))
        folder = Path(self.folder).resolve()
        return any(
            pattern.match(part.relative_to(folder).as_posix())
            for path in map(Path.resolve, paths)
            for part in (path, *path.parents)  # a folder that a glob matches is read whole
            if folder in part.parents
        )


def find_sources(
    paths: AnyPath | Iterable[AnyPath], *, field: str | None = None, encoding: str | None = None
) -> list[CorpusPath]:
    """Return a source for each path.

    Give `field` only if the user named one. A pipe or a `.txt` file is then read as records.
    """
    check_encoding(encoding)
    listed = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not all(isinstance(path, str | os.PathLike) for path in listed):
        raise InspectorError("A corpus is named by paths. Give each as a str or a Path.")
    names = [os.fspath(path) for path in listed]
    if len(names) > 1:  # the shell's `clean/*` matches it too
        names = [name for name in names if PurePath(name).name != DROPPED_LIST]
    sources = _identified(list(map(_source, names)), field, encoding)
    return [_unpacked(source, field, encoding) for source in sources]


def files_of(sources: Iterable[CorpusPath]) -> list[CorpusFile]:
    """Return each file once, however many of the sources name it."""
    unique: dict[str, CorpusFile] = {}
    for source in sources:
        for file in source.files:
            unique.setdefault(file.path, file)
    return list(unique.values())


def local_paths(sources: Iterable[CorpusPath]) -> list[Path]:
    """Return the files on this machine, an archive that holds the corpus among them."""
    paths = (
        file.path.rpartition("::")[2] if is_url(file.path) else file.path
        for file in files_of(sources)
    )
    return [Path(path) for path in dict.fromkeys(paths) if not is_url(path)]


def text_size(files: Iterable[CorpusFile]) -> int:
    """Estimate the bytes of text. Compression saves about two thirds, and a pipe counts as 0."""
    return sum((f.size or 0) * (3 if f.compression or f.format == "parquet" else 1) for f in files)


def has_changed(file: CorpusFile) -> bool:
    with streams.reporting_errors(file.name):
        now = remote.look_again(file.path) if is_url(file.path) else _local_file(file.path)
    return (now.size, now.stamp) != (file.size, file.stamp)


def _source(name: str) -> CorpusPath:
    with streams.reporting_errors(name):
        source = _remote(name) if is_url(name) else _local(name)
    if not source.files:
        raise NoSuchFileError(f"There is no file in {name}. Check the path.")
    return source


def _local(name: str) -> CorpusPath:
    if name == str(STDIN):
        return CorpusPath(name, "", [CorpusFile(name, name)])
    path = Path(name)
    if name and path.is_dir():
        return CorpusPath(name, _absolute(name), list(map(_local_file, _walk(name))))
    if name and path.exists():
        return CorpusPath(name, _absolute(path.parent), [_local_file(name)])
    if not WILDCARD.search(name):
        raise NoSuchFileError(f"There is no file {name}. Check the path.")
    matches = sorted(glob.glob(name, recursive=True))  # noqa: PTH207
    names = [n for match in matches for n in (_walk(match) if Path(match).is_dir() else [match])]
    files = [_local_file(n) for n in dict.fromkeys(names) if PurePath(n).name not in _BOOKKEEPING]
    before_wildcard = PurePath(WILDCARD.split(name)[0] + "x").parent
    return CorpusPath(name, _absolute(before_wildcard), files)


def _walk(folder: str, above: frozenset[Path] = frozenset()) -> Iterator[str]:
    """Yield the files under a folder in name order. Links are followed, but not round a loop."""
    if (real := Path(folder).resolve()) in above:
        return
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    is_saved_data_set = any(entry.name == "state.json" for entry in entries)
    for entry in entries:
        is_cache = is_saved_data_set and PurePath(entry.name).match("cache-*.arrow")
        if is_cache or _is_left_out(entry.name):
            continue
        if entry.is_dir():
            yield from _walk(entry.path, above | {real})
        elif entry.is_file() or entry.is_symlink():  # a broken link is reported, not passed over
            yield entry.path


def _is_left_out(name: str) -> bool:
    return (name.startswith(".") and name != ".") or name in _BOOKKEEPING


def _absolute(path: AnyPath) -> str:
    return os.path.abspath(path)  # noqa: PTH100 (resolving links would lose the file's name)


def _local_file(name: str) -> CorpusFile:
    with streams.reporting_errors(name):
        status = Path(name).stat()
    if not stat.S_ISREG(status.st_mode):
        return CorpusFile(name, _absolute(name))
    return CorpusFile(name, _absolute(name), status.st_size, remote.local_stamp(status))


def _remote(url: str) -> CorpusPath:
    inner, chain, outer = url.partition("::")
    is_local_archive = remote.is_in_archive(url) and not is_url(outer)
    located = inner + chain + _absolute(outer) if is_local_archive else url
    if (path := remote.local_path(located)) is not None:
        return replace(_local(path), name=url)
    folder, found = remote.list_files(located)
    files = [
        CorpusFile(file.url.partition("::")[0] + chain + outer, *file)
        for inside, file in found
        if not any(map(_is_left_out, inside.split("/")))
    ]
    return CorpusPath(url, folder, files)


def _unpacked(source: CorpusPath, field: str | None, encoding: str | None) -> CorpusPath:
    """Return the files in an archive that is named by itself.

    One in a folder is left alone, since what it holds often lies unpacked beside it.
    """
    file = source.files[0]
    if file.name != source.name or not file.kind.archive or file.is_pipe:
        return source
    [inside] = _identified([_source(f"{file.kind.archive}://**::{file.name}")], field, encoding)
    return replace(inside, name=source.name)


def _identified(
    sources: Sequence[CorpusPath], field: str | None, encoding: str | None
) -> list[CorpusPath]:
    files = files_of(sources)
    with_arrow = {_folder_of(file) for file in files if named_kind(file.name)[0] == "arrow"}
    look = partial(_with_kind, field=field, encoding=encoding, with_arrow=with_arrow)
    if all(is_url(file.path) and not remote.is_in_archive(file.path) for file in files):
        with ThreadPoolExecutor(_OPENED_AT_ONCE) as pool:
            known = {file.path: file for file in pool.map(look, files)}
    else:
        known = {file.path: file for file in map(look, files)}
    return [
        replace(source, files=[replace(known[f.path], name=f.name) for f in source.files])
        for source in sources
    ]


def _folder_of(file: CorpusFile) -> str:
    return posixpath.dirname(remote.bare(file.path).replace(os.sep, "/"))


def _with_kind(
    file: CorpusFile, field: str | None, encoding: str | None, with_arrow: set[str]
) -> CorpusFile:
    name = PurePath(remote.bare(file.path)).name
    if name in _DESCRIPTIONS or (name in _BESIDE_ARROW and _folder_of(file) in with_arrow):
        return replace(file, kind=Kind("metadata"))
    named, compression = named_kind(file.name)
    if is_url(file.path) and named == "wet":  # a crawl has too many files to open each twice
        return replace(file, kind=wet_kind(field)._replace(compression=compression))
    if file.is_pipe:
        with streams.reporting_errors(file.title):
            pipe = streams.Pipe(file.path)
        head = io.BufferedReader(io.BytesIO(pipe.head))
        kind = identify(file.name, head, field, encoding, is_pipe=True)
        return replace(file, kind=kind, pipe=pipe)
    with streams.reading(file.path, file.name, only_head=True) as stored:
        return replace(file, kind=identify(file.name, stored, field, encoding, is_pipe=False))
