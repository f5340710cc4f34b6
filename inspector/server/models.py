"""Choose one of the models that a server lists."""

import time
from typing import Any, NamedTuple

from inspector.core.errors import unknown_choice
from inspector.core.wording import clipped, some
from inspector.server.replies import error_message
from inspector.server.settings import EXAMPLE_URL
from inspector.server.transport import Transport

_FACTS = ("root", "parent", "owned_by", "meta", "max_model_len")
_CLOCK_SKEW = 600


class Model(NamedTuple):
    name: str
    facts: tuple[object, ...] = ()
    """What else the list says of it, such as its size or its folder."""
    created: int | None = None
    """When this version was made. None if the server doesn't say."""


def choose_model(transport: Transport, wanted: str | None) -> Model:
    entries = _listed(transport)
    if not entries:
        if wanted is None:
            raise transport.error(
                f"lists no models. Give the base of its API, as in {EXAMPLE_URL}, "
                "or name a model with --model."
            )
        return Model(wanted)
    names = [transport.key.hide(entry["id"]) for entry in entries]
    if wanted is None:
        if len(entries) > 1:
            raise transport.error(f"has several models: {some(names)}. Choose one with --model.")
        return _model(entries[0])
    for entry in entries:
        # Ollama lists `name:latest`, and Google `models/name`.
        if entry["id"] in (wanted, f"{wanted}:latest", f"models/{wanted}"):
            return _model(entry)
        if isinstance(aliases := entry.get("aliases"), list) and wanted in aliases:
            return _model(entry)
    # llama.cpp would answer to any name.
    raise unknown_choice("model", transport.key.hide(wanted), names)


def _listed(transport: Transport) -> list[dict[str, Any]]:
    status, body, *_ = transport.send("/models")
    if status == 0 or status >= 500:
        cause = clipped(transport.key.hide(error_message(body)), 200) or f"HTTP {status}"
        raise transport.error(f"does not answer ({cause}). Check that it runs, and its address.")
    entries = body.get("data") if isinstance(body, dict) else body
    if status != 200 or not isinstance(entries, list):
        return []
    return [e for e in entries if isinstance(e, dict) and isinstance(e.get("id"), str)]


def _model(entry: dict[str, Any]) -> Model:
    created = entry.get("created")
    # llama.cpp and vLLM give the time of the request, which says nothing about the model.
    dated = isinstance(created, int) and 0 < created < time.time() - _CLOCK_SKEW
    return Model(entry["id"], tuple(map(entry.get, _FACTS)), created if dated else None)
