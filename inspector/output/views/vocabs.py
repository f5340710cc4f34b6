"""Draw the table of known names."""

from collections.abc import Iterator

from inspector.analysis.compare.vocabs import KnownRow
from inspector.analysis.result import Result
from inspector.output.lines import Line, bold, table


def draw(result: Result[KnownRow], width: int) -> Iterator[Line]:
    yield from table(
        ("name", "cached", "models"),
        ((bold(row["vocab"]), "yes" if row["cached"] else "", row["about"]) for row in result.rows),
    )
