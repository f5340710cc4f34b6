"""A model's problems, worst first, each with its fix under it."""

from collections.abc import Iterator

from inspector.analysis.find.check.analysis import Checked
from inspector.output.lines import Line, Span, bold, dim, line, prose
from inspector.output.table import heading

_ROLES = {"error": "bad", "warning": "warn", "note": "accent"}
_INDENT = " " * len("warning ")


def draw(result: Checked, width: int) -> Iterator[Line]:
    yield from heading(result, width)
    if result.rows:
        yield []
    for row in result.rows:
        severity = Span(row["severity"].ljust(len(_INDENT)), _ROLES[row["severity"]])
        first, *rest = prose(f"{row['check']}: {row['message']}", width, first=severity)
        yield _with_bold_start(first, f"{row['check']}:")
        yield from rest
        yield from prose(row["fix"], width, "good", first=line(_INDENT, dim("→ ")))


def _with_bold_start(drawn: Line, name: str) -> Line:
    severity, opening, *others = drawn
    return [severity, bold(name), Span(opening.text.removeprefix(name)), *others]
