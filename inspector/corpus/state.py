"""The folder of `--state`: a file for each finished shard, so that a killed scan can resume.

A file's name is a hash of all that decides its content, so nothing stale is ever found.
"""

import hashlib
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from inspector.core.files import cannot_write, replacing
from inspector.corpus.documents import Shard

_LAYOUT = 1
_CHECKSUM = hashlib.sha256().digest_size


class State:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._release = (_LAYOUT, version("vocab-inspector"))
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_write(folder, error) from error

    def load(self, key: str, shard: Shard) -> bytes | None:
        """Return what was saved, unless it is missing or damaged."""
        with suppress(OSError):
            saved = self._path(key, shard).read_bytes()
            if hashlib.sha256(data := saved[_CHECKSUM:]).digest() == saved[:_CHECKSUM]:
                return data
        return None

    def save(self, key: str, shard: Shard, data: bytes) -> None:
        """Save nothing for a file whose changes can't be detected."""
        if shard.file.stamp is not None:
            with replacing(self._path(key, shard)) as stream:
                stream.write(hashlib.sha256(data).digest() + data)

    def _path(self, key: str, shard: Shard) -> Path:
        file = shard.file
        identity = (self._release, key, file.path, file.stamp, file.format, shard.start, shard.end)
        return self._folder / f"{hashlib.sha256(ascii(identity).encode()).hexdigest()[:40]}.shard"
