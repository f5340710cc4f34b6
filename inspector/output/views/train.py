"""The merges of a training run, each with its runners-up."""

from collections.abc import Iterator

from inspector.analysis.fix.train import MergeRow, Training
from inspector.core.wording import count
from inspector.output.lines import (
    Line,
    Span,
    bold,
    dim,
    line,
    table,
)


def draw(result: Training, width: int) -> Iterator[Line]:
    rows, words, symbols = result.rows, result.words, result.symbols
    yield line(
        bold(count(words, "distinct word")), f", {count(symbols, 'symbol')} before the first merge"
    )
    yield []
    yield from table(
        (">step", ">count", ">symbols", "merge, and its runners-up"),
        ((row["step"], f"{row['count']:,}", f"{row['symbols']:,}", _podium(row)) for row in rows),
    )


def _podium(row: MergeRow) -> Line:
    left, right = row["pair"]
    others = ", ".join(f"{'+'.join(r['pair'])} {r['count']:,}" for r in row["runners_up"])
    return line(left, Span("+", "seam"), right, " " * max(14 - len(left + right), 2), dim(others))
