"""The facts of each vocabulary."""

from collections.abc import Iterator

from inspector.analysis.compare.info import InfoRow
from inspector.analysis.result import Result
from inspector.core.wording import count
from inspector.output.lines import (
    Line,
    bold,
    dim,
    line,
    stacked,
    table,
)


def draw(result: Result[InfoRow], width: int) -> Iterator[Line]:
    return stacked(map(_facts, result.rows))


def _facts(row: InfoRow) -> Iterator[Line]:
    origin = {"published": ", as published", "recovered": ", recovered from the ranks"}
    tokens = count(row["ordinary"], "token")
    facts = {
        "format": f"{row['format']} ({row['model']})",
        "ordinary": f"{tokens}, {row['fragments']:,} of them fragments",
        "reserved": f"{row['reserved']:,} special or added; ids end at {row['highest_id']}",
        "merges": f"{row['merges']:,}{origin.get(row['parents'] or '', '')}",
        "digest": row["digest"],
        "same as": row["known_as"] if row["known_as"] != row["vocab"] else None,
        "file": row["file"],
    }
    yield line(bold(row["vocab"]))
    yield from table(("", ""), ((dim(f"  {name}"), fact) for name, fact in facts.items() if fact))
