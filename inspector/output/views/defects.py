"""Defects: a count of each type and cause, and then the tokens."""

from collections import Counter
from collections.abc import Iterator

from inspector.analysis.audit.defects import Defects
from inspector.core.display import MASK
from inspector.core.wording import percent
from inspector.output.lines import (
    Line,
    Span,
    table,
    with_details,
)
from inspector.output.table import heading


def draw(result: Defects, width: int) -> Iterator[Line]:
    vocabulary, found, rows = result.vocabulary, result.defects, result.rows
    yield from heading(result, width)
    if not found:
        return
    cells = []
    for kind, total in Counter(defect.type for defect in found).items():
        causes = Counter(defect.flaw.cause for defect in found if defect.type == kind).most_common()
        parts = [("", *cause) for cause in causes] if len(causes) > 1 else []
        for name, cause, n in [(kind, "" if parts else causes[0][0], total), *parts]:
            cells.append((Span(name, "warn"), f"{n:,}", percent(n / len(vocabulary)), cause))
    yield []
    yield from table(("type", ">count", ">share", "cause"), cells)
    listed = table(
        (">id", "type", "token"),
        ((r["id"], r["type"], r["display"] or MASK * bool(r["bytes"])) for r in rows),
    )
    yield from with_details(listed, [[row["reason"]] for row in rows], width)
