"""Byte fragments by shape, each with the tokens that it builds."""

from collections import Counter
from collections.abc import Iterator

from inspector.analysis.look.fragments import FragmentRow
from inspector.analysis.result import Result
from inspector.core.utf8 import SHAPES, shape_of
from inspector.core.vocabulary import Vocabulary
from inspector.output.lines import (
    Line,
    dim,
    flow,
    line,
    prose,
    table,
)
from inspector.output.table import heading
from inspector.output.views.tokens import (
    head_range,
    named,
)


def draw(result: Result[FragmentRow], width: int) -> Iterator[Line]:
    vocabulary, rows = result.vocabulary, result.rows
    shapes = Counter(shape_of(vocabulary.data[index]) for index in vocabulary.fragment_indexes)
    yield from heading(result, width)
    if not rows:
        return
    yield []
    yield from table(
        (">", "", ""), ((f"{n:,}", s, dim(SHAPES[s])) for s, n in shapes.most_common())
    )
    yield []
    cells = (
        (row["id"], row["shape"], f"{row['builds']:,}", _builder(vocabulary, row, width - 32))
        for row in rows
    )
    headings, *body = table(
        (">id", "shape", ">builds", "token → whole tokens that it builds"), cells
    )
    indent = " " * (len(str(rows[-1]["id"])) + 2)
    yield headings
    for row, drawn in zip(rows, body, strict=True):
        yield drawn
        if start := head_range(row):
            yield from prose(f"can start {start}", width, "dim", first=indent)


def _builder(vocabulary: Vocabulary, row: FragmentRow, width: int) -> Line:
    """The fragment, and as many of its examples as fit."""
    fragment, examples = named(vocabulary[row["id"]]), map(vocabulary.__getitem__, row["examples"])
    start = line(fragment, dim(" → " if row["examples"] else ""))
    return next(flow(map(named, examples), width, first=start))
