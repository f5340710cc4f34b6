"""Which tokens a model is to read."""

from typing import NamedTuple

from inspector.analysis.find.judge.shortlist import shortlist
from inspector.analysis.query.grammar import Query
from inspector.analysis.query.match import matching_indexes
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Token
from inspector.core.wording import count
from inspector.review.audit import Audit

SHORTLIST = 5_000


class Candidates(NamedTuple):
    tokens: list[Token]
    notes: list[str]
    """Where they came from, and which were left out."""


def choose_candidates(
    audit: Audit, query: Query, most: int | None = None, progress: Progress = silent
) -> Candidates:
    """Take the tokens of the query, or else the top of the shortlist. None has a verdict."""
    if query.terms:
        return _of_query(audit, query, most)
    ids = shortlist(audit, progress)
    tokens = [audit.vocabulary[token_id] for token_id in ids[: most or SHORTLIST]]
    if len(tokens) == len(ids):
        return Candidates(tokens, [])
    note = (
        f"Of {len(ids):,} tokens with a letter and no finding or verdict, it took the "
        f"{len(tokens):,} least explained. The others may hold spam too; --tokens takes more."
    )
    return Candidates(tokens, [note])


def _of_query(audit: Audit, query: Query, most: int | None) -> Candidates:
    matches = [audit.vocabulary.at(index) for index in matching_indexes(audit, query)]
    unreviewed = [token for token in matches if not audit.mark(token.id).verdict]
    readable = [token for token in unreviewed if token.text and token.kind != "special"]
    tokens = readable[:most]
    left_out = {
        "with a verdict": len(matches) - len(unreviewed),
        "with no text to read (fragments and special tokens)": len(unreviewed) - len(readable),
        "past the limit of --tokens": len(readable) - len(tokens),
    }
    notes = [f"Skipped {count(n, 'token')} {why}." for why, n in left_out.items() if n]
    return Candidates(tokens, notes)
