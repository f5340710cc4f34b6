"""What became of a word, for each vocabulary."""

from collections.abc import Iterator

from inspector.analysis.result import Result
from inspector.analysis.text.why import WhyRow
from inspector.output.lines import (
    Line,
    Span,
    bold,
    dim,
    line,
    prose,
    stacked,
)
from inspector.output.views.tokens import (
    coloured,
)


def draw(result: Result[WhyRow], width: int) -> Iterator[Line]:
    return stacked(_outcome(row, width) for row in result.rows)


def _outcome(row: WhyRow, width: int) -> Iterator[Line]:
    outcome = Span(row["outcome"], "good" if row["outcome"] == "whole" else "warn")
    yield line(bold(row["vocab"]), dim(" · "), outcome, "  ", coloured(row["pieces"]))
    yield from prose(row["reason"], width, first="  ")
