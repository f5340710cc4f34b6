"""Files behind a URL, with fsspec: object stores, the hub, web servers and archives."""

import gzip
import lzma
import os
import posixpath
import re
import tarfile
import threading
import zipfile
import zlib
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple

WILDCARD = re.compile(r"[*?[]")

_URL = re.compile(r"(?:\w+::)*[\w+.-]+://")
_SILENT_SECONDS = 300
_TAR_SUFFIXES = {".tgz": "gzip", ".tbz2": "bz2", ".txz": "xz", ".tzst": "zstd"}
_TAR_END = 1 << 24
"""More than the zeros that end any tar, so that a compressed one is read up to its checksum."""
_BAD_ARCHIVE = (
    EOFError,
    zipfile.BadZipFile,
    tarfile.TarError,
    gzip.BadGzipFile,
    zlib.error,
    lzma.LZMAError,
)
_VERSION_KEYS = (
    *("etag", "blob_id", "generation", "md5hash", "content-md5"),
    *("mtime", "lastmodified", "last_modified", "last-modified"),
)
"""What file systems call the version of a file, best first."""


class RemoteFile(NamedTuple):
    url: str
    size: int | None
    stamp: str | None


def is_url(path: str) -> bool:
    return _URL.match(path) is not None


def is_in_archive(url: str) -> bool:
    """Whether the URL names a file in an archive, as zip://a.jsonl::archive.zip does."""
    return url.startswith(("zip://", "tar://")) and "::" in url


def _is_web(url: str) -> bool:
    return url.startswith(("http://", "https://"))


def is_streamed(path: str) -> bool:
    """Whether it can be read only from its start. Not every web server sends a range of bytes."""
    return is_in_archive(path) or (_is_web(path) and ".parquet" not in path)


def bare(path: str) -> str:
    """Return a path or URL without the archive around it, or the query of a web address."""
    inner = path.partition("::")[0] if is_url(path) else path
    return inner.partition("?")[0] if _is_web(inner) else inner


def open_url(url: str, block_size: int | None = None) -> Any:
    system, path = _file_system(url)
    return system.open(path, "rb", block_size=0 if is_streamed(url) else block_size)


def local_path(url: str) -> str | None:
    """Return the path of a `file://` URL, and None for any other."""
    system, path = _file_system(url)
    return path if "file" in system.protocol else None


def list_files(url: str) -> tuple[str, list[tuple[str, RemoteFile]]]:
    """Return the folder that holds what a URL names, and the files with their paths in it.

    A file that the URL names by itself has an empty path.
    """
    system, path = _file_system(url)
    system.invalidate_cache()  # an object store's listing may be from an earlier call
    folder = posixpath.dirname(path)
    if _is_web(url):  # a web page is no folder, and a page of links has no sizes
        found = {name: system.info(name) for name in (system.glob(path) if "*" in url else [path])}
    elif WILDCARD.search(path) and not system.exists(path):
        found = system.glob(path, detail=True)
    elif system.isdir(path):
        folder, found = path, system.find(path, detail=True)
    else:
        found = {path: system.info(path)}
    if WILDCARD.search(folder) and path not in found and folder != path:
        folder = posixpath.dirname(WILDCARD.split(path)[0])
    order = _tar_names(system) if url.startswith("tar://") else sorted(found)
    names = [name for name in order if name in found]
    folders = {posixpath.dirname(name) for name in names}
    files = [
        ("" if name == path else name.removeprefix(folder), _described(url, system, found[name]))
        for name in names
        if found[name]["type"] == "file"
        if found[name]["size"] or not (name in folders or name.endswith(("/", "_$folder$")))
    ]  # the last condition leaves out the empty objects that mark folders
    return system.unstrip_protocol(folder), files


def look_again(url: str) -> RemoteFile:
    """Return a file as it is now. Its name is never taken for a glob."""
    system, path = _file_system(url)
    system.invalidate_cache()
    return _described(url, system, system.info(path))


def _described(url: str, system: Any, details: dict[str, Any]) -> RemoteFile:
    _, chain, outer = url.partition("::")
    known = {key.lower(): value for key, value in details.items()}
    version = next((known[key] for key in _VERSION_KEYS if known.get(key)), None)
    if is_in_archive(url):
        version = _local_version(outer) or known.get("crc") or version
    stamp = f"{details['size']} {version}" if version else None
    name = system.unstrip_protocol(details["name"]) + chain + outer
    return RemoteFile(name, details["size"], stamp)


def _file_system(url: str) -> tuple[Any, str]:
    inner, _, outer = url.partition("::")
    if is_in_archive(url) and (version := _local_version(outer)):
        protocol, _, path = inner.partition("://")
        return _archive(protocol, outer, version, threading.get_ident()), path.strip("/")
    from fsspec.core import url_to_fs

    options = {"tar": _tar_options(outer)} if url.startswith("tar://") else {}
    for protocol in re.findall(r"(?:^|::)(https?)://", url):
        from aiohttp import ClientTimeout

        # By default aiohttp gives a whole download five minutes, however well it is going.
        timeout = ClientTimeout(total=None, sock_connect=30, sock_read=_SILENT_SECONDS)
        options[protocol] = {"client_kwargs": {"timeout": timeout}}
    system, path = url_to_fs(url, **options)
    return system, path


@lru_cache(maxsize=1)
def _archive(protocol: str, path: str, version: str, thread: int) -> Any:
    """Open an archive. That reads its whole index, so all of its files share the result."""
    import fsspec

    from inspector.corpus.compression import compression_of  # it imports this module

    options = {}
    if protocol == "tar":  # fsspec goes by the name, which a download often lacks
        with Path(path).open("rb") as stored:
            compression = compression_of(stored.read(16))
        options["compression"] = "bz2" if compression == "bzip2" else compression
    return fsspec.filesystem(protocol, fo=path, skip_instance_cache=True, **options)


def _tar_options(path: str) -> dict[str, Any]:
    """Name a tar's compression, since fsspec knows `.tar.gz` but not `.tgz`."""
    return {"compression": _TAR_SUFFIXES.get(posixpath.splitext(bare(path))[1].lower())}


def _tar_names(system: Any) -> list[str]:
    """Return the names in a tar in its own order, since a compressed one is slow to go back in.

    tarfile takes a cut-off or damaged header for the end, so what follows is checked here.
    """
    system.fo.seek(system.tar.offset)
    if (end := system.fo.read(_TAR_END)).strip(b"\0") or not end:
        raise EOFError
    return list(system.index)


def _local_version(path: str) -> str | None:
    return local_stamp(Path(path).stat()) if not is_url(path) and Path(path).is_file() else None


def local_stamp(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def explain(error: BaseException) -> str:
    """Return the cause and the remedy of a failure to read a URL."""
    if isinstance(error, FileNotFoundError) and error.__cause__:
        error = error.__cause__  # fsspec calls every failure of a web server a missing file
    status = getattr(error, "status", None) or getattr(
        getattr(error, "response", None), "status_code", None
    )
    if status in list(HTTPStatus):
        return f"the server says {status} {HTTPStatus(status).phrase}. {_remedy_for(status)}."
    if isinstance(error, FileNotFoundError):
        return "No such file or directory. Check the path."
    if isinstance(error, ImportError):
        needed = f"it needs the package {error.name}" if error.name else str(error).rstrip(".")
        return f"{needed}. Install it with pip."
    if isinstance(error, _BAD_ARCHIVE):
        return "the archive is cut off or damaged. Check the file, or fetch it again."
    if isinstance(error, TimeoutError):
        return "the server stopped answering. Try again."
    if isinstance(getattr(error, "os_error", error), ConnectionRefusedError):
        return "the connection was refused. Check the address, and that the server runs."
    reason = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
    if "is encrypted" in reason or "compression method" in reason:  # such as Windows's Deflate64
        return f"{reason}. Unpack the archive first."
    return f"{reason}. Check the path."


def _remedy_for(status: int) -> str:
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return "Check that you may read it"
    if status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return "Try again later"
    return "Check the path"
