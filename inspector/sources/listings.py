"""Which files a hub repository has: as the hub says now, or as the caches remember."""

import hashlib
import json
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import HfApi, snapshot_download

from inspector.core.errors import InspectorError
from inspector.core.files import cache_folder, replacing
from inspector.sources.address import Address
from inspector.sources.hub_requests import ERRORS, ask
from inspector.sources.network import Network


class HubListing(NamedTuple):
    commit: str
    files: list[str]
    complete: bool = True
    """False if these are only the files that are in the hub's cache."""


def fetch(address: Address, network: Network) -> HubListing:
    """Ask the hub for the current commit and its files, and keep the answer for offline use.

    The hub's cache knows nothing of files that were read only in part. Earlier listings are kept
    too, because the vocabulary may be cached only at one of those.
    """
    request = partial(HfApi().model_info, revision=address.revision, timeout=network.timeout)
    info = ask(address, network, lambda: request(address.repository))
    files = [file.rfilename for file in info.siblings or ()]
    listing = HubListing(info.sha or address.revision, files)
    earlier = [other for other in _saved(address) if other.commit != listing.commit]
    with suppress(InspectorError), replacing(_path(address), make_folder=True) as stream:
        stream.write(json.dumps([listing, *earlier]).encode())
    return listing


def cached(address: Address) -> list[HubListing]:
    """Return the listings that we saved and that of the hub's cache, the latest first."""
    saved = _saved(address)
    find = partial(snapshot_download, local_files_only=True, allow_patterns=[])  # any files will do
    try:
        folder = Path(find(address.repository, revision=address.revision))
        is_later = not saved or folder.stat().st_mtime > _path(address).stat().st_mtime
    except ERRORS:
        return saved
    files = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    shared = HubListing(folder.name, files, complete=False)
    is_new = all(listing.commit != shared.commit for listing in saved)
    return [shared, *saved] if is_later and is_new else [*saved, shared]


def _saved(address: Address) -> list[HubListing]:
    try:
        return [HubListing(*fields) for fields in json.loads(_path(address).read_bytes())]
    except (OSError, ValueError, TypeError):  # missing or damaged
        return []


def _path(address: Address) -> Path:
    key = hashlib.sha256(f"{address.repository} {address.revision}".encode()).hexdigest()
    return cache_folder() / "listings" / f"{key[:32]}.json"
