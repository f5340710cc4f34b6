"""Find tokens whose embeddings barely moved in training (Land and Bartolo, 2024)."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from inspector.analysis.find.suspicious import FindingFacts, finding_facts
from inspector.analysis.result import Result, token_rows
from inspector.core import wording
from inspector.core.errors import InspectorError
from inspector.core.progress import Progress
from inspector.core.utf8 import NEVER_IN_UTF8
from inspector.core.vocabulary import Token, TokenRow, Vocabulary
from inspector.core.wording import count
from inspector.review.audit import Audit
from inspector.sources.network import Network
from inspector.sources.weights import Embeddings, find_embeddings

CAVEAT = "These are candidates: Inspector does not verify them by prompting the model."

_PLACEHOLDER = re.compile(rb"\[unused\d+\]|<unused\d+>|<\|\w*reserved\w*\|>|<SPECIAL_\d+>")
_ROWS_AT_ONCE = 8192

# Training pushes the output rows of all unseen tokens the same way. An untied input row that no
# gradient reaches keeps its small starting value, or shrinks by weight decay.
_INDICATORS = {
    "tied": "cosine distance from the mean of unused tokens (tied embeddings)",
    "output": "cosine distance from the mean of unused tokens (output matrix, untied embeddings)",
    "input": "L2 norm of the input embedding (untied embeddings)",
}


class UndertrainedRow(TokenRow, FindingFacts):
    score: float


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


@dataclass(frozen=True, kw_only=True)
class Undertrained(Result[UndertrainedRow]):
    scores: Scores


def undertrained(
    vocabulary: Vocabulary,
    weights: str | os.PathLike[str] | None = None,
    *,
    unused: Iterable[int] = (),
    n: int = 30,
    offline: bool = False,
    audit: Audit | None = None,
) -> list[UndertrainedRow]:
    """Return the `n` tokens that the model saw least, or all for 0. Needs the extra `weights`."""
    path = None if weights is None else os.fspath(weights)
    scores = score(vocabulary, path, list(unused), Network(offline), lambda notice: None)
    return list(run(vocabulary, audit or Audit(vocabulary), scores).rows[: n or None])


def run(vocabulary: Vocabulary, audit: Audit, scores: Scores) -> Undertrained:
    def make_row(token: Token) -> UndertrainedRow:
        return {**token.row(), "score": scores.by_id[token.id], **finding_facts(audit, token)}

    return Undertrained(
        vocabularies=[vocabulary],
        row_type=UndertrainedRow,
        rows=token_rows(vocabulary, list(map(vocabulary.index_of, scores.by_id)), make_row),
        view="undertrained",
        summary=f"{count(len(scores.by_id), 'text token')} scored by {scores.tensor}",
        notes=[CAVEAT],
        about={"indicator": scores.indicator, "unused": scores.reference, "weights": scores.model},
        noun="tokens",
        scores=scores,
    )


def overview(vocabulary: Vocabulary, audit: Audit, progress: Progress) -> Undertrained:
    scores = score(vocabulary, None, [], Network(False, progress), lambda notice: None)
    result = run(vocabulary, audit, scores)
    return replace(result, rows=result.rows[:100])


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
        unused, which = (unused, "the ids that you gave") if unused else _known_unused(vocabulary)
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


def _known_unused(vocabulary: Vocabulary) -> tuple[list[int], str]:
    """Return the ids of tokens that no training text has, and a description of them."""
    never = {bytes([byte]) for byte in NEVER_IN_UTF8}
    tokens = list(zip(vocabulary.ids, vocabulary.data, strict=True))
    if ids := [token_id for token_id, data in tokens if data in never]:
        return ids, "the bytes that UTF-8 never has"
    if ids := [token_id for token_id, data in tokens if _PLACEHOLDER.fullmatch(data)]:
        return ids, "the placeholders"
    raise InspectorError(
        f"{vocabulary.name} has no tokens that are known to be unused, and these embeddings are "
        "scored against those. Name some with --unused, as in --unused 5,177-187."
    )


def _measure(embeddings: Embeddings, unused: list[int]) -> list[float]:
    """Return each row's cosine distance from the mean of `unused` or, with none, its norm."""
    import ml_dtypes
    import numpy as np

    tensor = embeddings.tensor
    dtype = {"F64": "<f8", "F32": "<f4", "F16": "<f2"}.get(tensor.dtype) or ml_dtypes.bfloat16
    matrix = np.memmap(embeddings.path, dtype, "r", embeddings.offset, tensor.shape)
    mean = matrix[unused].astype(np.float64).mean(axis=0) if unused else None
    if mean is not None and not mean.any():
        raise InspectorError("The unused tokens' embeddings are zero. Name others with --unused.")
    values: list[float] = []
    for start in range(0, len(matrix), _ROWS_AT_ONCE):
        rows = matrix[start : start + _ROWS_AT_ONCE].astype(np.float64)
        if not np.isfinite(rows).all():
            raise InspectorError(f"{tensor.name} holds NaN or infinity. Download it again.")
        result = norms = np.linalg.norm(rows, axis=1)
        if mean is not None:  # a row of zeros was never trained either
            cosines = np.divide(
                rows @ mean, norms * np.linalg.norm(mean), np.ones(len(rows)), where=norms > 0
            )
            result = np.maximum(1 - cosines, 0)
        values += result.tolist()
    return values
