"""Finds the files of a corpus from paths, folders, globs and URLs, and tells their formats."""

import glob
import os
import posixpath
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Any, Literal

from inspector.core.errors import InspectorError
from inspector.core.files import AnyPath
from inspector.core.textfile import decode
from inspector.corpus import streams
from inspector.corpus.streams import STDIN, Compression, is_url

Format = Literal["text", "jsonl", "parquet", "wet"]

DROPPED_LIST = "_dropped.jsonl"

_FORMATS: dict[str, Format] = {
    ".txt": "text",
    ".md": "text",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",  # C4 and Dolma name their JSON Lines so
    ".parquet": "parquet",
    ".wet": "wet",
}
_BOOKKEEPING = (DROPPED_LIST, "_SUCCESS", "_metadata", "_common_metadata")
_VERSION_KEYS = ("etag", "md5hash", "generation", "mtime", "lastmodified", "last_modified")
_WILDCARD = re.compile(r"[*?[]")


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
    format: Format = "text"
    compression: Compression | None = None

    @property
    def is_pipe(self) -> bool:
        """Whether it can be read only once, and only by this process."""
        return self.size is None and not is_url(self.path)


@dataclass(frozen=True)
class CorpusPath:
    """What one argument names."""

    name: str
    folder: str
    """The folder that holds all of its files."""
    files: list[CorpusFile]


def find_sources(
    paths: AnyPath | Iterable[AnyPath], *, field: str | None = None
) -> list[CorpusPath]:
    """Return a source for each path. With a `field`, a pipe is taken to hold JSON Lines."""
    listed = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not all(isinstance(path, str | os.PathLike) for path in listed):
        raise InspectorError("A corpus is named by paths. Give each as a str or a Path.")
    names = [os.fspath(path) for path in listed]
    if len(names) > 1:  # the shell's `clean/*` matches it too
        names = [name for name in names if PurePath(name).name != DROPPED_LIST]
    sources = []
    for name in names:
        with streams.reporting_errors(name):
            source = _remote(name) if is_url(name) else _local(name)
        if not source.files:
            raise NoSuchFileError(f"There is no file in {name}. Check the path.")
        sources.append(replace(source, files=[_identified(f, field) for f in source.files]))
    return sources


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
    return [Path(path) for path in paths if not is_url(path)]


def text_size(files: Iterable[CorpusFile]) -> int:
    """Estimate the bytes of text. Compression saves about two thirds, and a pipe counts as 0."""
    return sum((f.size or 0) * (3 if f.compression or f.format == "parquet" else 1) for f in files)


def has_changed(file: CorpusFile) -> bool:
    with streams.reporting_errors(file.name):
        now = _remote(file.path).files[0] if is_url(file.path) else _local_file(file.path)
    return now.stamp != file.stamp


def _local(name: str) -> CorpusPath:
    if name == STDIN:
        return CorpusPath(name, "", [CorpusFile(name, name)])
    path = Path(name)
    if name and path.is_dir():
        return CorpusPath(name, _absolute(name), list(map(_local_file, _walk(name))))
    if name and path.exists():
        return CorpusPath(name, _absolute(path.parent), [_local_file(name)])
    if not _WILDCARD.search(name):
        raise NoSuchFileError(f"There is no file {name}. Check the path.")
    matches = sorted(glob.glob(name, recursive=True))  # noqa: PTH207
    names = [n for match in matches for n in (_walk(match) if Path(match).is_dir() else [match])]
    files = [_local_file(n) for n in dict.fromkeys(names) if PurePath(n).name not in _BOOKKEEPING]
    before_wildcard = PurePath(_WILDCARD.split(name)[0] + "x").parent
    return CorpusPath(name, _absolute(before_wildcard), files)


def _walk(folder: str, above: frozenset[Path] = frozenset()) -> Iterator[str]:
    """Yield the files under a folder in name order. Links are followed, but not round a loop."""
    if (real := Path(folder).resolve()) in above:
        return
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    for entry in entries:
        if _is_left_out(entry.name):
            continue
        if entry.is_dir():
            yield from _walk(entry.path, above | {real})
        elif entry.is_file() or entry.is_symlink():  # a broken link is reported, not passed over
            yield entry.path


def _is_left_out(name: str) -> bool:
    return name.startswith(".") or name in _BOOKKEEPING


def _absolute(path: AnyPath) -> str:
    return os.path.abspath(path)  # noqa: PTH100 (resolving links would lose the file's name)


def _local_file(name: str) -> CorpusFile:
    with streams.reporting_errors(name):
        status = Path(name).stat()
    if not stat.S_ISREG(status.st_mode):
        return CorpusFile(name, _absolute(name))
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
    return CorpusFile(name, _absolute(name), status.st_size, stamp)


def _remote(url: str) -> CorpusPath:
    from fsspec.core import url_to_fs

    system, path = url_to_fs(url)
    if "file" in system.protocol:
        return replace(_local(path), name=url)
    found: dict[str, Any]
    if url.startswith(("http://", "https://")) and "*" not in url:  # a web page is no folder
        folder, found = posixpath.dirname(path), {path: system.info(path)}
    elif _WILDCARD.search(path):
        folder, found = posixpath.dirname(_WILDCARD.split(path)[0]), system.glob(path, detail=True)
    elif system.isdir(path):
        folder, found = path, system.find(path, detail=True)
    else:
        folder, found = posixpath.dirname(path), {path: system.info(path)}
    if url.startswith(("http://", "https://")) and "*" in url:  # a page of links has no sizes
        found = {name: system.info(name) for name in found}
    _, chain, outer = url.partition("::")  # as in zip://a.jsonl::archive.zip
    files = [
        _remote_file(system.unstrip_protocol(name) + chain + outer, details)
        for name, details in sorted(found.items())
        if details["type"] == "file"
        if name == path or not any(map(_is_left_out, name.removeprefix(folder).split("/")))
    ]
    return CorpusPath(url, system.unstrip_protocol(folder), files)


def _remote_file(url: str, details: dict[str, Any]) -> CorpusFile:
    version = [f"{value}" for key, value in sorted(details.items()) if key.lower() in _VERSION_KEYS]
    stamp = " ".join([str(details["size"]), *version]) if version else None
    return CorpusFile(url, url, details["size"], stamp)


def _identified(file: CorpusFile, field: str | None) -> CorpusFile:
    """Tell the format and compression by the name, or else by the first bytes."""
    name = file.name.partition("::")[0].partition("?")[0] if is_url(file.name) else file.name
    path = PurePath(name.lower())
    compression = streams.SUFFIXES.get(path.suffix)
    suffix = PurePath(path.stem).suffix if compression else path.suffix
    if suffix in _FORMATS:
        return replace(file, format=_FORMATS[suffix], compression=compression)
    if file.is_pipe:
        return replace(file, format="jsonl" if field else "text", compression=compression)
    head = b""
    with streams.reading(file.path, file.name) as stream:
        first = streams.peek(stream, 4)
        signed = (kind for mark, kind in streams.SIGNATURES.items() if first.startswith(mark))
        compression = next(signed, compression)
        with suppress(streams.BrokenFileError), streams.decompressing(stream, compression) as inner:
            head = inner.read(64)
    return replace(file, format=_format_of(head), compression=compression)


def _format_of(head: bytes) -> Format:
    if head.startswith(b"PAR1"):
        return "parquet"
    if head.startswith(b"WARC/1."):
        return "wet"
    return "jsonl" if re.match(r'\s*\{ *"', decode(head, "replace")) else "text"
