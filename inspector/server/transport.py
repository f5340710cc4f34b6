"""Requests through the `openai` package, with no header but ours, and with backing off."""

import json
import time
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from itertools import count
from threading import Event
from typing import Any, NamedTuple

import openai

from inspector.core.errors import InspectorError
from inspector.server.key import Key
from inspector.server.replies import error_message, read_error
from inspector.server.settings import Server

_TRIES_IF_BUSY = {429: 8, 408: 5, 502: 5, 503: 5, 504: 5, 529: 5}
"""By HTTP status. The waits double, so those for a rate limit add up to over a minute."""
_FIRST_WAIT = 0.5
_LONGEST_WAIT = 120


class Response(NamedTuple):
    status: int
    """0 if the server sent none."""
    body: Any
    """Its JSON, or None if it is not JSON."""
    wait: float | None = None
    """How many seconds the server wants us to wait."""
    timed_out: bool = False


class Transport:
    """Sends requests from any number of threads. If the server tells one to wait, all wait."""

    def __init__(self, server: Server) -> None:
        self.key = Key()
        self._server = server
        self._closed = Event()
        self._resume_at = 0.0
        try:
            http = openai.DefaultHttpxClient(
                follow_redirects=False,
                trust_env=not server.is_local,  # a proxy can't reach this machine's server
                event_hooks={"request": [self._replace_headers]},
            )
        except (ImportError, OSError, ValueError) as error:  # its text may hold a proxy's password
            raise self.error(
                "can't be reached with the proxy or the certificates that the environment names. "
                "Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE."
            ) from error
        # The package's own retries would repeat time-outs, and pause only the thread that was told.
        self._openai = openai.OpenAI(
            base_url=server.url,
            api_key="unused",
            timeout=openai.Timeout(server.timeout, connect=min(server.timeout, 10)),
            max_retries=0,
            http_client=http,
        )
        # These are replaced before they are sent, but one that is not ASCII would fail before that.
        blank = dict.fromkeys(self._openai.default_headers, "")
        self._openai = self._openai.with_options(default_headers=blank)

    def close(self) -> None:
        self._closed.set()
        self._openai.close()

    def error(self, what: str) -> InspectorError:
        """Return an error that names the server, and then says this about it."""
        return InspectorError(self.key.hide(f"The server at {self._server.url} {what}"))

    def send(self, path: str, body: dict[str, Any] | None = None) -> Response:
        """POST the body, or GET without one. Raise only for what would fail every request."""
        for tries in count(1):
            self._wait_for_turn()
            response = self._send_once(path, body)
            wait = _FIRST_WAIT * 2 ** (tries - 1) if response.wait is None else response.wait
            if tries < _TRIES_IF_BUSY.get(response.status, 0) and wait <= _LONGEST_WAIT:
                self._resume_at = max(self._resume_at, time.monotonic() + wait)
            elif tries == 1 and _may_be_chance(response):
                self._closed.wait(_FIRST_WAIT)
            else:
                break
        self._check(response)
        return response

    def _wait_for_turn(self) -> None:
        while not self._closed.is_set():
            if (seconds := self._resume_at - time.monotonic()) <= 0:
                return
            self._closed.wait(seconds)
        raise self.error("is no longer connected. Connect again.")

    def _send_once(self, path: str, body: dict[str, Any] | None) -> Response:
        try:
            if body is None:
                content = self._openai.get(path, cast_to=bytes)
            else:
                content = self._openai.post(path, cast_to=bytes, body=body)
        except openai.APIStatusError as error:
            sent = error.response
            return Response(sent.status_code, _json(sent.content), _seconds_to_wait(sent.headers))
        except openai.APITimeoutError:
            return Response(0, {"error": "timed out"}, timed_out=True)
        except openai.APIConnectionError as error:
            return Response(0, {"error": str(error.__cause__ or "") or "the connection broke"})
        return Response(200, _json(content))

    def _check(self, response: Response) -> None:
        if response.status == 401:  # its message is left out, since it may quote part of the key
            raise self.error(f"refused access (HTTP 401). {self.key.remedy}")
        if response.status == 429:
            pause = f" for {response.wait:,.0f} s" if response.wait else ""
            said = self.key.hide(error_message(response.body))[:200] or "too many requests"
            raise self.error(
                f"takes no more requests{pause} (HTTP 429: {said}). The answers so far are kept: "
                "run the command again later, or with --parallel 1."
            )
        if 300 <= response.status < 400:
            raise self.error(
                f"redirects (HTTP {response.status}), and a redirect is never followed. "
                "Give --server the final address."
            )

    def _replace_headers(self, request: Any) -> None:
        """Send only our own headers.

        The package fills headers from OPENAI_* variables, which are meant for another server.
        """
        request.headers.clear()
        request.headers.update(
            {
                "Host": request.url.netloc.decode(),
                "User-Agent": "vocab-inspector",
                "Accept": "application/json",
                **self.key.headers,
            }
        )
        if content := request.read():
            request.headers["Content-Type"] = "application/json"
            request.headers["Content-Length"] = str(len(content))


def _may_be_chance(response: Response) -> bool:
    """Whether a failure is worth one more try."""
    if response.status == 0:
        return not response.timed_out
    return response.status == 500 and not read_error(500, response.body).garbled


def _json(content: bytes) -> Any:
    try:
        return json.loads(content.decode(errors="replace"))
    except (ValueError, RecursionError):
        return None


def _seconds_to_wait(headers: Any) -> float | None:
    """Read Retry-After, which holds seconds or a date."""
    value = headers.get("retry-after", "")
    with suppress(ValueError):
        return max(0.0, float(value))
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(value):
            return max(0.0, mktime_tz(date) - time.time())
    return None
