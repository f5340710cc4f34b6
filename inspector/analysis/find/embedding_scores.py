"""Score each token by how little its embedding moved in training (Land and Bartolo, 2024)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import Any

from inspector.core import wording
from inspector.core.errors import InspectorError
from inspector.core.spelling import UNUSED_SLOT
from inspector.core.utf8 import NEVER_IN_UTF8
from inspector.core.vocabulary import Vocabulary
from inspector.loaders.model.read import settings_of
from inspector.sources.network import Network
from inspector.sources.weights import Embeddings, find_embeddings

_ROWS_AT_ONCE = 2048
_ALIKE = 0.05
"""The cosine distance within which rows count as alike. Trained ones lie several times as far."""
_FEWEST_ALIKE = 3

# Training pushes the output rows of all unseen tokens the same way. An untied input row that no
# gradient reaches keeps its small starting value, or shrinks by weight decay.
_INDICATORS = {
    "tied": "cosine distance from the mean of unused tokens (tied embeddings)",
    "output": "cosine distance from the mean of unused tokens (output matrix, untied embeddings)",
    "input": "L2 norm of the input embedding (untied embeddings)",
}


@dataclass(frozen=True)
class Scores:
    by_id: dict[int, float]
    """Text tokens of two bytes or more, lowest score first."""
    indicator: str
    """What a score measures."""
    reference: str
    """Which tokens were taken to be unused."""
    tensor: str
    model: str
    """Where the weights are from."""

    @cached_property
    def limit(self) -> float:
        """Half of the median score. Below it, a token is more like an unused than a usual one."""
        return median(self.by_id.values()) / 2 if self.by_id else 0.0

    @cached_property
    def standing_out(self) -> list[int]:
        """The ids of the under-trained tokens, lowest score first."""
        return [token_id for token_id, value in self.by_id.items() if value < self.limit]


def undertrained_ids(vocabulary: Vocabulary, network: Network | None = None) -> list[int]:
    """Return the ids that stand out in the vocabulary's own model, lowest score first.

    Without a `network` nothing is downloaded. It is an error if there are no weights to read.
    """
    if undertrained_ids not in vocabulary.cache:
        scores = score(vocabulary, None, [], network or Network(True), lambda notice: None)
        vocabulary.cache[undertrained_ids] = scores.standing_out
    return list(vocabulary.cache[undertrained_ids])


def score(
    vocabulary: Vocabulary,
    weights: str | None,
    unused: list[int],
    network: Network,
    announce: Callable[[str], None],
) -> Scores:
    """Score each text token by its embedding. `announce` is told of a large download first."""
    try:
        import ml_dtypes  # noqa: F401
    except ImportError as error:
        raise InspectorError(
            "Reading weights needs the extra `weights` (vocab-inspector[weights]). "
            "Run `pip install '.[weights]'` in Inspector's checkout."
        ) from error
    embeddings = find_embeddings(vocabulary, weights, network, announce, prefer_output=bool(unused))
    rows = embeddings.tensor.shape[0]
    if any(not 0 <= token_id < rows for token_id in unused):
        raise InspectorError(f"An unused id has no row. Give ids from 0 to {rows - 1}.")
    if embeddings.role == "input":
        reference = "none, as this indicator needs none"
        if unused:
            reference = "yours are only left out, as the weights have no output matrix"
        values = _measure(embeddings, [])
    else:
        which = "the ids that you gave"
        if not unused:
            unused, which = _known_unused(vocabulary, embeddings)
        reference = f"{which}: {wording.some([str(i) for i in unused], 13)}"
        values = _measure(embeddings, unused)
    left_out = set(unused)
    ids = [
        token_id
        for token_id, data, text in zip(
            vocabulary.ids, vocabulary.data, vocabulary.texts, strict=True
        )
        if text and len(data) > 1 and token_id not in left_out
    ]
    ids.sort(key=values.__getitem__)
    by_id, indicator = {i: values[i] for i in ids}, _INDICATORS[embeddings.role]
    return Scores(by_id, indicator, reference, embeddings.tensor.name, embeddings.model)


def _known_unused(vocabulary: Vocabulary, embeddings: Embeddings) -> tuple[list[int], str]:
    """Return the ids of tokens that no training text has, and a description of them."""
    never = {bytes([byte]) for byte in NEVER_IN_UTF8}
    tokens = list(zip(vocabulary.ids, vocabulary.data, strict=True))
    if ids := [token_id for token_id, data in tokens if data in never]:
        return ids, "the bytes that UTF-8 never has"
    if ids := [token_id for token_id, data in tokens if UNUSED_SLOT.fullmatch(data)]:
        return ids, "the placeholders"
    if ids := _unused_specials(vocabulary, embeddings):
        return ids, "the unused special tokens"
    raise InspectorError(
        f"{vocabulary.name} has no tokens that are known to be unused, and these embeddings are "
        "scored against those. Name some with --unused, as in --unused 5,177-187."
    )


def _unused_specials(vocabulary: Vocabulary, embeddings: Embeddings) -> list[int]:
    """Return the special tokens that no setting names, and whose rows are nearly the same.

    Training moves the rows of all unseen tokens alike, so one that was used lies apart.
    """
    import numpy as np

    settings, matrix = settings_of(vocabulary), _matrix(embeddings)
    in_use = [*(t.text for t in settings.named.values()), *(t.text for t in settings.templates)]
    ids = [
        token_id
        for token_id, kind in sorted(vocabulary.reserved.items())
        if kind == "special" and token_id < len(matrix)
        if not any((vocabulary[token_id].text or "") in text for text in in_use)
    ]
    if len(ids) < _FEWEST_ALIKE:
        return []
    rows = matrix[ids].astype(np.float64)
    middle = np.median(rows, axis=0)
    if not (np.isfinite(rows).all() and middle.any()):
        return []
    alike = [i for i, far in zip(ids, _distances(rows, middle), strict=True) if far < _ALIKE]
    return alike if len(alike) >= _FEWEST_ALIKE else []


def _matrix(embeddings: Embeddings) -> Any:
    import ml_dtypes
    import numpy as np

    tensor = embeddings.tensor
    dtype = {"F64": "<f8", "F32": "<f4", "F16": "<f2"}.get(tensor.dtype) or ml_dtypes.bfloat16
    return np.memmap(embeddings.path, dtype, "r", embeddings.offset, tensor.shape)


def _distances(rows: Any, reference: Any) -> Any:
    """Return each row's cosine distance. A row of zeros was never trained either, and gets 0."""
    import numpy as np

    norms = np.linalg.norm(rows, axis=1) * np.linalg.norm(reference)
    cosines = np.divide(rows @ reference, norms, np.ones(len(rows)), where=norms > 0)
    return np.maximum(1 - cosines, 0)


def _measure(embeddings: Embeddings, unused: list[int]) -> list[float]:
    """Return each row's cosine distance from the mean of `unused` or, with none, its norm."""
    import numpy as np

    tensor, matrix = embeddings.tensor, _matrix(embeddings)
    mean = matrix[unused].astype(np.float64).mean(axis=0) if unused else None
    if mean is not None and not mean.any():
        raise InspectorError("The unused tokens' embeddings are zero. Name others with --unused.")
    values: list[float] = []
    for start in range(0, len(matrix), _ROWS_AT_ONCE):
        rows = matrix[start : start + _ROWS_AT_ONCE].astype(np.float64)
        if not np.isfinite(rows).all():
            raise InspectorError(f"{tensor.name} holds NaN or infinity. Download it again.")
        result = np.linalg.norm(rows, axis=1) if mean is None else _distances(rows, mean)
        values += result.tolist()
    return values
