"""Which tokens to ask a model about."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from inspector.analysis.find.embedding_scores import Scores, undertrained_ids
from inspector.analysis.find.probe.prompts import prompts_for
from inspector.analysis.find.suspicious import select
from inspector.analysis.query.grammar import Query
from inspector.analysis.query.match import matching_indexes
from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Token
from inspector.review.audit import Audit


@dataclass(frozen=True)
class Candidates:
    ids: Sequence[int]
    """The first are asked first."""
    suspects: frozenset[int]
    """The tokens that are not ordinary, and so can't be controls."""
    source: str
    """Where the ids came from, in words."""


def choose_candidates(audit: Audit, query: Query, scores: Scores | None = None) -> Candidates:
    """Without a query, take the under-trained tokens and then the findings, surest first."""
    undertrained = scores.standing_out if scores else None
    if undertrained is None:
        with suppress(InspectorError):  # no weights are at hand
            undertrained = undertrained_ids(audit.vocabulary)
    suspects = frozenset([*(undertrained or ()), *(found.id for found in audit.findings())])
    if query.terms:
        ids = [audit.vocabulary.ids[index] for index in matching_indexes(audit, query)]
        return Candidates(ids, suspects, "the tokens of the query")
    findings = [found.id for found in select(audit, "likely", sort="score")]
    if undertrained is None:
        source = "the likely findings; with --weights, the under-trained tokens are too"
        return Candidates(findings, suspects, source)
    ids = list(dict.fromkeys([*undertrained, *findings]))
    return Candidates(ids, suspects, "the under-trained tokens and the likely findings")


def obstacle(token: Token, api: str) -> str | None:
    """Say why a model can't be asked about this token, or return None if it can."""
    if token.kind == "special":
        return "servers leave special tokens out of a reply"
    if token.kind == "fragment":
        return "a reply can't hold a part of a character"
    if next(prompts_for(token, api), None) is None:
        return "lost in every prompt" + (", and chat takes no ids" if api == "chat" else "")
    return None
