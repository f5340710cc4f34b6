"""The key-value section that opens a GGUF file. Reading stops where the tensors begin."""

import struct
from typing import Any, BinaryIO

from inspector.loaders import limits
from inspector.loaders.limits import CutOffError, FormatError

_NUMBERS = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd", strict=True))
_STRING, _ARRAY = 8, 9
_MOST_KEYS = 100_000


def read_metadata(stream: BinaryIO) -> dict[str, Any]:
    """Return the value of each key. Strings and arrays of bytes are returned as bytes."""
    reader = _Reader(stream)
    version = reader.take(8)[4:]
    if version in (b"\0\0\0\2", b"\0\0\0\3"):
        reader.order = ">"
    elif version not in (b"\2\0\0\0", b"\3\0\0\0"):
        number = int.from_bytes(version, "little")
        raise FormatError(
            f"is GGUF version {number}; 2 and 3 are known", "Convert the model again."
        )
    _tensors, keys = reader.numbers("Q", 2)
    if keys > _MOST_KEYS:
        raise limits.damaged(f"its GGUF header counts {keys:,} keys")
    metadata = {}
    for _ in range(keys):
        key = reader.value(_STRING).decode("utf-8", "replace")
        metadata[key] = reader.value(reader.numbers("I")[0])
    return metadata


class _Reader:
    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream
        self.order = "<"
        self.used = 0

    def take(self, size: int) -> bytes:
        self.used += size
        limits.check_size(self.used)
        data = self.stream.read(size)
        if len(data) < size:
            raise CutOffError("its GGUF metadata ends early")
        return data

    def numbers(self, code: str, count: int = 1) -> tuple[Any, ...]:
        return struct.unpack(f"{self.order}{count}{code}", self.take(struct.calcsize(code) * count))

    def value(self, kind: int, depth: int = 0) -> Any:
        if kind in _NUMBERS:
            return self.numbers(_NUMBERS[kind])[0]
        if kind == _STRING:
            return self.take(self.numbers("Q")[0])
        if kind != _ARRAY or depth > 8:
            raise limits.damaged(f"its GGUF metadata has a value of the unknown type {kind}")
        (kind,), (count,) = self.numbers("I"), self.numbers("Q")
        limits.check_count(count)
        if kind in (0, 1):
            return self.take(count)
        if kind in _NUMBERS:
            return self.numbers(_NUMBERS[kind], count)
        if kind == _STRING:
            return self._strings(count)
        return tuple(self.value(kind, depth + 1) for _ in range(count))

    def _strings(self, count: int) -> list[bytes]:
        """Read an array of strings, faster than `value` would. Most of the metadata is these."""
        read, unpack = self.stream.read, struct.Struct(self.order + "Q").unpack
        strings: list[bytes] = []
        used, longest = self.used, 2 * limits.MAX_TOKEN_BYTES + 1
        try:
            for _ in range(count):
                (size,) = unpack(read(8))
                used += 8 + size
                if size > longest or used > limits.MAX_DATA:
                    limits.check_token(size)
                    limits.check_size(used)
                strings.append(read(size))
        except struct.error as error:
            raise CutOffError("its GGUF metadata ends early") from error
        if strings and len(strings[-1]) < size:
            raise CutOffError("its GGUF metadata ends early")
        self.used = used
        return strings
