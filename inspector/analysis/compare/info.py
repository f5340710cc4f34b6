"""A vocabulary in one row."""

from collections.abc import Sequence
from typing import TypedDict

from inspector.analysis.result import Result, Verbatim, lazy_rows, rows_of
from inspector.analysis.steps import step
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary


class InfoRow(TypedDict):
    vocab: str
    format: str
    model: str
    ordinary: int
    fragments: int
    reserved: int
    merges: int
    digest: str
    highest_id: int
    parents: str | None
    known_as: str | None
    file: Verbatim[str]


def info(vocabulary: Vocabulary) -> InfoRow:
    """The counts, format and digest of a vocabulary."""
    return rows_of(run([vocabulary]))[0]


def _row(vocabulary: Vocabulary) -> InfoRow:
    return {
        "vocab": vocabulary.name,
        "format": vocabulary.format,
        "model": vocabulary.model,
        "ordinary": len(vocabulary.ordinary_indexes),
        "fragments": len(vocabulary.fragment_indexes),
        "reserved": len(vocabulary.reserved),
        "merges": 0 if vocabulary.merges is None else len(vocabulary.merges),
        "digest": vocabulary.digest,
        "highest_id": vocabulary.ids[-1],
        "parents": vocabulary.parents_origin,
        "known_as": vocabulary.source.known_as,
        "file": str(vocabulary.source.files[0]),
    }


def run(vocabularies: Sequence[Vocabulary]) -> Result[InfoRow]:
    if len(vocabularies) == 1:
        next_step = step("check it for faults", "check", *vocabularies)
    else:
        next_step = step("compare their spam", "compare", *vocabularies)
    return Result(
        vocabularies=vocabularies,
        row_type=InfoRow,
        rows=lazy_rows(vocabularies, _row),
        limit=0,
        view="info",
        next_step=next_step,
    )


def overview(vocabulary: Vocabulary, audit: object, progress: Progress) -> Result[InfoRow]:
    return run([vocabulary])
