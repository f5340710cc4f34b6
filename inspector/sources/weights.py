"""Finding a model's input embeddings in its safetensors files, and fetching those bytes alone."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from inspector.core import wording
from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary
from inspector.sources.choose import HUB_ID
from inspector.sources.network import Network
from inspector.sources.safetensors import (
    GIVE,
    PICKLES,
    Folder,
    Remote,
    Store,
    Tensor,
    pickle_refusal,
    read,
    read_header,
    read_json,
)

ITEM_SIZES = {"F64": 8, "F32": 4, "F16": 2, "BF16": 2}

_INPUT = re.compile(
    r"(^|\.)(wte|embed_tokens|word_embeddings|embed_in|tok_embeddings|token_embeddings?|shared"
    r"|embeddings?|embed)\.(q?weight|weight_packed)$"
)
_OUTPUT = re.compile(
    r"(^|\.)(lm_head(\.decoder)?|embed_out|predictions\.decoder|proj_out)\.weight$|^output\.weight$"
)
_SAMPLE = 1 << 18


@dataclass(frozen=True)
class Embeddings:
    tensor: Tensor
    path: Path
    offset: int
    tied: bool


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
            raise InspectorError(f"{store.name} has no tensor named like token embeddings. {GIVE}")

        def describe(name: str) -> Tensor:
            return tensors.get(name) or read_header(store, homes[name])[name]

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
        raise InspectorError(f"Can't read {error.filename}: {error.strerror}. {GIVE}") from error
    except KeyError as error:
        raise InspectorError(
            f"A shard lacks {error}, which its index lists. Download it again."
        ) from error
    return Embeddings(tensor, path, offset, tied)


def _open_store(
    vocabulary: Vocabulary, weights: str | None, network: Network
) -> tuple[Store, str | None]:
    if weights is None and vocabulary.source.repository:
        return Remote(vocabulary.source.repository, network), None
    if weights is None:
        if vocabulary.source.known_as == vocabulary.name or vocabulary.name == "sample":
            raise InspectorError(f"{vocabulary.name} has no published model of its own. {GIVE}")
        return Folder(vocabulary.source.files[0].parent), None
    path = Path(weights).expanduser()
    if not path.exists() and HUB_ID.fullmatch(weights) and not weights.endswith(".safetensors"):
        return Remote(weights, network), None
    path.stat()
    return Folder(path), None if path.is_dir() else path.name


def _homes(store: Store, chosen: str | None) -> tuple[dict[str, str], dict[str, Tensor]]:
    """The file of each tensor, and the tensors whose headers had to be read for that."""
    files = [chosen] if chosen else [file for file in store.files if "/" not in file]
    if index := next((file for file in files if file.endswith(".safetensors.index.json")), None):
        homes = read_json(store, index).get("weight_map")
        if not isinstance(homes, dict) or not all(
            isinstance(f, str) and "/" not in f for f in homes.values()
        ):
            raise InspectorError(f"{index} of {store.name} is damaged. Download it again.")
        return homes, {}
    shards = [file for file in files if file.endswith(".safetensors") or file == chosen]
    if not shards:
        if any(file.endswith(PICKLES) for file in files):
            raise pickle_refusal(store.name)
        what = (
            "only GGUF weights, which are quantized"
            if any(f.endswith(".gguf") for f in files)
            else "no safetensors"
        )
        raise InspectorError(f"{store.name} has {what}. {GIVE}")
    shards = ["model.safetensors"] if "model.safetensors" in shards else shards
    tensors = {name: t for shard in shards for name, t in read_header(store, shard).items()}
    return {name: tensor.file for name, tensor in tensors.items()}, tensors


def _check(tensor: Tensor, vocabulary: Vocabulary, source: str) -> None:
    if tensor.dtype not in ITEM_SIZES:
        raise InspectorError(f"The embeddings of {source} are quantized ({tensor.dtype}). {GIVE}")
    rows, width = tensor.shape if len(tensor.shape) == 2 else (0, 0)
    if width < 1 or rows * width * ITEM_SIZES[tensor.dtype] != tensor.size:
        raise InspectorError(f"{tensor.name} of {source} is not a matrix. {GIVE}")
    needed = vocabulary.ids[vocabulary.ordinary_indexes[-1]] + 1
    padding = max(512, len(vocabulary) // 10)
    if not needed <= rows <= vocabulary.ids[-1] + 1 + padding:
        raise InspectorError(
            f"{tensor.name} of {source} has {rows:,} rows, which does not fit the "
            f"{vocabulary.ids[-1] + 1:,} ids of {vocabulary.name}. Give the model's own vocabulary."
        )


def _is_tied(store: Store, embeddings: Tensor, output: Tensor | None) -> bool:
    """A stored output matrix may be a mere copy, which its first rows give away."""
    if output is None:
        config = read_json(store, "config.json") if "config.json" in store.files else {}
        return config.get("tie_word_embeddings") is not False
    size = min(_SAMPLE, embeddings.size)
    first, second = (read(store, t.file, t.start, size) for t in (embeddings, output))
    return first == second
