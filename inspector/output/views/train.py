"""The merges of a training run, each with its runners-up."""

from collections.abc import Iterator, Sequence

from inspector.analysis.fix.train import MergeRow, Training
from inspector.core.wording import count
from inspector.output.lines import (
    Line,
    Span,
    bold,
    dim,
    line,
    render,
    table,
)
from inspector.output.views.tokens import merged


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
    drawn = _pair(row["pair"])
    others = ", ".join(f"{render(_pair(r['pair']))} {r['count']:,}" for r in row["runners_up"])
    return line(drawn, " " * max(15 - len(render(drawn)), 2), dim(others))


def _pair(pair: Sequence[str]) -> Line:
    return merged(Span(pair[0]), Span(pair[1]))
