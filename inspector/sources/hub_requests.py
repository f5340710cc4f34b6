"""Requests to the Hugging Face hub: their retries, their progress, and the message if one fails."""

import time
from collections.abc import Callable
from inspect import signature
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import huggingface_hub

from inspector.core.errors import UnavailableError
from inspector.sources.address import Address
from inspector.sources.network import Network

T = TypeVar("T")
Report = Callable[[int, int | None], None]
"""Is told how many bytes have come, and how many will."""

_hub: Any = huggingface_hub  # its types differ between the versions that we support

# These two are all that tells huggingface_hub 0.x from later releases.
_USES_REQUESTS = _hub.__version__.startswith("0.")
_TAKES_BAR = "tqdm_class" in signature(_hub.hf_hub_download).parameters

_XET_ERRORS = (RuntimeError, _hub.errors.XetDownloadError)
ERRORS = (OSError, _hub.errors.HTTPError, _hub.errors.HFValidationError, *_XET_ERRORS)
_BUSY = (429, 500, 502, 503, 504)
_WAITS = (0.5, 1, 2, 4, 8)
_MOST_SECONDS = 30
_BLOCK = 1 << 20


class HubError(UnavailableError):
    """A request to the hub failed, or was needed and not allowed."""


def not_cached(address: Address) -> HubError:
    return HubError(
        f"{address} is not a local file and is not cached, and offline mode forbids a download. "
        "Check the spelling, or run once with the network."
    )


def ask(address: Address, network: Network, request: Callable[[], T]) -> T:
    """Make a request unless offline, and repeat it for half a minute while the hub is busy."""
    if network.offline:
        raise not_cached(address)
    deadline, usual_waits = time.monotonic() + _MOST_SECONDS, iter(_WAITS)
    while True:
        try:
            return request()
        except ERRORS as error:
            # The library may have wrapped the error that has the response.
            response = getattr(error, "response", getattr(error.__cause__, "response", None))
            status, wait = getattr(response, "status_code", None), next(usual_waits, None)
            if wait and (asked := getattr(response, "headers", {}).get("Retry-After", "")):
                wait = int(asked) if asked.isdecimal() else wait
            if status not in _BUSY or wait is None or time.monotonic() + wait > deadline:
                raise HubError(_explain(error, status, address)) from error
        time.sleep(wait)


def download(repository: str, file: str, report: Report, **options: Any) -> Path:
    """Download a whole file into the hub's cache. An old library draws its own progress bar."""

    class Bar(_hub.utils.tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **settings: Any) -> None:
            self.done, self.size = settings.get("initial") or 0, settings.get("total")
            super().__init__(*args, **settings | {"disable": True})

        def update(self, n: float | None = 1) -> None:
            self.done += int(n or 0)
            report(self.done, self.size)

    bar = {"tqdm_class": Bar} if _TAKES_BAR else {}
    path = Path(_hub.hf_hub_download(repository, file, **options, **bar))
    report(path.stat().st_size, path.stat().st_size)
    return path


def copy_range(url: str, span: range, to: BinaryIO, report: Report, timeout: float) -> None:
    """Copy these bytes of a file, or fewer if it ends sooner.

    HfFileSystem would hold all of a file in memory if a mirror ignores the range, as some do.
    """
    wanted = {"Range": f"bytes={span.start}-{span.stop - 1}", "Accept-Encoding": "identity"}
    options = {"headers": _hub.utils.build_hf_headers() | wanted, "timeout": timeout}
    session = _hub.get_session()
    if _USES_REQUESTS:
        opened = session.get(url, stream=True, **options)
    else:
        opened = session.stream("GET", url, follow_redirects=True, **options)
    with opened as response:
        _hub.utils.hf_raise_for_status(response)
        skip = 0 if response.status_code == 206 else span.start
        for block in (response.iter_content if _USES_REQUESTS else response.iter_bytes)(_BLOCK):
            to.write(block[skip : skip + len(span) - to.tell()])
            skip = max(skip - len(block), 0)
            report(to.tell(), len(span))
            if to.tell() == len(span):
                break


def _explain(error: Exception, status: int | None, address: Address) -> str:
    repository = address.repository
    if isinstance(error, _hub.errors.RevisionNotFoundError):
        return f"{repository} has no revision '{address.revision}'. Check what follows the @."
    if isinstance(error, _hub.errors.GatedRepoError):
        return f"{repository} is gated. Accept its licence on the hub, and run `hf auth login`."
    if status in (401, 403, 404) or isinstance(error, _hub.errors.HFValidationError):
        return (
            f"{address} is not a local file, and the hub does not have it or refuses it. Check "
            "the spelling; for a private or gated model run `hf auth login`."
        )
    if status in _BUSY:
        return f"The hub is too busy to serve {address} (HTTP {status}). Try again later."
    reason = f"HTTP {status}" if status else str(error).partition("\n")[0][:80].rstrip(".")
    remedy = "Check the network, or give a local file."
    if isinstance(error, _XET_ERRORS):
        remedy = "Try again, or set HF_HUB_DISABLE_XET=1 to download without Xet."
    return f"{address} can't be had from the hub ({reason or type(error).__name__}). {remedy}"
