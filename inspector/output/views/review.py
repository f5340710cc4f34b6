"""Draw the user's verdicts, with their corrections and notes."""

from collections.abc import Iterator

from inspector.analysis.find.review import ReviewRow
from inspector.analysis.result import Result
from inspector.core.wording import count
from inspector.output.lines import Line, table, with_details
from inspector.output.views.tokens import named, title


def draw(result: Result[ReviewRow], width: int) -> Iterator[Line]:
    vocabulary, rows = result.vocabulary, list(result.rows)
    details = list(map(_details, rows))
    reviewed = sum(bool(row["verdict"] or lines) for row, lines in zip(rows, details, strict=True))
    yield title(vocabulary, count(reviewed, "reviewed token"))
    cells = ((row["id"], row["verdict"], named(vocabulary[row["id"]])) for row in rows)
    yield from with_details(table((">id", "verdict", "token"), cells), details, width)


def _details(row: ReviewRow) -> list[str]:
    labelled = (("category: ", row["category"]), ("gloss: ", row["gloss"]), ("", row["note"]))
    return [label + text for label, text in labelled if text]
