"""Load the vocabulary of a hub repository, without downloading any weights."""

import posixpath
import re
from contextlib import suppress

from inspector.core.errors import InspectorError, UnavailableError, nearest
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import companions, limits
from inspector.loaders.detect import best_files, load_file
from inspector.loaders.model import folder as model_folder
from inspector.sources import listings
from inspector.sources.address import Address
from inspector.sources.network import Network
from inspector.sources.repository import HubError, Repository, not_cached, read_from

_HEAD_SIZES = [2**power for power in range(23, limits.MAX_DATA.bit_length())]
"""How much of a GGUF to try: 8 MB, then 16 MB, and so on up to the limit."""
_WEIGHTS = r"(\.(safetensors|onnx|h5|msgpack|pth?|ckpt)|pytorch_model.*\.bin)$"


def is_cached(repository: str) -> bool:
    """Return whether the hub's cache has a vocabulary file of this repository."""
    address, offline = Address(repository), Network(forbidden=True)
    return any(
        Repository(address, listing, offline).cached(file)
        for listing in listings.cached(address)
        for file in best_files(listing.files)
    )


def load(address: Address, network: Network) -> Vocabulary:
    """Load the file that the address names, or else the best one in its folder."""
    return read_from(address, network, _load, allow_older=True)


def load_known(repository: str, network: Network) -> Vocabulary:
    """Load a model of the catalogue. If it is cached, the hub is not asked for a later commit."""
    address = Address(repository)
    for listing in listings.cached(address):
        if listing.complete or {"tokenizer.json", "config.json"} <= set(listing.files):
            with suppress(InspectorError):  # the hub can replace what is missing or damaged
                return _load(Repository(address, listing, Network(forbidden=True)))
    return load(address, network)


def _load(repository: Repository) -> Vocabulary:
    address, files = repository.address, repository.listing.files
    file = _choose_file(repository)
    folder = posixpath.dirname(file)
    if file.lower().endswith(".gguf"):
        vocabulary = _load_gguf(repository, file)
    else:
        path = repository.download(file)
        needed = companions.needed(file, files)
        for companion in needed:
            repository.download(companion)
        for settings in sorted(set(model_folder.wanted(folder, files)).difference(needed)):
            with suppress(HubError):  # the vocabulary itself does not need them
                repository.download(settings)
        vocabulary = load_file(path)
    note = f"Read {file} of {address._replace(path='')}"
    if repository.hub_failed:
        note += ", as cached: the hub did not answer"
    return vocabulary.with_source(
        repository=str(address._replace(path=folder) if address.path else address),
        notices=(f"{note}.", *vocabulary.source.notices),
    )


def _choose_file(repository: Repository) -> str:
    address, files = repository.address, repository.listing.files
    if address.path in files:
        if re.search(_WEIGHTS, address.path):
            raise InspectorError(
                f"{address} holds weights, not a vocabulary. Give {address._replace(path='')}."
            )
        return address.path
    inside = [file for file in files if not address.path or file.startswith(address.path + "/")]
    if candidates := best_files(inside):
        # Every quantization has the same vocabulary, so one that is already here is best.
        quantizations = candidates if candidates[0].lower().endswith(".gguf") else []
        return next(filter(repository.cached, quantizations), candidates[0])
    if not repository.listing.complete:
        raise not_cached(address)
    if address.path and not inside:
        similar = nearest(address.path, {*files, *filter(None, map(posixpath.dirname, files))})
        remedy = f"Nearest: {', '.join(similar)}." if similar else "Check the spelling."
        raise UnavailableError(
            f"{address._replace(path='')} has no file or folder {address.path}. {remedy}"
        )
    raise UnavailableError(
        f"{address} has no vocabulary file. Try the repository of the model that it is based on."
    )


def _load_gguf(repository: Repository, file: str) -> Vocabulary:
    """Read the start of a GGUF. Nothing says where its metadata ends, so try more and more."""
    if whole := repository.cached(file):
        return load_file(whole)
    cached_sizes = [size for size in _HEAD_SIZES if repository.part_path(file, 0, size).exists()]
    size = max(cached_sizes, default=_HEAD_SIZES[0])
    while True:
        head = repository.part(file, 0, size)
        try:
            return load_file(head, called=f"{file} of {repository.address.repository}")
        except limits.FormatError as error:
            needs_more = isinstance(error, limits.CutOffError) and head.stat().st_size == size
            head.unlink()
            if not needs_more or size == _HEAD_SIZES[-1]:
                raise
            size *= 2
