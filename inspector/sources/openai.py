"""Get OpenAI's encodings from tiktoken's cache, ours, OpenAI's host, or its hub repositories."""

import hashlib
import os
import time
from collections.abc import Iterator
from pathlib import Path

from inspector.core.errors import InspectorError, UnavailableError
from inspector.core.files import cache_folder, replacing
from inspector.core.progress import downloading
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import tiktoken
from inspector.sources.catalogue import Known
from inspector.sources.network import Network
from inspector.sources.recognise import file_hash

_HOST = "https://openaipublic.blob.core.windows.net/encodings"
_LARGEST = 16 * 2**20
_SLOWEST = 2000
"""In bytes a second. A slower download is given up, though its server is never silent."""


def mirror() -> str:
    """Return the URL of the folder that encodings are downloaded from."""
    return (os.environ.get("INSPECTOR_OPENAI_URL") or _HOST).rstrip("/")


def cached(known: Known) -> Path | None:
    """Return the encoding's file if a cache has it with the right hash."""
    for path in _cache_paths(known):
        if os.access(path, os.R_OK) and path.is_file() and file_hash(path) == known.file_hash:
            return path
    return None


def fetch(known: Known, network: Network) -> tuple[Path, tuple[str, ...]]:
    """Return the encoding's file, and notices about where it came from."""
    if path := cached(known):
        return path, ()
    try:
        content = _download(known, network)
    except UnavailableError as error:
        cause = str(error)
    else:
        return _store(known, content), ()
    if known.stand_in:
        from inspector.sources import hub

        try:
            vocabulary = hub.load_known(known.stand_in, network)
        except InspectorError:
            cause += "" if network.offline else f", nor could {known.stand_in} be had from the hub"
        else:
            if vocabulary.digest == known.digest:
                note = f"{known.name} was taken from {known.stand_in}, because {cause}."
                return store_tokens(known, vocabulary), (note,)
            cause += f", and {known.stand_in} on the hub has other tokens"
    raise UnavailableError(
        f"{known.name} is not cached, and {cause}. Set INSPECTOR_OPENAI_URL to a mirror, or get "
        f"{known.openai_file}.tiktoken elsewhere and run `inspector vocabs add FILE`."
    )


def store_tokens(known: Known, vocabulary: Vocabulary) -> Path:
    """Cache a vocabulary's tokens as the `.tiktoken` file that OpenAI publishes."""
    tokens = ((vocabulary.ids[i], vocabulary.data[i]) for i in vocabulary.ordinary_indexes)
    return _store(known, tiktoken.dump(tokens))


def _store(known: Known, content: bytes) -> Path:
    path = _own_path(known)
    with replacing(path, make_folder=True) as stream:
        stream.write(content)
    return path


def _own_path(known: Known) -> Path:
    return cache_folder() / "vocabs" / f"{known.openai_file}.tiktoken"


def _cache_paths(known: Known) -> Iterator[Path]:
    folder = os.environ.get("TIKTOKEN_CACHE_DIR", os.environ.get("DATA_GYM_CACHE_DIR"))
    if folder is None:
        from tempfile import gettempdir

        folder = str(Path(gettempdir(), "data-gym-cache"))
    if folder:
        url = f"{_HOST}/{known.openai_file}.tiktoken"
        yield Path(folder, hashlib.sha1(url.encode(), usedforsecurity=False).hexdigest())
    yield _own_path(known)


def _download(known: Known, network: Network) -> bytes:
    if network.offline:
        raise UnavailableError("offline mode forbids a download")
    from http.client import HTTPException
    from urllib.request import urlopen

    server = "OpenAI's host" if mirror() == _HOST else mirror()
    content, started = bytearray(), time.monotonic()
    try:
        with urlopen(
            f"{mirror()}/{known.openai_file}.tiktoken", timeout=network.timeout
        ) as response:
            total = int(response.headers.get("Content-Length") or 0) or None
            while len(content) <= _LARGEST and (block := response.read1(1 << 16)):
                content += block
                network.progress(downloading(known.name), len(content), total)
                if time.monotonic() - started > 2 * network.timeout + len(content) / _SLOWEST:
                    raise TimeoutError("timed out")
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "reason", error)
        reason = getattr(reason, "strerror", None) or reason
        raise UnavailableError(f"the download from {server} failed ({reason})") from error
    if total and len(content) < min(total, _LARGEST):
        raise UnavailableError(f"the download from {server} was cut off")
    if hashlib.sha256(content).hexdigest() != known.file_hash:
        raise UnavailableError(f"{server} sent a file with the wrong hash")
    return bytes(content)
