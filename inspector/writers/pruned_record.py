"""The file in a model's folder that remembers its pruned tokens, since placeholders don't."""

import json
from collections.abc import Iterable
from pathlib import Path

from inspector.core.errors import InspectorError
from inspector.loaders.model.config import read_object

NAME = "pruned_tokens.json"

_FORMAT, _VERSION = "inspector-pruned", 1


def read(folder: Path) -> list[tuple[int, bytes]]:
    """Return the id and the bytes of each token that was ever pruned from this model."""
    path = folder / NAME
    if not path.is_file():
        return []
    try:
        record = read_object(path)
        if record["version"] > _VERSION:
            raise InspectorError(f"{path} was written by a newer Inspector. Upgrade this one.")
        return [(int(token["id"]), bytes.fromhex(token["hex"])) for token in record["tokens"]]
    except (KeyError, TypeError, ValueError) as error:
        raise InspectorError(
            f"{path} is not a list of pruned tokens. Restore it, or remove it."
        ) from error


def dump(tokens: Iterable[tuple[int, bytes]]) -> bytes:
    listed = [{"id": token_id, "hex": data.hex()} for token_id, data in tokens]
    record = {"format": _FORMAT, "version": _VERSION, "tokens": listed}
    return json.dumps(record, indent=1).encode() + b"\n"
