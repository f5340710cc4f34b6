"""Decoded ids, with the tokens that made each character."""

from collections.abc import Iterator

from inspector.analysis.look.decode import DecodeRow
from inspector.analysis.result import Result
from inspector.core.wording import clipped
from inspector.output.lines import (
    Line,
    bold,
    dim,
    line,
    table,
)
from inspector.output.table import heading


def draw(result: Result[DecodeRow], width: int) -> Iterator[Line]:
    row = result.rows[0]
    yield from heading(result, width)
    yield []
    yield line(bold(row["display"]))
    yield []
    runs: list[tuple[list[int], list[str], list[str]]] = []
    for char in row["characters"]:
        if not runs or runs[-1][0] != char["ids"] or len(char["ids"]) > 1:
            runs.append((char["ids"], [], []))
        runs[-1][1].append(char["hex"])
        runs[-1][2].append(char["display"])
    yield from table(
        ("made by", "bytes", "characters"),
        (
            (" + ".join(map(str, ids)), dim(clipped(" ".join(codes), 30)), "".join(shown))
            for ids, codes, shown in runs
        ),
    )
    if row["text"] is None:
        yield []
        yield line(
            dim(r"A \xNN is a byte that these tokens leave without the rest of its character.")
        )
