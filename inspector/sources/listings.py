"""Which files a hub repository has: as the hub says now, or as the caches remember."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import HfApi, snapshot_download

from inspector.core.errors import InspectorError
from inspector.core.files import cache_folder, replacing
from inspector.sources.address import Address
from inspector.sources.hub_requests import ERRORS, retrying


class Listing(NamedTuple):
    commit: str
    files: list[str]
    complete: bool = True
    """False if these are only the files that are in the hub's cache."""


def fetch(address: Address, timeout: float) -> Listing:
    """Ask the hub which commit the revision stands for now, and for its files."""
    info = retrying(
        lambda: HfApi().model_info(address.repository, revision=address.revision, timeout=timeout)
    )
    return Listing(info.sha or address.revision, [file.rfilename for file in info.siblings or ()])


def save(address: Address, listing: Listing) -> None:
    """Keep a listing for offline use. The hub's cache knows nothing of files read only in part."""
    with suppress(InspectorError), replacing(_path(address), make_folder=True) as stream:
        stream.write(json.dumps({"commit": listing.commit, "files": listing.files}).encode())


def cached(address: Address) -> list[Listing]:
    """Return the listing that we saved and that of the hub's cache, the later one first."""
    found: list[tuple[float, Listing]] = []
    with suppress(OSError, ValueError, TypeError):  # a damaged listing counts as none
        path = _path(address)
        found.append((path.stat().st_mtime, Listing(**json.loads(path.read_bytes()))))
    with suppress(*ERRORS):
        folder = Path(
            snapshot_download(
                address.repository,
                revision=address.revision,
                local_files_only=True,
                allow_patterns=[],  # any files will do
            )
        )
        files = [p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file()]
        found.append((folder.stat().st_mtime, Listing(folder.name, files, complete=False)))
    if len({listing.commit for _, listing in found}) > 1:
        found.sort(key=lambda entry: entry[0], reverse=True)
    return [listing for _, listing in found]


def _path(address: Address) -> Path:
    key = hashlib.sha256(f"{address.repository} {address.revision}".encode()).hexdigest()
    return cache_folder() / "listings" / f"{key[:32]}.json"
