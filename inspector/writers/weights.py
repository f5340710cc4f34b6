"""Giving new tokens their rows in a model's safetensors, a block at a time and without torch."""

import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from inspector.core.errors import InspectorError
from inspector.core.rules import Json
from inspector.core.vocabulary import Vocabulary
from inspector.loaders.model.config import Config
from inspector.sources import safetensors
from inspector.sources.model_files import LocalFiles
from inspector.sources.safetensors import Checkpoint, Tensor
from inspector.sources.tying import find_matrices
from inspector.sources.weights import STORED_AS, as_floats
from inspector.writers.edit import NewToken

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Rows = NDArray[np.float64]

BLOCK = 1 << 22
"""How many bytes are copied at a time."""

_UNQUANTIZED = "Extend the model in float32, float16 or bfloat16, and quantize it afterwards."
_IN_A_LAYER = re.compile(r"\.\d+\.")
_OF_TOKENS = re.compile(r"embed|head\.(weight|bias)$")
_NOT_OF_TOKENS = re.compile(r"wpe|pos(ition|_)|norm|(^|[._])ln|dense", re.IGNORECASE)
_HEAD = re.compile(r"(lm_head|embed_out)\.(weight|bias)$")


def check_unquantized(config: Config, model: str) -> None:
    if config.setting("quantization_config") or config.setting("quantization"):
        raise InspectorError(f"The weights of {model} are quantized. {_UNQUANTIZED}")


class Weights:
    """The safetensors of a folder, and those of its tensors that have a row for each token."""

    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        self._folder, self._files = folder, LocalFiles(folder)
        checkpoint = Checkpoint(self._files, None)
        self.index = checkpoint.index
        self._tensors = list(map(checkpoint.tensor, checkpoint.names))
        inputs, outputs = find_matrices(checkpoint)
        matrix = inputs or outputs
        if matrix is None or not matrix.shape:
            raise InspectorError(
                f"{folder} has no tensor named like token embeddings. Give the folder of a whole "
                "model, or save only the tokenizer with --save FILE."
            )
        self.rows = matrix.shape[0]
        self._by_token = [t for t in self._tensors if _has_token_rows(t, self.rows)]
        for tensor in [matrix, *self._by_token]:
            if tensor.dtype not in STORED_AS:
                cause = f"{tensor.name} of {folder} is quantized ({tensor.dtype})"
                raise InspectorError(f"{cause}. {_UNQUANTIZED}")
            if tensor.size != math.prod(tensor.shape) * int(STORED_AS[tensor.dtype][-1]):
                raise safetensors.damaged(tensor.file)
        for tensor in self._tensors:
            if (folder / tensor.file).stat().st_size < tensor.start + tensor.size:
                raise safetensors.damaged(tensor.file)
            if _HEAD.search(tensor.name) and tensor not in self._by_token:
                raise InspectorError(
                    f"{tensor.name} of {folder} does not have the {self.rows:,} rows of "
                    f"{matrix.name}, so they can't grow together. Save only the tokenizer with "
                    "--save FILE, and resize the model in transformers."
                )
        if self.rows <= vocabulary.ids[vocabulary.ordinary_indexes[-1]]:
            raise InspectorError(
                f"{matrix.name} of {folder} has {self.rows:,} rows, too few for the tokens of "
                f"{vocabulary.name}. Give the model's own vocabulary."
            )

    @property
    def shards(self) -> set[str]:
        return {tensor.file for tensor in self._tensors}

    @property
    def changed_shards(self) -> set[str]:
        return {tensor.file for tensor in self._by_token}

    def rows_with(self, new: Sequence[NewToken]) -> int:
        """Return how many rows the matrices will have. Padding rows are used up first."""
        return max([self.rows, *(token.id + 1 for token in new)])

    def edited_index(self, index: Json, new: Sequence[NewToken]) -> Json:
        """Return the index of the shards with its totals raised."""
        more = self.rows_with(new) - self.rows
        growth = {
            "total_size": sum(t.size // self.rows * more for t in self._by_token),
            "total_parameters": sum(math.prod(t.shape) // self.rows * more for t in self._by_token),
        }
        totals = index.get("metadata")
        if not isinstance(totals, dict):
            return index
        raised = {key: totals[key] + n for key, n in growth.items() if type(totals.get(key)) is int}
        return index | {"metadata": totals | raised}

    def write_shard(
        self, file: str, out: BinaryIO, new: Sequence[NewToken], advance: Callable[[int], None]
    ) -> None:
        """Write a shard in which each new token has the mean of its pieces' rows."""
        rows = self.rows_with(new)
        tensors = sorted(safetensors.tensors_in(self._files, file).values(), key=lambda t: t.start)
        header, end = safetensors.header_of(self._files, file)[0], 0
        for tensor in tensors:
            entry, size = header[tensor.name], tensor.size
            if tensor in self._by_token:
                entry["shape"][tensor.shape.index(self.rows)] = rows
                size = size // self.rows * rows
            entry["data_offsets"], end = [end, end + size], end + size
        text = json.dumps(header, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 8)  # so that the tensors are aligned
        out.write(len(text).to_bytes(8, "little") + text)
        with (self._folder / file).open("rb") as source:
            for tensor in tensors:
                start = out.tell()
                for block in _blocks(source, tensor, BLOCK):
                    out.write(block)
                    advance(len(block))
                if tensor in self._by_token:
                    for token_id, row in self._new_rows(source, tensor, new):
                        out.seek(start + token_id * len(row))
                        out.write(row)
                    out.seek(0, 2)

    def _new_rows(
        self, source: BinaryIO, tensor: Tensor, new: Sequence[NewToken]
    ) -> Iterator[tuple[int, bytes]]:
        row_size = tensor.size // self.rows

        def row_of(token_id: int) -> bytes:
            source.seek(tensor.start + token_id * row_size)
            return source.read(row_size)

        for token in new:
            pieces = _decode(b"".join(map(row_of, token.pieces)), tensor.dtype, row_size)
            yield token.id, _encode(pieces.mean(axis=0), tensor.dtype)
        # An added token below the new ones may have had no row. It gets the mean of all rows.
        if rowless := set(range(self.rows, self.rows_with(new))) - {token.id for token in new}:
            blocks = _blocks(source, tensor, max(BLOCK // row_size, 1) * row_size)
            sums = (_decode(block, tensor.dtype, row_size).sum(axis=0) for block in blocks)
            mean = _encode(sum(sums, start=next(sums)) / self.rows, tensor.dtype)
            yield from ((token_id, mean) for token_id in sorted(rowless))


def _has_token_rows(tensor: Tensor, rows: int) -> bool:
    """Whether a tensor has a row for each token: an embedding matrix, a copy, or an output bias.

    A layer's own matrix, a norm, or the table of positions can have that many rows by chance.
    """
    if tensor.shape[:1] != (rows,) and tensor.shape != (1, rows):
        return False
    if _NOT_OF_TOKENS.search(tensor.name):
        return False
    return not _IN_A_LAYER.search(tensor.name) or bool(_OF_TOKENS.search(tensor.name))


def _blocks(source: BinaryIO, tensor: Tensor, size: int) -> Iterator[bytes]:
    source.seek(tensor.start)
    for done in range(0, tensor.size, size):
        yield source.read(min(size, tensor.size - done))


def _decode(data: bytes, dtype: str, row_size: int) -> "Rows":
    import numpy as np

    values = as_floats(np.frombuffer(data, STORED_AS[dtype]), dtype)
    return values.reshape(len(data) // row_size, -1)


def _encode(row: "Rows", dtype: str) -> bytes:
    import numpy as np

    if dtype != "BF16":
        return row.astype(STORED_AS[dtype]).tobytes()
    bits = row.astype(np.float32).view(np.uint32)  # a bfloat16 is the upper half of these
    nearest_even = bits + 0x7FFF + (bits >> 16 & 1)
    return (nearest_even >> 16).astype("<u2").tobytes()
