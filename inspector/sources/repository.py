"""A repository on the Hugging Face hub: its files, whole or in part. None of its code is run."""

import hashlib
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import huggingface_hub as hub
from huggingface_hub import constants, errors
from huggingface_hub.utils.tqdm import tqdm

from inspector.core.errors import InspectorError, UnavailableError
from inspector.core.files import cache_folder, replacing
from inspector.core.progress import downloading
from inspector.sources.network import Network

logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # its retries are not our messages


@dataclass
class Repository:
    name: str
    """`org/name[@revision]`"""
    network: Network
    prefer_cache: bool = False

    def __post_init__(self) -> None:
        self.id, _, revision = self.name.partition("@")
        self.revision = revision or "main"
        self.unreachable: UnavailableError | None = None
        """Why the listing is that of the cache, if the hub was asked and did not answer."""
        self._commit: str | None = None

    @cached_property
    def files(self) -> list[str]:
        if self.prefer_cache or self.network.offline:
            return self._cached_files()
        try:
            with self._asking():
                info = hub.model_info(self.id, revision=self.revision, timeout=self.network.timeout)
        except UnavailableError as error:
            if not (files := self._cached_files()):
                raise
            self.unreachable = error
            return files
        self._commit = info.sha
        return [sibling.rfilename for sibling in info.siblings or ()]

    @property
    def online(self) -> bool:
        return not (self.prefer_cache or self.network.offline or self.unreachable)

    def cached(self, file: str) -> Path | None:
        path = self._snapshot / file if self._snapshot else None
        return path if path and path.is_file() else None

    def download(self, file: str) -> Path:
        if not self.online and (path := self.cached(file)):
            return path
        progress, task = self.network.progress, downloading(f"{self.id}/{file}")

        class Bar(tqdm):
            def __init__(self, *args: Any, **options: Any) -> None:
                self.done, self.size = options.get("initial") or 0, options.get("total")
                super().__init__(*args, **options | {"disable": True})  # type: ignore[no-untyped-call]

            def update(self, n: float | None = 1) -> None:
                self.done += int(n or 0)
                progress(task, self.done, self.size)

        with self._asking():
            path = Path(
                hub.hf_hub_download(
                    self.id,
                    file,
                    revision=self.revision,
                    etag_timeout=self.network.timeout,
                    tqdm_class=Bar,
                )
            )
        _check_blob(path)
        return path

    def part_path(self, file: str, start: int, size: int) -> Path:
        """Where `part` keeps these bytes."""
        key = hashlib.sha256(f"{self.id} {self._version} {file} {start} {size}".encode())
        return cache_folder() / "parts" / key.hexdigest()[:32]

    def part(self, file: str, start: int, size: int) -> Path:
        """A file of `size` bytes from `start` on, or of fewer if the remote file ends sooner."""
        path = self.part_path(file, start, size)
        if not path.exists():
            with replacing(path, make_folder=True) as stream:
                for block in self._blocks(file, start, size):
                    stream.write(block)
                    self.network.progress(downloading(f"{self.id}/{file}"), stream.tell(), size)
        return path

    def _blocks(self, file: str, start: int, size: int) -> Iterator[bytes]:
        url = hub.hf_hub_url(self.id, file, revision=self.revision)
        headers = hub.utils.build_hf_headers() | {  # type: ignore[attr-defined]
            "Range": f"bytes={start}-{start + size - 1}",
            "Accept-Encoding": "identity",
        }
        with (
            self._asking(),
            hub.get_session().stream(
                "GET", url, headers=headers, follow_redirects=True, timeout=3 * self.network.timeout
            ) as response,
        ):
            hub.hf_raise_for_status(response)
            skip = 0 if response.status_code == 206 else start  # a mirror may ignore the range
            for block in response.iter_bytes(1 << 20):
                if wanted := block[skip : skip + size]:
                    yield wanted
                skip, size = max(skip - len(block), 0), size - len(wanted)
                if size <= 0:
                    return

    @property
    def _version(self) -> str:
        return self._commit or (self._snapshot or Path(self.revision)).name

    @property
    def _snapshot(self) -> Path | None:
        folder = Path(constants.HF_HUB_CACHE, "models--" + self.id.replace("/", "--"))
        commit = self.revision
        with suppress(OSError):
            commit = (folder / "refs" / self.revision).read_text().strip()
        snapshot = folder / "snapshots" / commit
        return snapshot if snapshot.is_dir() else None

    def _cached_files(self) -> list[str]:
        if (snapshot := self._snapshot) is None:
            return []
        return [p.relative_to(snapshot).as_posix() for p in snapshot.rglob("*") if p.is_file()]

    @contextmanager
    def _asking(self) -> Iterator[None]:
        if self.network.offline:
            raise self.not_cached()
        try:
            yield
        except (OSError, errors.HTTPError, errors.HFValidationError) as error:  # type: ignore[attr-defined]
            raise UnavailableError(self._explain(error)) from error

    def not_cached(self) -> UnavailableError:
        return UnavailableError(
            f"{self.name} is no file here and is not cached, and offline mode forbids a download. "
            "Check the spelling, or run once with the network."
        )

    def _explain(self, error: Exception) -> str:
        status = getattr(getattr(error, "response", None), "status_code", None)
        if isinstance(error, errors.RevisionNotFoundError):
            return f"{self.id} has no revision '{self.revision}'. Check what follows the @."
        if isinstance(error, errors.GatedRepoError):
            return f"{self.id} is gated. Accept its licence on the hub, and run `hf auth login`."
        if status in (401, 403, 404) or isinstance(error, errors.HFValidationError):
            return (
                f"{self.name} is no file here, and the hub does not have it or refuses it. Check "
                "the spelling; for a private or gated model run `hf auth login`."
            )
        reason = f"HTTP {status}" if status else str(error).partition("\n")[0][:80].rstrip(".")
        return (
            f"{self.name} can't be had from the hub ({reason or type(error).__name__}). Check "
            "the network, or give a local file."
        )


def _check_blob(path: Path) -> None:
    """The hub's cache names a file by its hash: Git's for a small one, SHA-256 for a large one."""
    blob = Path(os.path.realpath(path))
    if blob.parent.name != "blobs" or len(blob.name) not in (40, 64):
        return
    content = blob.read_bytes()
    git_hash = hashlib.sha1(b"blob %d\0" % len(content) + content, usedforsecurity=False)
    if blob.name not in (git_hash.hexdigest(), hashlib.sha256(content).hexdigest()):
        blob.unlink()
        path.unlink(missing_ok=True)
        raise InspectorError(f"The hub's {path.name} came with the wrong hash. Try again.")
