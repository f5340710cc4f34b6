"""Read the files of one commit of a hub repository, whole or in part. No code of it is run."""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from huggingface_hub import get_hf_file_metadata, hf_hub_url, try_to_load_from_cache

from inspector.core import wording
from inspector.core.errors import InspectorError, UnavailableError
from inspector.core.files import cache_folder, replacing
from inspector.core.progress import downloading
from inspector.loaders.limits import MAX_DATA
from inspector.sources import hub_requests, listings
from inspector.sources.address import Address
from inspector.sources.network import Network

T = TypeVar("T")


class HubError(UnavailableError):
    """A request to the hub failed, or was needed and not allowed."""


@dataclass(frozen=True)
class Repository:
    """All reads name the listing's commit, so files of two commits are never mixed."""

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
        """Return a whole file from the hub's cache. Online, it is first checked or downloaded."""
        path = self.cached(file)
        if path and self.network.offline:
            return path
        with _requesting(self.address, self.network):
            metadata = hub_requests.retrying(
                lambda: get_hf_file_metadata(self._url(file), timeout=self.network.timeout)
            )
            if (metadata.size or 0) > MAX_DATA:
                raise InspectorError(
                    f"{file} of {self.address.repository} is over the limit of "
                    f"{wording.size(MAX_DATA)} for a vocabulary. Name another of its files."
                )
            if path and _has_hash(path, metadata.etag):
                return path
            path = hub_requests.download(
                self.address.repository, file, self.listing.commit, self.network, again=bool(path)
            )
        if not _has_hash(path, metadata.etag):
            raise InspectorError(f"The hub's {file} came with the wrong hash. Try again.")
        return path

    def fetch(self, file: str) -> Path:
        """Return a whole file of any size, such as weights, from the cache or else the hub."""
        if path := self.cached(file):
            return path
        with _requesting(self.address, self.network):
            return hub_requests.download(
                self.address.repository, file, self.listing.commit, self.network, again=False
            )

    def part_path(self, file: str, start: int, size: int) -> Path:
        """Return where `part` keeps these bytes."""
        key = f"{self.address.repository} {self.listing.commit} {file} {start} {size}"
        return cache_folder() / "parts" / hashlib.sha256(key.encode()).hexdigest()[:32]

    def part(self, file: str, start: int, size: int) -> Path:
        """Return a local file with `size` bytes from `start` on, or fewer if the file ends."""
        path = self.part_path(file, start, size)
        if not path.exists():
            task = downloading(f"{self.address.repository}/{file}")
            with replacing(path, make_folder=True) as stream:
                for block in self._blocks(file, start, size):
                    stream.write(block)
                    self.network.progress(task, stream.tell(), size)
        return path

    def _blocks(self, file: str, start: int, size: int) -> Iterator[bytes]:
        with _requesting(self.address, self.network):
            timeout = 3 * self.network.timeout
            yield from hub_requests.read_range(self._url(file), start, size, timeout)

    def _url(self, file: str) -> str:
        return hf_hub_url(self.address.repository, file, revision=self.listing.commit)


def read_from(
    address: Address, network: Network, read: Callable[[Repository], T], *, allow_older: bool
) -> T:
    """Call `read` on the repository as it is now or, without the hub, as it is cached.

    With `allow_older`, a cached commit may serve although a later one has been seen.
    """
    try:
        return _read_revision(address, network, read, allow_older)
    except HubError:
        if other := address.with_path_from_revision():
            with suppress(HubError):
                return _read_revision(other, network, read, allow_older)
        raise


def _read_revision(
    address: Address, network: Network, read: Callable[[Repository], T], allow_older: bool
) -> T:
    current = None
    try:
        with _requesting(address, network):
            current = listings.fetch(address, network.timeout)
        result = read(Repository(address, current, network))
    except HubError:
        if current:
            listings.save(address, current)
        cached = listings.cached(address)
        for listing in cached:
            if allow_older or listing.commit == (current or cached[0]).commit:
                with suppress(HubError):
                    offline = Network(forbidden=True)
                    return read(Repository(address, listing, offline, not network.offline))
        raise
    listings.save(address, current)
    return result


def not_cached(address: Address) -> HubError:
    return HubError(
        f"{address} is not a local file and is not cached, and offline mode forbids a download. "
        "Check the spelling, or run once with the network."
    )


@contextmanager
def _requesting(address: Address, network: Network) -> Iterator[None]:
    """Forbid requests when offline, and turn a failed one into a one-line error."""
    if network.offline:
        raise not_cached(address)
    try:
        yield
    except hub_requests.ERRORS as error:
        raise HubError(hub_requests.explain(error, address)) from error


def _has_hash(path: Path, etag: str | None) -> bool:
    """The hub's ETag is Git's hash of a small file, or the SHA-256 of a large one."""
    if etag is None or not re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", etag):
        return True  # a mirror's own ETag says nothing about the content
    if len(etag) == 40:
        digest = hashlib.sha1(b"blob %d\0" % path.stat().st_size, usedforsecurity=False)
    else:
        digest = hashlib.sha256()
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, lambda: digest).hexdigest() == etag
