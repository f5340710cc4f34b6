"""Requests to the Hugging Face hub, made the same way under huggingface_hub 0.34 to 2.x."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar

import huggingface_hub

from inspector.core.progress import downloading
from inspector.sources.address import Address
from inspector.sources.network import Network

T = TypeVar("T")

# The library's functions and their types differ between the versions that we support.
_hub: Any = huggingface_hub

ERRORS = (OSError, _hub.errors.HTTPError, _hub.errors.HFValidationError)
"""What a failed request raises."""

_BUSY = (429, 500, 502, 503, 504)
_WAITS = (0.5, 1, 2, 4, 8)
_MOST_SECONDS = 30
_BLOCK = 1 << 20


def retrying(request: Callable[[], T]) -> T:
    """Make a request, and repeat it for up to half a minute while the hub says that it is busy."""
    deadline = time.monotonic() + _MOST_SECONDS
    for usual_wait in _WAITS:
        try:
            return request()
        except ERRORS as error:
            response = _response_of(error)
            if response is None or response.status_code not in _BUSY:
                raise
            asked_wait = response.headers.get("Retry-After", "")
            wait = int(asked_wait) if asked_wait.isdecimal() else usual_wait
            if time.monotonic() + wait > deadline:
                raise
            time.sleep(wait)
    return request()


def download(repository: str, file: str, commit: str, network: Network, *, again: bool) -> Path:
    """Download a whole file into the hub's cache. With `again`, ignore a copy that is there."""
    task = downloading(f"{repository}/{file}")
    options = {"revision": commit, "etag_timeout": network.timeout, "force_download": again}

    class Bar(_hub.utils.tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **settings: Any) -> None:
            self.done, self.size = settings.get("initial") or 0, settings.get("total")
            super().__init__(*args, **settings | {"disable": True})

        def update(self, n: float | None = 1) -> None:
            self.done += int(n or 0)
            network.progress(task, self.done, self.size)

    def request() -> Path:
        return Path(_hub.hf_hub_download(repository, file, **options))

    if "tqdm_class" in signature(_hub.hf_hub_download).parameters:
        options["tqdm_class"] = Bar
        return retrying(request)
    network.progress(task, 0, None)  # an older library tells us nothing until it is done
    with _without_its_progress_bars():
        path = retrying(request)
    network.progress(task, path.stat().st_size, path.stat().st_size)
    return path


def read_range(url: str, start: int, size: int, timeout: float) -> Iterator[bytes]:
    """Yield `size` bytes of a file from `start` on, or fewer if it ends sooner."""
    headers = _hub.utils.build_hf_headers() | {
        "Range": f"bytes={start}-{start + size - 1}",
        "Accept-Encoding": "identity",
    }
    response, blocks = retrying(lambda: _stream(url, headers, timeout))
    with closing(response):
        skip = 0 if response.status_code == 206 else start  # a mirror may ignore the range
        for block in blocks:
            if wanted := block[skip : skip + size]:
                yield wanted
            skip, size = max(skip - len(block), 0), size - len(wanted)
            if size <= 0:
                return


def explain(error: Exception, address: Address) -> str:
    """Return the message for a request that failed."""
    status = getattr(_response_of(error), "status_code", None)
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
    return (
        f"{address} can't be had from the hub ({reason or type(error).__name__}). Check "
        "the network, or give a local file."
    )


def _stream(url: str, headers: dict[str, str], timeout: float) -> tuple[Any, Iterator[bytes]]:
    """Return a response whose body is not yet read, and the blocks of that body."""
    session = _hub.get_session()
    if hasattr(session, "build_request"):  # httpx, from huggingface_hub 1.0 on
        request = session.build_request("GET", url, headers=headers, timeout=timeout)
        response = session.send(request, stream=True, follow_redirects=True)
        blocks = response.iter_bytes(_BLOCK)
    else:  # requests
        response = session.get(url, headers=headers, timeout=timeout, stream=True)
        blocks = response.iter_content(_BLOCK)
    try:
        _hub.utils.hf_raise_for_status(response)
    except ERRORS:
        response.close()
        raise
    return response, blocks


def _response_of(error: BaseException) -> Any:
    """Return the HTTP response behind an error, if any. The library may have wrapped the error."""
    response = getattr(error, "response", None)
    return getattr(error.__cause__, "response", None) if response is None else response


@contextmanager
def _without_its_progress_bars() -> Iterator[None]:
    """Keep the library's progress bars from drawing over ours."""
    were_off = _hub.utils.are_progress_bars_disabled()
    if not were_off:
        _hub.utils.disable_progress_bars()
    try:
        yield
    finally:
        if not were_off:
            _hub.utils.enable_progress_bars()
