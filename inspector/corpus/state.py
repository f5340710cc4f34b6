"""The folder of `--state`: a file for each finished shard, so that a killed scan can resume.

A file's name is a hash of all that decides its content, so nothing stale is ever found.
"""

from importlib.metadata import version
from pathlib import Path

from inspector.core.cache import key_of, read_checked, write_checked
from inspector.core.files import cannot_write
from inspector.corpus.documents import Shard

_LAYOUT = 3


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
        return read_checked(self._path(key, shard))

    def save(self, key: str, shard: Shard, data: bytes) -> None:
        """Save a shard's result, unless its file is one whose changes can't be detected."""
        if shard.file.stamp is not None:
            write_checked(self._path(key, shard), data)

    def _path(self, key: str, shard: Shard) -> Path:
        file = shard.file
        name = key_of(self._release, key, file.path, file.stamp, file.kind, shard.start, shard.end)
        return self._folder / f"{name}.shard"
