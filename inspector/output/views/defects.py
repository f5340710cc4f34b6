"""Defects: a count of each type and cause, and then the tokens."""

from collections import Counter
from collections.abc import Iterator

from inspector.analysis.find.defects import DefectRow, Defects
from inspector.core.display import MASK
from inspector.core.wording import percent
from inspector.output.lines import Cell, Line, Span, table, with_details
from inspector.output.table import heading


def draw(result: Defects, width: int) -> Iterator[Line]:
    yield from heading(result, width)
    if not result.defects:
        return
    yield []
    yield from table(("type", ">count", ">share", "cause"), _counts(result))
    rows = result.rows
    listed = table(
        (">id", "type", "token"), ((row["id"], row["type"], _token(row)) for row in rows)
    )
    yield from with_details(listed, [[row["reason"]] for row in rows], width)


def _counts(result: Defects) -> Iterator[list[Cell]]:
    """Yield a line for each type, and under it one for each cause if it has several."""

    def cells(name: str, number: int, cause: str) -> list[Cell]:
        return [Span(name, "warn"), f"{number:,}", percent(number / len(result.vocabulary)), cause]

    by_cause = result.causes
    for name, total in Counter(defect.type for defect in result.defects).items():
        causes = Counter({cause: len(ids) for (of, cause), ids in by_cause.items() if of == name})
        if len(causes) == 1:
            yield cells(name, total, next(iter(causes)))
        else:
            yield cells(name, total, "")
            yield from (cells("", number, cause) for cause, number in causes.most_common())


def _token(row: DefectRow) -> str:
    is_masked = row["bytes"] > 0 and not row["display"]
    return MASK if is_masked else row["display"]
