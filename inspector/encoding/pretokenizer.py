"""Runs a pipeline's normalizer and pre-tokenizer with tokenizers, and reads off the pre-tokens.

tokenizers 1.x shows neither step, but it runs them in front of any model. So they get a model with
no merges and two ids for each byte: one where it starts a pre-token, and one where it does not.
"""

from collections.abc import Sequence

from inspector.core.rules import Json, steps_of, then_byte_table
from inspector.core.spelling import BYTE_TABLE
from inspector.encoding.library import PreToken
from inspector.encoding.tokenizers_library import Tokenizer

_INNER, _ADDED = 256, 512


class PreTokenizer:
    def __init__(self, settings: Json, added: Sequence[Json] = (), space: str = "") -> None:
        """`added` are the added tokens, with their real ids."""
        symbols = [*BYTE_TABLE, *("##" + char for char in BYTE_TABLE)]
        model: Json = {
            "type": "BPE",
            "continuing_subword_prefix": "##",
            "vocab": {symbol: number for number, symbol in enumerate(symbols)},
            "merges": [],
        }
        renumbered = [token | {"id": _ADDED + n} for n, token in enumerate(added)]
        probe = settings | {"model": model, "added_tokens": renumbered, "decoder": None}
        if settings.get("version") == "2.0":
            model["byte_level"] = True
        elif all(step.get("type") != "ByteLevel" for step in steps_of(settings)):
            probe["pre_tokenizer"] = then_byte_table(settings.get("pre_tokenizer"))
        self._space = space.encode()
        self._probe = Tokenizer(probe)
        self._added = {self._probe.token_to_id(t["content"]) or 0: t for t in added}

    def __call__(self, text: str) -> list[PreToken]:
        pieces: list[tuple[bytearray, int | None]] = []
        for number in self._probe.encode(text):
            if token := self._added.get(number):
                pieces.append((bytearray(token["content"].encode()), token["id"]))
            elif number < _INNER:
                pieces.append((bytearray([number]), None))
            else:
                pieces[-1][0].append(number - _INNER)
        space = self._space or b" "
        return [PreToken(bytes(data.replace(space, b" ")), added) for data, added in pieces]
