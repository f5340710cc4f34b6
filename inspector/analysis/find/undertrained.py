"""Find tokens whose embeddings barely moved in training (Land and Bartolo, 2024)."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace

from inspector.analysis.find.embedding_scores import Scores, score
from inspector.analysis.find.finding_rows import FindingFacts, finding_facts
from inspector.analysis.result import Result, rows_of, token_rows
from inspector.analysis.steps import Step, step
from inspector.core.progress import Progress
from inspector.core.vocabulary import Token, TokenRow, Vocabulary
from inspector.core.wording import count
from inspector.loaders.model.read import settings_of
from inspector.review.audit import Audit
from inspector.sources.network import Network

CAVEAT = "These are candidates: only the model itself can show which are glitches."


class UndertrainedRow(TokenRow, FindingFacts):
    score: float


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
    """Return the `n` tokens that the model saw least, or all for 0."""
    path = None if weights is None else os.fspath(weights)
    scores = score(vocabulary, path, list(unused), Network(offline))
    return rows_of(run(vocabulary, audit or Audit(vocabulary), scores), n)


def run(vocabulary: Vocabulary, audit: Audit, scores: Scores) -> Undertrained:
    def make_row(token: Token) -> UndertrainedRow:
        return {**token.row(), "score": scores.by_id[token.id], **finding_facts(audit, token)}

    return Undertrained(
        vocabularies=[vocabulary],
        row_type=UndertrainedRow,
        rows=token_rows(vocabulary, list(map(vocabulary.index_of, scores.by_id)), make_row),
        rows_are="tokens",
        limit=30,
        view="undertrained",
        summary=f"{count(len(scores.by_id), 'text token')} scored by {scores.tensor}",
        notes=[CAVEAT],
        next_step=_next_step(vocabulary, scores),
        asides=[
            f"Indicator: {scores.indicator}. Unused tokens: {scores.reference}.",
            f"Standing out: {scores.verdict}.",
        ],
        about={
            "indicator": scores.indicator,
            "unused": scores.reference,
            "weights": scores.model,
            "limit": scores.limit,
        },
        noun="tokens",
        scores=scores,
    )


def overview(vocabulary: Vocabulary, audit: Audit, progress: Progress) -> Undertrained:
    scores = score(vocabulary, None, [], Network(audit.offline, progress))
    result = run(vocabulary, audit, scores)
    return replace(result, rows=result.rows[:100])


def _next_step(vocabulary: Vocabulary, scores: Scores) -> Step | None:
    if not scores.standing_out or settings_of(vocabulary).only_reads:
        return None
    return step(
        "serve the model, and ask it", "probe", vocabulary, *scores.options, "--server", "URL"
    )
