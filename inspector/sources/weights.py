"""Get the one embedding matrix that is to be scored, and no other weights."""

import posixpath
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from inspector.core import wording
from inspector.core.errors import InspectorError
from inspector.core.progress import Notice, Progress
from inspector.core.vocabulary import Vocabulary
from inspector.sources import tying
from inspector.sources.address import Address, parse
from inspector.sources.model_files import HubFiles, LocalFiles, ModelFiles
from inspector.sources.network import Network
from inspector.sources.safetensors import REMEDY, Checkpoint, Tensor

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

STORED_AS = {"F64": "<f8", "F32": "<f4", "F16": "<f2", "BF16": "<u2"}
"""The type of numpy in which each type of float is read. It has none for bfloat16."""
_ITEM_SIZES = {"F64": 8, "F32": 4, "F16": 2, "BF16": 2}


@dataclass(frozen=True)
class Embeddings:
    model: str
    tensor: Tensor
    role: Literal["tied", "input", "output"]
    """`input` and `output` are the two matrices of an untied model."""
    path: Path
    offset: int
    """Where the matrix starts in `path`."""


_Reader = Callable[[ModelFiles, str | None], Embeddings]


def find_embeddings(
    vocabulary: Vocabulary,
    weights: str | None,
    network: Network,
    *,
    prefer_output: bool = False,
) -> Embeddings:
    """Return the input matrix, or with `prefer_output` an untied model's output matrix.

    `weights` is a file, an index, a folder or a place on the hub. By default it is where the
    vocabulary came from. If only the other matrix is stored, that one is returned.
    """
    read = partial(_read, vocabulary, prefer_output, network.progress)
    try:
        place = _own_model(vocabulary) if weights is None else _given_model(weights)
        if isinstance(place, Address):
            return _read_from_hub(place, network, read)
        return read(LocalFiles(place), None if place.is_dir() else place.name)
    except OSError as error:
        raise InspectorError(f"Can't read {error.filename}: {error.strerror}", REMEDY) from error


def as_floats(stored: "NDArray[Any]", dtype: str) -> "NDArray[np.float64]":
    """Return the values of an array that was read by `STORED_AS`."""
    if dtype == "BF16":
        # It is the upper half of a float32. Importing ml_dtypes takes longer than all scoring.
        stored = (stored.astype("<u4") << 16).view("<f4")
    return stored.astype("float64")


def input_rows(folder: Path) -> tuple[int, str] | None:
    """Return how many rows a folder's embeddings have and their file, if its headers tell."""
    with suppress(InspectorError, OSError):
        inputs, _ = tying.find_matrices(Checkpoint(LocalFiles(folder), None))
        if inputs and len(inputs.shape) == 2 and inputs.name.endswith(".weight"):  # not packed
            return inputs.shape[0], inputs.file
    return None


def _own_model(vocabulary: Vocabulary) -> Address | Path:
    source = vocabulary.source
    if source.repository and (address := parse(source.repository, surely_on_hub=True)):
        return address
    if source.by_name or not source.files:
        raise InspectorError(f"{vocabulary.name} has no published model of its own", REMEDY)
    return source.files[0].parent


def _given_model(weights: str) -> Address | Path:
    path = Path(weights).expanduser()
    address = None if path.exists() else parse(weights)
    # `folder/model.safetensors` has the form of `org/name`, but is a path.
    if address and not address.repository.endswith((".safetensors", ".json")):
        return address
    path.stat()  # raises if it is missing
    return path


def _read_from_hub(address: Address, network: Network, read: _Reader) -> Embeddings:
    from inspector.sources.repository import Repository, not_cached, read_from

    def read_commit(repository: Repository) -> Embeddings:
        path, (commit, files, complete) = repository.address.path, repository.listing
        folders = {posixpath.dirname(file) for file in files if file.endswith(".safetensors")}
        if not folders and not complete:
            raise not_cached(address)
        if path in files:
            folder, file = posixpath.split(path)
        elif not path or any(file.startswith(path + "/") for file in files):
            # A vocabulary may have a folder of its own, such as `original`, below the weights.
            folder, file = (path if path in folders else ""), None
        else:
            raise InspectorError(f"{address.repository} has no file or folder {path}", REMEDY)
        embeddings = read(HubFiles(repository, folder), file)
        if repository.hub_failed:
            notice = f"Using the cached weights of commit {commit[:7]}: the hub did not answer."
            network.progress(Notice(notice), 0, None)
        return embeddings

    return read_from(address, network, read_commit, allow_older=False)


def _read(
    vocabulary: Vocabulary,
    prefer_output: bool,
    progress: Progress,
    model: ModelFiles,
    file: str | None,
) -> Embeddings:
    inputs, outputs = tying.find_matrices(Checkpoint(model, file))
    tensor = inputs or outputs
    if tensor is None:
        raise InspectorError(f"{model.name} has no tensor named like token embeddings", REMEDY)
    _check(tensor, vocabulary, model.name)
    role: Literal["tied", "input", "output"]
    if tying.is_tied(model, inputs, outputs):
        role = "tied"
    elif outputs and (prefer_output or inputs is None):
        role, tensor = "output", outputs
        _check(tensor, vocabulary, model.name)
    else:
        role = "input"
    if model.needs_download(tensor.file, tensor.start, tensor.size):
        what = f"only {tensor.name} of {model.name}/{tensor.file}"
        progress(Notice(f"Downloading {wording.size(tensor.size)}: {what}."), 0, None)
    path, offset = model.part(tensor.file, tensor.start, tensor.size)
    if path.stat().st_size < offset + tensor.size:
        raise InspectorError(f"{tensor.file} of {model.name} is cut off", "Download it again.")
    return Embeddings(model.name, tensor, role, path, offset)


def _check(tensor: Tensor, vocabulary: Vocabulary, model: str) -> None:
    """Refuse a tensor that is not a matrix of floats with a row for each ordinary token."""
    if tensor.dtype not in _ITEM_SIZES:
        raise InspectorError(f"The embeddings of {model} are quantized ({tensor.dtype})", REMEDY)
    rows, width = tensor.shape if len(tensor.shape) == 2 else (0, 0)
    if width < 1 or rows * width * _ITEM_SIZES[tensor.dtype] != tensor.size:
        raise InspectorError(f"{tensor.name} of {model} is not a matrix", REMEDY)
    needed = vocabulary.ids[vocabulary.ordinary_indexes[-1]] + 1
    padding = max(512, len(vocabulary) // 10)
    if not needed <= rows <= vocabulary.ids[-1] + 1 + padding:
        raise InspectorError(
            f"{tensor.name} of {model} has {rows:,} rows, which does not fit the "
            f"{vocabulary.ids[-1] + 1:,} ids of {vocabulary.name}",
            "Give the model's own vocabulary.",
        )
