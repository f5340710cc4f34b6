"""The user's verdicts and notes."""

from collections.abc import Iterator

from inspector.analysis.audit.review import ReviewRow
from inspector.analysis.result import Result
from inspector.core.wording import count
from inspector.output.lines import (
    Line,
    table,
    with_details,
)
from inspector.output.views.tokens import (
    named,
    title,
)


def draw(result: Result[ReviewRow], width: int) -> Iterator[Line]:
    vocabulary, rows = result.vocabulary, result.rows
    reviewed = sum(bool(row["verdict"] or row["note"]) for row in rows)
    yield title(vocabulary, count(reviewed, "reviewed token"))
    cells = ((row["id"], row["verdict"], named(vocabulary[row["id"]])) for row in rows)
    notes = [[row["note"]] if row["note"] else [] for row in rows]
    yield from with_details(table((">id", "verdict", "token"), cells), notes, width)
