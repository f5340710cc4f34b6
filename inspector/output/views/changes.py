"""The changes between two tokenizers: a count of each kind, and then the changes."""

from collections.abc import Iterator

from inspector.analysis.compare.comparison import ChangeRow
from inspector.analysis.result import Result
from inspector.core.display import printable
from inspector.output.lines import Line, Span, bold, dim, line, prose, table, text_width

_WHAT = len("post-processor")


def draw(result: Result[ChangeRow], width: int) -> Iterator[Line]:
    a, b = result.vocabularies
    yield line(dim("a: "), bold(a.name))
    yield line(dim("b: "), bold(b.name))
    yield []
    counts = ", ".join(f"{what} {number:,}" for what, number in result.about["counts"].items())
    summary = f"{result.summary}: {counts}" if counts else "No change that would break a model."
    yield from prose(summary, width, "bold")

    # A pattern is too long for a column, so such a change gets lines of its own.
    column = (width - _WHAT - 4) // 2
    short = []
    for row in result.rows:
        what, before, after = Span(row["what"], "warn"), _shown(row["a"]), _shown(row["b"])
        if row["id_a"] is None and max(text_width(before), text_width(after)) > column:
            yield from ([], line(what), line(dim("  a: "), before), line(dim("  b: "), after))
        else:
            short.append((what, before, after))
    if short:
        yield []
        yield from table(("what", "a", "b"), short)


def _shown(value: str | None) -> str:
    return "-" if value is None else printable(value)
