"""The tokens that match a query, as a plain table."""

from collections.abc import Sequence

from inspector.analysis.query.grammar import Query, parse
from inspector.analysis.query.match import matching_indexes
from inspector.analysis.result import Column, Result, rows_of, token_rows
from inspector.analysis.steps import show_first
from inspector.core.vocabulary import Token, TokenRow, Vocabulary
from inspector.core.wording import count
from inspector.review.audit import Audit

COLUMNS = (
    Column("id", "number"),
    Column("rank", "number"),
    Column("chars", "number"),
    Column("kind"),
    Column("scripts", "scripts"),
    Column("id", "token", "token"),
)


def search(
    vocabulary: Vocabulary, query: str = "", *, n: int = 0, audit: Audit | None = None
) -> list[TokenRow]:
    """Return the first `n` tokens that match, or all for 0, in id order."""
    return rows_of(run(vocabulary, parse(query), audit or Audit(vocabulary)), n)


def run(vocabulary: Vocabulary, query: Query, audit: Audit) -> Result[TokenRow]:
    return result_of(vocabulary, matching_indexes(audit, query))


def result_of(vocabulary: Vocabulary, indexes: Sequence[int]) -> Result[TokenRow]:
    return Result(
        vocabularies=[vocabulary],
        row_type=TokenRow,
        rows=token_rows(vocabulary, indexes, Token.row),
        rows_are="tokens",
        columns=COLUMNS,
        summary=count(len(indexes), "match", "matches"),
        next_step=show_first(vocabulary, (vocabulary.ids[index] for index in indexes)),
        noun="tokens",
    )
