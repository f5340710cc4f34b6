"""Read the files of one commit of a hub repository, whole or in part. No code of it is run."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from huggingface_hub import get_hf_file_metadata, hf_hub_url, try_to_load_from_cache

from inspector.core import wording
from inspector.core.errors import InspectorError
from inspector.core.files import cache_folder, replacing
from inspector.core.progress import downloading
from inspector.loaders.limits import MAX_DATA
from inspector.sources import hub_requests, listings
from inspector.sources.address import Address
from inspector.sources.hub_requests import HubError, not_cached
from inspector.sources.network import Network

__all__ = ["HubError", "Repository", "not_cached", "read_from"]

T = TypeVar("T")


@dataclass(frozen=True)
class Repository:
    """One commit of a hub repository. Every file is read from that commit."""

    address: Address
    listing: listings.HubListing
    network: Network
    hub_failed: bool = False
    """Whether this is the cached commit because a request for the current one failed."""

    def cached(self, file: str) -> Path | None:
        """Return the file if all of it is in the hub's cache."""
        path = try_to_load_from_cache(self.address.repository, file, revision=self.listing.commit)
        return Path(path) if isinstance(path, str) else None

    def download(self, file: str) -> Path:
        """Return a small file from the hub's cache. Online, it is first checked or downloaded."""
        path = self.cached(file)
        if path and self.network.offline:
            return path
        metadata = self._ask(get_hf_file_metadata, self._url(file), timeout=self.network.timeout)
        if (metadata.size or 0) > MAX_DATA:
            raise InspectorError(
                f"{file} of {self.address.repository} is over the limit of "
                f"{wording.size(MAX_DATA)} for a vocabulary. Name another of its files."
            )
        if not (path and _has_hash(path, metadata.etag)):
            path = self.fetch(file, again=bool(path))
            if not _has_hash(path, metadata.etag):
                raise InspectorError(f"The hub's {file} came with the wrong hash. Try again.")
        return path

    def fetch(self, file: str, *, again: bool = False) -> Path:
        """Return a whole file of any size, such as weights. With `again`, ignore a cached copy."""
        if not again and (path := self.cached(file)):
            return path
        options = {"revision": self.listing.commit, "etag_timeout": self.network.timeout}
        arguments = (self.address.repository, file, self._report(file))
        return self._ask(hub_requests.download, *arguments, force_download=again, **options)

    def part_path(self, file: str, start: int, size: int) -> Path:
        """Return where `part` keeps these bytes."""
        key = f"{self.address.repository} {self.listing.commit} {file} {start} {size}"
        return cache_folder() / "parts" / hashlib.sha256(key.encode()).hexdigest()[:32]

    def part(self, file: str, start: int, size: int) -> Path:
        """Return a local file with `size` bytes from `start` on, or fewer if the file ends."""
        path, span = self.part_path(file, start, size), range(start, start + size)
        if not path.exists():
            with replacing(path, make_folder=True) as stream:
                arguments = (self._url(file), span, stream, self._report(file))
                self._ask(hub_requests.copy_range, *arguments, timeout=3 * self.network.timeout)
        return path

    def _ask(self, request: Callable[..., T], *arguments: Any, **options: Any) -> T:
        return hub_requests.ask(self.address, self.network, partial(request, *arguments, **options))

    def _report(self, file: str) -> hub_requests.Report:
        return partial(self.network.progress, downloading(f"{self.address.repository}/{file}"))

    def _url(self, file: str) -> str:
        return hf_hub_url(self.address.repository, file, revision=self.listing.commit)


def read_from(
    address: Address, network: Network, read: Callable[[Repository], T], *, allow_older: bool
) -> T:
    """Call `read` on the repository as it is now or, without the hub, as it is cached.

    With `allow_older`, a cached commit may serve although a later one has been seen.
    """
    current = None
    try:
        current = listings.fetch(address, network)
        return read(Repository(address, current, network))
    except HubError:
        cached = listings.cached(address)
        for listing in cached:
            if allow_older or listing.commit == (current or cached[0]).commit:
                with suppress(HubError):
                    offline = Network(forbidden=True)
                    return read(Repository(address, listing, offline, not network.offline))
        if other := address.with_path_from_revision():
            with suppress(HubError):
                return read_from(other, network, read, allow_older=allow_older)
        raise


def _has_hash(path: Path, etag: str | None) -> bool:
    """Whether the file matches its ETag.

    The ETag is the SHA-256 of a large file, or Git's hash of a small one: SHA-1 or SHA-256.
    """
    if etag is None or not re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", etag):
        return True  # a mirror's own ETag says nothing about the content
    content, name = path.read_bytes(), "sha1" if len(etag) == 40 else "sha256"
    hashed = (start + content for start in (b"", b"blob %d\0" % len(content)))
    return any(hashlib.new(name, x, usedforsecurity=False).hexdigest() == etag for x in hashed)
