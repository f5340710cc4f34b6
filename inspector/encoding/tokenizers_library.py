"""The one module that imports tokenizers. It works with 0.22 through 1.x."""

import json
from collections.abc import Sequence
from typing import Any

import tokenizers

from inspector.core.errors import InspectorError
from inspector.core.rules import Json


class Tokenizer:
    """A tokenizer that is built from the content of a tokenizer.json. It adds no BOS or EOS."""

    def __init__(self, spec: Json, name: str = "This tokenizer.json") -> None:
        if spec.get("version") == "2.0" and not reads_version_2():
            raise InspectorError(
                f"{name} is in version 2.0 of the format, and encoding with it needs tokenizers "
                f"1.0 or newer (this is {tokenizers.__version__}). "
                "Run: pip install -U tokenizers"
            )
        loaded: Any = tokenizers.Tokenizer.from_str(json.dumps(spec))
        if reads_version_2():
            self._tokenizer = loaded.compile()
            self._encode_batch = self._tokenizer.encode_batch
        else:
            self._tokenizer = loaded
            self._encode_batch = loaded.encode_batch_fast  # it computes no offsets

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def encode_batch(self, texts: Sequence[str]) -> list[list[int]]:
        """Encode on all cores, unless the environment has TOKENIZERS_PARALLELISM=false."""
        encodings = self._encode_batch(list(texts), add_special_tokens=False)
        return [encoding.ids for encoding in encodings]

    def token_to_id(self, token: str) -> int | None:
        token_id: int | None = self._tokenizer.token_to_id(token)
        return token_id


def reads_version_2() -> bool:
    """Whether the installed library reads version 2.0 of tokenizer.json. All read 1.0."""
    return not tokenizers.__version__.startswith("0.")
