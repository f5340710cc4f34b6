"""A model's files, in a local folder or on the hub, behind one interface."""

import json
import posixpath
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from inspector.core.errors import InspectorError

if TYPE_CHECKING:
    from inspector.sources.repository import Repository


class ModelFiles(Protocol):
    name: str
    """What to call the model in a message."""
    files: list[str]
    """The names of the files in its folder."""

    def whole(self, file: str) -> Path:
        """Return a local copy of a small file."""

    def part(self, file: str, start: int, size: int) -> tuple[Path, int]:
        """Return a local file that holds these bytes, and their offset in it."""

    def needs_download(self, file: str, start: int, size: int) -> bool:
        """Return whether `part` would download these bytes."""


class LocalFiles:
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._folder = path if path.is_dir() else path.parent
        self.files = sorted(entry.name for entry in self._folder.iterdir())

    def whole(self, file: str) -> Path:
        return self._folder / file

    def part(self, file: str, start: int, size: int) -> tuple[Path, int]:
        return self._folder / file, start

    def needs_download(self, file: str, start: int, size: int) -> bool:
        return False


class HubFiles:
    def __init__(self, repository: "Repository", folder: str) -> None:
        self.name = str(repository.address._replace(path=folder))
        self._repository, self._folder = repository, folder
        paths = map(posixpath.split, repository.listing.files)
        self.files = [name for parent, name in paths if parent == folder]

    def whole(self, file: str) -> Path:
        return self._repository.download(posixpath.join(self._folder, file))

    def part(self, file: str, start: int, size: int) -> tuple[Path, int]:
        path = posixpath.join(self._folder, file)
        if whole := self._repository.cached(path):
            return whole, start
        return self._repository.part(path, start, size), 0

    def needs_download(self, file: str, start: int, size: int) -> bool:
        repository, path = self._repository, posixpath.join(self._folder, file)
        is_cached = repository.cached(path) or repository.part_path(path, start, size).exists()
        return not is_cached and not repository.network.offline


def read(model: ModelFiles, file: str, start: int, size: int) -> bytes:
    path, offset = model.part(file, start, size)
    with path.open("rb") as stream:
        stream.seek(offset)
        return stream.read(size)


def read_json(model: ModelFiles, file: str) -> dict[str, Any]:
    try:
        return dict(json.loads(model.whole(file).read_bytes()))
    except (ValueError, TypeError, RecursionError) as error:
        raise InspectorError(
            f"{file} of {model.name} is not a JSON object", "Download it again."
        ) from error
