"""Score each token by how little its embedding moved in training (Land and Bartolo, 2024)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import TYPE_CHECKING

from inspector.core import wording
from inspector.core.errors import InspectorError
from inspector.core.placeholders import pruned_ids
from inspector.core.spelling import UNUSED_SLOT
from inspector.core.utf8 import NEVER_IN_UTF8
from inspector.core.vocabulary import Vocabulary
from inspector.loaders.model.read import settings_of
from inspector.sources.network import Network
from inspector.sources.weights import find_embeddings

if TYPE_CHECKING:
    from inspector.analysis.find.embedding_matrix import Matrix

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
    options: Sequence[str] = ()
    """What the user gave as `--weights` and `--unused`, for a command that needs the same."""

    @cached_property
    def limit(self) -> float:
        """Half of the median score. Below it, a token is more like an unused than a usual one."""
        return median(self.by_id.values()) / 2 if self.by_id else 0.0

    @cached_property
    def standing_out(self) -> list[int]:
        """The ids of the under-trained tokens, lowest score first."""
        return [token_id for token_id, value in self.by_id.items() if value < self.limit]

    @property
    def verdict(self) -> str:
        found = wording.count(len(self.standing_out), "token")
        return f"{found} under {self.limit:.3f}, which is half of the median score"


def undertrained_ids(vocabulary: Vocabulary, network: Network | None = None) -> list[int]:
    """Return the ids that stand out in the vocabulary's own model, lowest score first.

    Without a `network` nothing is downloaded. It is an error if there are no weights to read.
    """
    if undertrained_ids not in vocabulary.cache:
        try:
            scores = score(vocabulary, None, [], network or Network(True))
        except InspectorError as error:  # its remedy may name an option that a query lacks
            if option := re.search("--weights|--unused", error.remedy):
                command = f"inspector undertrained {option[0]}"
                raise type(error)(error.cause, f"Use `{command}` instead.") from error
            raise
        vocabulary.cache[undertrained_ids] = scores.standing_out
    return list(vocabulary.cache[undertrained_ids])


def score(
    vocabulary: Vocabulary, weights: str | None, unused: list[int], network: Network
) -> Scores:
    """Score each text token by its embedding. The size of a download is reported first."""
    from inspector.analysis.find.embedding_matrix import Matrix  # numpy is slow to import

    options = ["--weights", weights] if weights else []
    if unused:
        options += ["--unused", ",".join(map(str, unused))]
    embeddings = find_embeddings(vocabulary, weights, network, prefer_output=bool(unused))
    matrix = Matrix(embeddings)
    if any(not 0 <= token_id < len(matrix) for token_id in unused):
        raise InspectorError("An unused id has no row", f"Give ids from 0 to {len(matrix) - 1}.")
    if embeddings.role == "input":
        reference = "none, as this indicator needs none"
        if unused:
            reference = "yours are only left out, as the weights have no output matrix"
        values = matrix.norms()
    else:
        which = "the ids that you gave"
        if not unused:
            unused, which = _known_unused(vocabulary, matrix)
        reference = f"{which}: {wording.some([str(i) for i in unused], 13)}"
        values = matrix.distances(unused)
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
    return Scores(by_id, indicator, reference, embeddings.tensor.name, embeddings.model, options)


def _known_unused(vocabulary: Vocabulary, matrix: "Matrix") -> tuple[list[int], str]:
    """Return the ids of tokens that no training text has, and a description of them."""
    never = {bytes([byte]) for byte in NEVER_IN_UTF8}
    tokens = list(zip(vocabulary.ids, vocabulary.data, strict=True))
    if ids := [token_id for token_id, data in tokens if data in never]:
        return ids, "the bytes that UTF-8 never has"
    if ids := [token_id for token_id, data in tokens if UNUSED_SLOT.fullmatch(data)]:
        return ids, "the placeholders"
    if ids := _unused_specials(vocabulary, matrix):
        return ids, "the unused special tokens"
    raise InspectorError(
        f"{vocabulary.name} has no tokens that are known to be unused, and these embeddings are "
        "scored against those",
        "Name some with --unused, as in --unused 5,177-187.",
    )


def _unused_specials(vocabulary: Vocabulary, matrix: "Matrix") -> list[int]:
    """Return the special tokens that no setting names, and whose rows are nearly the same.

    Training moves the rows of all unseen tokens alike, so one that was used lies apart. A pruned
    slot counts as special, but its row is still that of a token which training may have seen.
    """
    settings = settings_of(vocabulary)
    in_use = [*(t.text for t in settings.named.values()), *(t.text for t in settings.templates)]
    pruned = pruned_ids(vocabulary)
    ids = [
        token_id
        for token_id, kind in sorted(vocabulary.reserved.items())
        if kind == "special" and token_id < len(matrix) and token_id not in pruned
        if not any((vocabulary[token_id].text or "") in text for text in in_use)
    ]
    if len(ids) < _FEWEST_ALIKE:
        return []
    alike = matrix.alike(ids, _ALIKE)
    return alike if len(alike) >= _FEWEST_ALIKE else []
