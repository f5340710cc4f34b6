"""Safetensors files in a folder or on the hub, read a few bytes at a time."""

import json
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from inspector.core.errors import InspectorError
from inspector.sources.network import Network

PICKLES = (".bin", ".pt", ".pth", ".ckpt", ".pkl")
_LONGEST_HEADER = 100_000_000
GIVE = "Give --weights the model's safetensors in float32, float16 or bfloat16."


class Tensor(NamedTuple):
    name: str
    file: str
    dtype: str
    shape: tuple[int, ...]
    start: int
    size: int


class Store(Protocol):
    name: str
    files: list[str]

    def part(self, file: str, start: int, size: int) -> tuple[Path, int]:
        """A local file that holds these bytes, and their offset in it."""

    def is_local(self, file: str, start: int, size: int) -> bool: ...


class Folder:
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self.folder = path if path.is_dir() else path.parent
        self.files = sorted(entry.name for entry in self.folder.iterdir())

    def part(self, file: str, start: int, size: int) -> tuple[Path, int]:
        return self.folder / file, start

    def is_local(self, file: str, start: int, size: int) -> bool:
        return True


class Remote:
    def __init__(self, name: str, network: Network) -> None:
        from inspector.sources.repository import Repository

        self.name, self.repository = name, Repository(name, network)
        self.files = self.repository.files

    def part(self, file: str, start: int, size: int) -> tuple[Path, int]:
        whole = self.repository.cached(file)
        return (whole, start) if whole else (self.repository.part(file, start, size), 0)

    def is_local(self, file: str, start: int, size: int) -> bool:
        repository = self.repository
        return bool(repository.cached(file)) or repository.part_path(file, start, size).exists()


def read(store: Store, file: str, start: int, size: int) -> bytes:
    path, offset = store.part(file, start, size)
    with path.open("rb") as stream:
        stream.seek(offset)
        return stream.read(size)


def read_json(store: Store, file: str) -> dict[str, Any]:
    try:
        return dict(json.loads(read(store, file, 0, _LONGEST_HEADER)))
    except (ValueError, TypeError, RecursionError) as error:
        raise InspectorError(
            f"{file} of {store.name} is not a JSON object. Download it again."
        ) from error


def read_header(store: Store, file: str) -> dict[str, Tensor]:
    """The file opens with the length of a JSON object that says where each tensor lies."""
    opening = read(store, file, 0, 9)
    size = int.from_bytes(opening[:8], "little")
    if opening[8:] != b"{" or size > _LONGEST_HEADER:
        if opening.startswith((b"PK", b"\x80")) or file.endswith(PICKLES):
            raise pickle_refusal(file)
        what = {b"GGUF": "a GGUF, whose weights are quantized", b"vers": "a Git LFS pointer"}
        raise InspectorError(f"{file} is {what.get(opening[:4], 'not a safetensors file')}. {GIVE}")
    try:
        tensors = {}
        for name, entry in json.loads(read(store, file, 8, size)).items():
            if name != "__metadata__":
                begin, end = map(abs, map(int, entry["data_offsets"]))
                shape = tuple(map(int, entry["shape"]))
                tensors[name] = Tensor(
                    name, file, str(entry["dtype"]), shape, 8 + size + begin, end - begin
                )
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InspectorError(f"{file} is cut off or damaged. Download it again.") from error
    return tensors


def pickle_refusal(name: str) -> InspectorError:
    return InspectorError(
        f"The weights of {name} are a pickle, which can run code and is never opened. "
        "Convert them to safetensors."
    )
