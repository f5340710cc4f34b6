"""Finding a model's input embeddings in its safetensors files, and fetching those bytes alone."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from inspector.core import wording
from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary
from inspector.sources.choose import HUB_ID
from inspector.sources.network import Network

ITEM_SIZES = {"F64": 8, "F32": 4, "F16": 2, "BF16": 2}

_INPUT = re.compile(
    r"(^|\.)(wte|embed_tokens|word_embeddings|embed_in|tok_embeddings|token_embeddings?|shared"
    r"|embeddings?|embed)\.(q?weight|weight_packed)$"
)
_OUTPUT = re.compile(
    r"(^|\.)(lm_head(\.decoder)?|embed_out|predictions\.decoder|proj_out)\.weight$|^output\.weight$"
)
_PICKLES = (".bin", ".pt", ".pth", ".ckpt", ".pkl")
_LONGEST_HEADER = 100_000_000
_SAMPLE = 1 << 18
_GIVE = "Give --weights the model's safetensors in float32, float16 or bfloat16."


class Tensor(NamedTuple):
    name: str
    file: str
    dtype: str
    shape: tuple[int, ...]
    start: int
    size: int


@dataclass(frozen=True)
class Embeddings:
    tensor: Tensor
    path: Path
    offset: int
    tied: bool


class _Store(Protocol):
    name: str
    files: list[str]

    def part(self, file: str, start: int, size: int) -> tuple[Path, int]:
        """A local file that holds these bytes, and their offset in it."""

    def is_local(self, file: str, start: int, size: int) -> bool: ...


class _Folder:
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self.folder = path if path.is_dir() else path.parent
        self.files = sorted(entry.name for entry in self.folder.iterdir())

    def part(self, file: str, start: int, size: int) -> tuple[Path, int]:
        return self.folder / file, start

    def is_local(self, file: str, start: int, size: int) -> bool:
        return True


class _Remote:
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


def find_embeddings(
    vocabulary: Vocabulary, weights: str | None, network: Network, announce: Callable[[str], None]
) -> Embeddings:
    """`weights` is a file, an index, a folder or a hub id; by default the vocabulary's own."""
    try:
        store, chosen = _open_store(vocabulary, weights, network)
        homes, tensors = _homes(store, chosen)
        names = sorted(
            filter(_INPUT.search, homes), key=lambda n: ("vision" in n or "audio" in n, len(n))
        )
        if not names:
            raise InspectorError(f"{store.name} has no tensor named like token embeddings. {_GIVE}")

        def describe(name: str) -> Tensor:
            return tensors.get(name) or _header(store, homes[name])[name]

        tensor = describe(names[0])
        _check(tensor, vocabulary, store.name)
        tied = _is_tied(store, tensor, next(map(describe, filter(_OUTPUT.search, homes)), None))
        if not store.is_local(tensor.file, tensor.start, tensor.size):
            what = f"only {tensor.name} of {store.name}/{tensor.file}"
            announce(f"Downloading {wording.size(tensor.size)}: {what}.")
        path, offset = store.part(tensor.file, tensor.start, tensor.size)
        if path.stat().st_size < offset + tensor.size:
            raise InspectorError(f"{tensor.file} of {store.name} is cut off. Download it again.")
    except OSError as error:
        raise InspectorError(f"Can't read {error.filename}: {error.strerror}. {_GIVE}") from error
    except KeyError as error:
        raise InspectorError(
            f"A shard lacks {error}, which its index lists. Download it again."
        ) from error
    return Embeddings(tensor, path, offset, tied)


def _open_store(
    vocabulary: Vocabulary, weights: str | None, network: Network
) -> tuple[_Store, str | None]:
    if weights is None and vocabulary.repository:
        return _Remote(vocabulary.repository, network), None
    if weights is None:
        if vocabulary.known_as == vocabulary.name or vocabulary.name == "sample":
            raise InspectorError(f"{vocabulary.name} has no published model of its own. {_GIVE}")
        return _Folder(vocabulary.files[0].parent), None
    path = Path(weights).expanduser()
    if not path.exists() and HUB_ID.fullmatch(weights) and not weights.endswith(".safetensors"):
        return _Remote(weights, network), None
    path.stat()
    return _Folder(path), None if path.is_dir() else path.name


def _homes(store: _Store, chosen: str | None) -> tuple[dict[str, str], dict[str, Tensor]]:
    """The file of each tensor, and the tensors whose headers had to be read for that."""
    files = [chosen] if chosen else [file for file in store.files if "/" not in file]
    if index := next((file for file in files if file.endswith(".safetensors.index.json")), None):
        homes = _json(store, index).get("weight_map")
        if not isinstance(homes, dict) or not all(
            isinstance(f, str) and "/" not in f for f in homes.values()
        ):
            raise InspectorError(f"{index} of {store.name} is damaged. Download it again.")
        return homes, {}
    shards = [file for file in files if file.endswith(".safetensors") or file == chosen]
    if not shards:
        if any(file.endswith(_PICKLES) for file in files):
            raise _pickle(store.name)
        what = (
            "only GGUF weights, which are quantized"
            if any(f.endswith(".gguf") for f in files)
            else "no safetensors"
        )
        raise InspectorError(f"{store.name} has {what}. {_GIVE}")
    shards = ["model.safetensors"] if "model.safetensors" in shards else shards
    tensors = {name: t for shard in shards for name, t in _header(store, shard).items()}
    return {name: tensor.file for name, tensor in tensors.items()}, tensors


def _read(store: _Store, file: str, start: int, size: int) -> bytes:
    path, offset = store.part(file, start, size)
    with path.open("rb") as stream:
        stream.seek(offset)
        return stream.read(size)


def _json(store: _Store, file: str) -> dict[str, Any]:
    try:
        return dict(json.loads(_read(store, file, 0, _LONGEST_HEADER)))
    except (ValueError, TypeError, RecursionError) as error:
        raise InspectorError(
            f"{file} of {store.name} is not a JSON object. Download it again."
        ) from error


def _header(store: _Store, file: str) -> dict[str, Tensor]:
    """The file opens with the length of a JSON object that says where each tensor lies."""
    opening = _read(store, file, 0, 9)
    size = int.from_bytes(opening[:8], "little")
    if opening[8:] != b"{" or size > _LONGEST_HEADER:
        if opening.startswith((b"PK", b"\x80")) or file.endswith(_PICKLES):
            raise _pickle(file)
        what = {b"GGUF": "a GGUF, whose weights are quantized", b"vers": "a Git LFS pointer"}
        raise InspectorError(
            f"{file} is {what.get(opening[:4], 'not a safetensors file')}. {_GIVE}"
        )
    try:
        tensors = {}
        for name, entry in json.loads(_read(store, file, 8, size)).items():
            if name != "__metadata__":
                begin, end = map(abs, map(int, entry["data_offsets"]))
                shape = tuple(map(int, entry["shape"]))
                tensors[name] = Tensor(
                    name, file, str(entry["dtype"]), shape, 8 + size + begin, end - begin
                )
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InspectorError(f"{file} is cut off or damaged. Download it again.") from error
    return tensors


def _pickle(name: str) -> InspectorError:
    return InspectorError(
        f"The weights of {name} are a pickle, which can run code and is never opened. "
        "Convert them to safetensors."
    )


def _check(tensor: Tensor, vocabulary: Vocabulary, source: str) -> None:
    if tensor.dtype not in ITEM_SIZES:
        raise InspectorError(f"The embeddings of {source} are quantized ({tensor.dtype}). {_GIVE}")
    rows, width = tensor.shape if len(tensor.shape) == 2 else (0, 0)
    if width < 1 or rows * width * ITEM_SIZES[tensor.dtype] != tensor.size:
        raise InspectorError(f"{tensor.name} of {source} is not a matrix. {_GIVE}")
    needed = vocabulary.ids[vocabulary.ordinary_rows[-1]] + 1
    padding = max(512, len(vocabulary) // 10)
    if not needed <= rows <= vocabulary.ids[-1] + 1 + padding:
        raise InspectorError(
            f"{tensor.name} of {source} has {rows:,} rows, which does not fit the "
            f"{vocabulary.ids[-1] + 1:,} ids of {vocabulary.name}. Give the model's own vocabulary."
        )


def _is_tied(store: _Store, embeddings: Tensor, output: Tensor | None) -> bool:
    """A stored output matrix may be a mere copy, which its first rows give away."""
    if output is None:
        config = _json(store, "config.json") if "config.json" in store.files else {}
        return config.get("tie_word_embeddings") is not False
    size = min(_SAMPLE, embeddings.size)
    first, second = (_read(store, t.file, t.start, size) for t in (embeddings, output))
    return first == second
