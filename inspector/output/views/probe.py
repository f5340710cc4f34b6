"""Draw each token's outcome, with what the model wrote in its place."""

from collections.abc import Iterator

from inspector.analysis.find.probe.analysis import Probe
from inspector.analysis.find.probe.rows import ProbeRow
from inspector.core.display import MASK
from inspector.core.wording import clipped
from inspector.output.lines import Line, Span, dim, line, table
from inspector.output.table import heading

_ROLES = {"glitch": "bad", "weak": "warn", "fine": "good", "untested": "dim"}


def draw(result: Probe, width: int) -> Iterator[Line]:
    yield from heading(result, width)
    if not result.rows:
        return
    yield []
    room = max((width - 36) // 2, 12)
    yield from table(
        (">id", "outcome", ">probability", "token → reply"),
        (
            (
                row["id"],
                Span(row["outcome"], _ROLES[row["outcome"]]),
                result.grades[row["id"]].probability_text,
                _exchange(result, row, room),
            )
            for row in result.rows
        ),
    )


def _exchange(result: Probe, row: ProbeRow, room: int) -> Line:
    """Draw the token and, if it differs, the reply. Each gets `room` characters."""
    token = Span(clipped(row["display"] or MASK, room), "", row["id"])
    reply = row["reply"]
    if reply is None or not row["display"] or reply.strip() == (row["text"] or "").strip() != "":
        return [token]
    excerpt = result.grades[row["id"]].excerpt(result.vocabulary, room)
    return line(token, dim(" → "), excerpt or dim("(nothing)"))
