"""A pipeline's normalizer and pre-tokenizer, run by tokenizers itself.

The library shows neither step, but it runs them in front of any model. So they get a model with
no merges and two ids for each byte: one where it starts a pre-token, and one where it does not.
"""

import json
from collections.abc import Sequence

from tokenizers import Tokenizer

from inspector.core.rules import Json
from inspector.core.spelling import BYTE_TABLE
from inspector.encoding.library import PreToken

_INNER, _ADDED = 256, 512


class PreTokenizer:
    def __init__(self, settings: Json, added: Sequence[Json] = (), space: str = "") -> None:
        """`settings` are of version 2.0, and `added` are the added tokens with their real ids."""
        symbols = [*BYTE_TABLE, *("##" + char for char in BYTE_TABLE)]
        model = {
            "type": "BPE",
            "byte_level": True,
            "continuing_subword_prefix": "##",
            "vocab": {symbol: number for number, symbol in enumerate(symbols)},
            "merges": [],
        }
        self._space = space.encode()
        renumbered = [token | {"id": _ADDED + n} for n, token in enumerate(added)]
        probe = settings | {"model": model, "added_tokens": renumbered}
        self._probe = Tokenizer.from_str(json.dumps(probe)).compile()
        self._added = {self._probe.token_to_id(t["content"]) or 0: t for t in added}

    def __call__(self, text: str) -> list[PreToken]:
        pieces: list[tuple[bytearray, int | None]] = []
        for number in self._probe.encode(text, add_special_tokens=False).ids:
            if token := self._added.get(number):
                pieces.append((bytearray(token["content"].encode()), token["id"]))
            elif number < _INNER:
                pieces.append((bytearray([number]), None))
            else:
                pieces[-1][0].append(number - _INNER)
        space = self._space or b" "
        return [PreToken(bytes(data.replace(space, b" ")), added) for data, added in pieces]
