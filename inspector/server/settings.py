"""Which server to ask, and how."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from inspector.core.errors import InspectorError, check_choice

APIS = ("completions", "chat")
PARALLEL = 4
TIMEOUT = 120.0
EXAMPLE_URL = "http://localhost:8080/v1"


@dataclass(frozen=True)
class Server:
    url: str
    """The base of the API."""
    model: str | None = None
    """Needed only if the server has several."""
    api: str | None = None
    """One of `APIS`. By default, the first that works."""
    parallel: int = PARALLEL
    """How many requests are sent at once."""
    timeout: float = TIMEOUT
    """How many seconds to wait for one reply."""
    fresh: bool = False
    """Whether to ignore the answers that earlier runs kept."""

    def __post_init__(self) -> None:
        _check_url(self.url)
        if self.api is not None:
            check_choice("API", self.api, APIS)
        if self.parallel < 1 or not 0 < self.timeout <= 86_400:
            raise InspectorError(
                "Send at least one request at once, with a time-out between 0 and 86,400 seconds."
            )

    @property
    def is_local(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        try:
            address = ip_address(host)
        except ValueError:
            return host == "localhost"
        return address.is_loopback or address.is_unspecified


def _check_url(url: str) -> None:
    """Refuse a bad URL. The messages don't quote it, since it may hold a secret."""
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        (parts.hostname or "").encode("idna")
    except ValueError:
        valid = False
    if not valid or not url.isprintable() or " " in url:
        raise InspectorError(f"The server's address is not a URL. Write it as in {EXAMPLE_URL}.")
    if "@" in parts.netloc or "?" in url or "#" in url:
        raise InspectorError(
            "The server's URL has a user, a password or a query. Give only the base of the API, "
            "and put a key in INSPECTOR_API_KEY."
        )
