"""Measure the rows of an embedding matrix, a few at a time."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from inspector.core.errors import InspectorError
from inspector.sources.weights import STORED_AS, Embeddings, as_floats

Floats = NDArray[np.float64]

_ROWS_AT_ONCE = 512


class Matrix:
    def __init__(self, embeddings: Embeddings) -> None:
        self._tensor = tensor = embeddings.tensor
        dtype = STORED_AS[tensor.dtype]
        self._stored = np.memmap(embeddings.path, dtype, "r", embeddings.offset, tensor.shape)

    def __len__(self) -> int:
        return len(self._stored)

    def norms(self) -> list[float]:
        return [norm for rows in self._blocks() for norm in _norms(rows).tolist()]

    def distances(self, unused: list[int]) -> list[float]:
        """Return each row's cosine distance from the mean of these."""
        mean = self._rows(unused).mean(axis=0)
        if not mean.any():
            raise InspectorError(
                "The unused tokens' embeddings are zero", "Name others with --unused."
            )
        return [far for rows in self._blocks() for far in _distances(rows, mean).tolist()]

    def alike(self, ids: list[int], within: float) -> list[int]:
        """Return those of these rows that lie within a cosine distance of their median."""
        rows = self._rows(ids)
        middle = np.median(rows, axis=0)
        if not middle.any():
            return []
        return [i for i, far in zip(ids, _distances(rows, middle), strict=True) if far < within]

    def _blocks(self) -> Iterator[Floats]:
        for start in range(0, len(self), _ROWS_AT_ONCE):
            yield self._rows(slice(start, start + _ROWS_AT_ONCE))

    def _rows(self, which: list[int] | slice) -> Floats:
        rows = as_floats(np.asarray(self._stored[which]), self._tensor.dtype)
        if not np.isfinite(rows).all():
            raise InspectorError(f"{self._tensor.name} holds NaN or infinity", "Download it again.")
        return rows


def _norms(rows: Floats) -> Floats:
    norms: Floats = np.sqrt(np.einsum("ij,ij->i", rows, rows))  # `linalg.norm` copies the rows
    return norms


def _distances(rows: Floats, reference: Floats) -> Floats:
    """Return each row's cosine distance. A row of zeros was never trained, so it gets 0."""
    norms = _norms(rows) * np.linalg.norm(reference)
    cosines = np.divide(rows @ reference, norms, np.ones(len(rows)), where=norms > 0)
    distances: Floats = np.maximum(1 - cosines, 0)
    return distances
