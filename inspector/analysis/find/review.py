"""The user's verdicts, notes and corrections as rows."""

from collections.abc import Sequence
from functools import partial

from inspector.analysis.result import Result, Verbatim, token_rows
from inspector.analysis.steps import step
from inspector.contamination.findings import Category
from inspector.core.progress import Progress
from inspector.core.vocabulary import Token, TokenRow, Vocabulary
from inspector.review.audit import Audit
from inspector.review.file import Verdict


class ReviewRow(TokenRow):
    verdict: Verdict | None
    note: Verbatim[str | None]
    category: Category | None
    gloss: Verbatim[str | None]


def review_row(audit: Audit, token: Token) -> ReviewRow:
    mark = audit.mark(token.id)
    return {
        **token.row(),
        "verdict": mark.verdict,
        "note": mark.note,
        "category": mark.category,
        "gloss": "" if token.masked and mark.gloss else mark.gloss,
    }


def run(
    vocabulary: Vocabulary,
    audit: Audit,
    ids: Sequence[int] | None = None,
    notes: Sequence[str] = (),
) -> Result[ReviewRow]:
    """List the marks of these tokens, or of all that have one. `notes` tell what changed."""
    indexes = list(map(vocabulary.index_of, sorted(audit.marks) if ids is None else ids))
    return Result(
        vocabularies=[vocabulary],
        row_type=ReviewRow,
        rows=token_rows(vocabulary, indexes, partial(review_row, audit)),
        rows_are="tokens",
        limit=0,
        view="review",
        notes=notes,
        legend=[f"Verdicts are kept in {audit.review_file.path}."],
        next_step=step("list the findings with your verdicts", "suspicious", vocabulary),
    )


def overview(vocabulary: Vocabulary, audit: Audit, progress: Progress) -> Result[ReviewRow]:
    return run(vocabulary, audit)
