"""What two vocabularies share, by script."""

from collections.abc import Iterator
from math import sqrt

from inspector.analysis.compare.diff import DiffRow
from inspector.analysis.result import Result
from inspector.output.lines import (
    Cell,
    Line,
    bar,
    bold,
    dim,
    line,
    prose,
    table,
)
from inspector.output.views.tokens import (
    SQUARE_ROOT_BARS,
)


def draw(result: Result[DiffRow], width: int) -> Iterator[Line]:
    (a, b), rows = result.vocabularies, result.rows
    yield line(dim("a: "), bold(a.name))
    yield line(dim("b: "), bold(b.name))
    yield []
    most = max((max(row["a"], row["b"]) for row in rows[1:]), default=0) or 1
    cells = max(min((width - 50) // 2, 24), 4)

    def side(row: DiffRow, size: int, role: str) -> list[Cell]:
        return [f"{size:,}", "" if row is rows[0] else bar(sqrt(size / most), cells, role)]

    yield from table(
        ("script", ">both", ">only a", "", ">only b", ""),
        (
            (
                row["script"],
                f"{row['both']:,}",
                *side(row, row["a"], "warn"),
                *side(row, row["b"], "accent"),
            )
            for row in rows
        ),
    )
    yield []
    yield from prose(f"Compared by bytes. {SQUARE_ROOT_BARS}", width, "dim")
