"""The model folder that a new one is made from, and what becomes of each of its files."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary
from inspector.loaders.detect import best_files
from inspector.sources.address import Address, parse
from inspector.sources.network import Network
from inspector.writers import pruned_record

if TYPE_CHECKING:
    from inspector.sources.repository import Repository

_SAFETENSORS = re.compile(r"\.safetensors(\.index\.json)?$")
_OTHER_WEIGHTS = re.compile(
    r"\.(bin|ckpt|h5|mlmodel|msgpack|npz|onnx|onnx_data|ot|pb|pkl|pth?|tflite)(\.index\.json)?$"
)
_PACKED = (".gguf", ".llamafile", ".litertlm", ".nemo", ".task")
"""Files that hold weights and a vocabulary together."""
_MODULE = re.compile(r"\d+_\w+")
"""The folder of a later layer of a sentence-transformers model, such as 2_Dense."""
_SETTINGS = ("config.json", "tokenizer_config.json")
_NEVER_A_TOKENIZER = (
    "*config.json special_tokens_map.json added_tokens.json vocab.json *.index.json "
    f"{pruned_record.NAME}"
)


@dataclass(frozen=True)
class Original:
    """A model's files, sorted by what becomes of them. Paths are relative, and use `/`."""

    folder: Path
    copies: list[str]
    """The files that may hold the vocabulary, the best first."""
    weights: list[str]
    """The safetensors and their index or, where there are none, the weights of other formats."""
    others: list[str]
    """The files that are carried over."""
    left_out: list[str]
    """The files that would be stale, and the folders, which end in `/`."""


def find_original(vocabulary: Vocabulary, network: Network) -> Original:
    """List the vocabulary's model. One on the hub is fetched, less what is to be left out."""
    source = vocabulary.source
    if vocabulary.format == "gguf":
        raise InspectorError(
            f"{vocabulary.name} is a GGUF, whose weights are quantized and can't be rewritten. "
            "Give the folder that it was made from, or save only its tokenizer with --save FILE."
        )
    if source.repository and (address := parse(source.repository, surely_on_hub=True)):
        return _from_hub(address, network)
    if folder := _local_folder(vocabulary):
        return _sort(folder, sorted(_local_files(folder)), source.files[0].name)
    raise InspectorError(
        f"{vocabulary.name} is not in a model's folder. Give that folder as -v, or save one file "
        "with a name that ends in .json, .tiktoken or .model."
    )


def has_original(vocabulary: Vocabulary) -> bool:
    """Whether there is a model's folder to copy, here or on the hub."""
    is_in_folder = vocabulary.source.repository or _local_folder(vocabulary)
    return vocabulary.format != "gguf" and bool(is_in_folder)


def _local_folder(vocabulary: Vocabulary) -> Path | None:
    source = vocabulary.source
    if not source.files or source.by_name:
        return None
    folder = source.files[0].parent
    was_named = os.path.realpath(Path(vocabulary.name).expanduser()) == os.path.realpath(folder)
    return folder if was_named or _has_settings(folder) else None


def files_to_protect(vocabulary: Vocabulary) -> list[Path]:
    """Return the files of the vocabulary's model that no saved tokenizer may replace."""
    folders = filter(_has_settings, (file.parent for file in vocabulary.source.files[:1]))
    return [file for f in folders for name in _NEVER_A_TOKENIZER.split() for file in f.glob(name)]


def _has_settings(folder: Path) -> bool:
    return any((folder / name).is_file() for name in _SETTINGS)


def _local_files(folder: Path) -> Iterator[str]:
    """Yield each file, and each folder that is hidden or a link, which is not entered."""
    for parent, folders, files in os.walk(folder):
        place = Path(parent).relative_to(folder)
        for name in [f for f in folders if f.startswith(".") or Path(parent, f).is_symlink()]:
            folders.remove(name)
            yield (place / name).as_posix() + "/"
        yield from ((place / name).as_posix() for name in files)


def _from_hub(address: Address, network: Network) -> Original:
    from inspector.sources.repository import not_cached, read_from

    def fetch(repository: "Repository") -> Original:
        inside = f"{address.path}/" if address.path else ""
        files = [f.removeprefix(inside) for f in repository.listing.files if f.startswith(inside)]
        wanted = _sort(Path(), sorted(files))
        if not wanted.copies or not (wanted.weights or repository.listing.complete):
            raise not_cached(address)
        names = [*wanted.copies, *wanted.others, *wanted.weights]
        paths = [repository.fetch(inside + name) for name in names]
        return _sort(paths[0].parent, sorted(files))

    return read_from(address, network, fetch, allow_older=False)


def _sort(folder: Path, files: Sequence[str], own: str | None = None) -> Original:
    """Sort a model's files by role. `own` is the vocabulary's file, which may have any name."""
    top = [file for file in files if "/" not in file]
    packed = [file for file in top if file.lower().endswith(_PACKED)]
    copies = [file for file in best_files(top) if file not in packed]
    if own and own not in copies:
        copies.append(own)
    safetensors = list(filter(_SAFETENSORS.search, top))
    other_weights = [file for file in top if _OTHER_WEIGHTS.search(file) and file not in copies]
    weights = safetensors or other_weights

    below = [file for file in files if "/" in file]
    stale = {_top_folder(file) for file in below if _makes_folder_stale(file)}
    unentered = [file for file in below if file.endswith("/") and _top_folder(file) not in stale]
    left_out = {*packed, *stale, *unentered, *other_weights}.difference(weights)
    placed = {*copies, *weights, *left_out}
    others = [file for file in files if file not in placed and _top_folder(file) not in stale]
    return Original(folder, copies, weights, others, sorted(left_out))


def _top_folder(file: str) -> str:
    return file.partition("/")[0] + "/"


def _makes_folder_stale(file: str) -> bool:
    """Whether a file below the top shows its folder to be another copy of the model."""
    if _MODULE.fullmatch(posixpath.dirname(file)):
        return False
    is_weights = _SAFETENSORS.search(file) or _OTHER_WEIGHTS.search(file) or file.endswith(_PACKED)
    return bool(is_weights or best_files([file]))
