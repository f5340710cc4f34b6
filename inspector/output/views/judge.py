"""Draw what a model says of each token, and what the token means."""

from collections.abc import Iterator

from inspector.analysis.find.judge.analysis import Judged
from inspector.analysis.find.review import ReviewRow
from inspector.core.display import MASK
from inspector.core.wording import clipped
from inspector.output.lines import Line, Span, dim, line, table
from inspector.output.table import heading


def draw(result: Judged, width: int) -> Iterator[Line]:
    yield from heading(result, width)
    if not result.rows:
        return
    yield []
    room = max((width - 24) // 2, 12)
    cells = ((row["id"], _opinion(row), _glossed(row, room)) for row in result.rows)
    yield from table((">id", "called", "token · meaning"), cells)


def _opinion(row: ReviewRow) -> Span:
    if row["category"]:
        return Span(row["category"], row["category"])
    return Span("clean", "good") if row["verdict"] else dim("undecided")


def _glossed(row: ReviewRow, room: int) -> Line:
    token = Span(clipped(row["display"] or MASK, room), "", row["id"])
    return line(token, dim(f" · {clipped(row['gloss'], room)}")) if row["gloss"] else [token]
