"""Find where a model's tensors lie, by reading only the headers of its safetensors files."""

import json
from typing import Any, NamedTuple

from inspector.core.errors import InspectorError
from inspector.sources.model_files import ModelFiles, read, read_json

REMEDY = "Give --weights the model's safetensors in float32, float16 or bfloat16."

_PICKLES = (".bin", ".pt", ".pth", ".ckpt", ".pkl")
_LONGEST_HEADER = 100_000_000


class Tensor(NamedTuple):
    name: str
    file: str
    dtype: str
    shape: tuple[int, ...]
    start: int
    """The offset of its first byte in the file."""
    size: int


class Checkpoint:
    """The tensors of one file, or of all shards. A shard is opened only if it is needed."""

    def __init__(self, model: ModelFiles, chosen_file: str | None) -> None:
        self._model = model
        self._tensors: dict[str, Tensor] = {}
        files = [chosen_file] if chosen_file else model.files
        indexes = [file for file in files if file.endswith(".safetensors.index.json")]
        # Mistral's folders also have consolidated.safetensors, which transformers does not read.
        self.index = min(indexes, key=lambda file: not file.startswith("model."), default=None)
        """The file that lists the shards, if there is one."""
        if self.index:
            self._file_of = _read_index(model, self.index)
            return
        for shard in [chosen_file] if chosen_file else _shards(model):
            self._tensors |= tensors_in(model, shard)
        self._file_of = {name: tensor.file for name, tensor in self._tensors.items()}

    @property
    def names(self) -> list[str]:
        return list(self._file_of)

    @property
    def missing_shards(self) -> list[str]:
        """The files that the index lists, and that are not there."""
        return sorted(set(self._file_of.values()).difference(self._model.files))

    def tensor(self, name: str) -> Tensor:
        if name not in self._tensors:
            self._tensors |= tensors_in(self._model, self._file_of[name])
        if name not in self._tensors:
            raise InspectorError(
                f"{self._file_of[name]} lacks {name}, which the index lists", "Download it again."
            )
        return self._tensors[name]


def _read_index(model: ModelFiles, index: str) -> dict[str, str]:
    """Return the name of the shard that holds each tensor."""
    shards = read_json(model, index).get("weight_map")
    if not isinstance(shards, dict) or not all(
        isinstance(shard, str) and "/" not in shard for shard in shards.values()
    ):
        raise InspectorError(f"{index} of {model.name} is damaged", "Download it again.")
    return shards


def _shards(model: ModelFiles) -> list[str]:
    if "model.safetensors" in model.files:
        return ["model.safetensors"]
    if shards := [file for file in model.files if file.endswith(".safetensors")]:
        return shards
    if any(file.endswith(_PICKLES) for file in model.files):
        raise _pickle_refusal(model.name)
    if any(file.endswith(".gguf") for file in model.files):
        raise InspectorError(f"{model.name} has only GGUF weights, which are quantized", REMEDY)
    raise InspectorError(f"{model.name} has no safetensors", REMEDY)


def header_of(model: ModelFiles, file: str) -> tuple[dict[str, Any], int]:
    """Return the JSON object that a file starts with, and the offset of the data after it."""
    opening = read(model, file, 0, 9)
    size = int.from_bytes(opening[:8], "little")
    if opening[8:] != b"{" or size > _LONGEST_HEADER:
        if opening.startswith((b"PK", b"\x80")) or file.endswith(_PICKLES):
            raise _pickle_refusal(file)
        kinds = {b"GGUF": "a GGUF, whose weights are quantized", b"vers": "a Git LFS pointer"}
        kind = kinds.get(opening[:4], "not a safetensors file")
        raise InspectorError(f"{file} is {kind}", REMEDY)
    try:
        return json.loads(read(model, file, 8, size)), 8 + size
    except (ValueError, RecursionError) as error:
        raise damaged(file) from error


def tensors_in(model: ModelFiles, file: str) -> dict[str, Tensor]:
    header, start = header_of(model, file)
    try:
        tensors = {}
        for name, entry in header.items():
            if name != "__metadata__":
                begin, end = map(abs, map(int, entry["data_offsets"]))
                shape = tuple(map(int, entry["shape"]))
                tensors[name] = Tensor(
                    name, file, str(entry["dtype"]), shape, start + begin, end - begin
                )
    except (ValueError, KeyError, TypeError) as error:
        raise damaged(file) from error
    return tensors


def damaged(file: str) -> InspectorError:
    return InspectorError(f"{file} is cut off or damaged", "Download it again.")


def _pickle_refusal(name: str) -> InspectorError:
    return InspectorError(
        f"The weights of {name} are a pickle, which can run code and is never opened",
        "Convert them to safetensors.",
    )
