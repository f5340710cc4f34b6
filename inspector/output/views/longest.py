"""The longest tokens, each with its last merge marked."""

from collections.abc import Iterator, Sequence

from inspector.analysis.look.longest import Longest
from inspector.analysis.result import Row
from inspector.core.vocabulary import Vocabulary
from inspector.output.lines import (
    Cell,
    Line,
    bold,
    table,
)
from inspector.output.table import finding_label, heading
from inspector.output.views.tokens import (
    with_joint,
)


def draw(result: Longest, width: int) -> Iterator[Line]:
    yield from heading(result, width)
    if result.rows:
        yield []
        yield from _table(result.vocabulary, result.rows, result.per_script)


def _table(vocabulary: Vocabulary, rows: Sequence[Row], per_script: bool) -> Iterator[Line]:
    columns: dict[str, list[Cell]] = {}
    if per_script:
        before = [None, *(row["script"] for row in rows)]
        columns["script"] = [
            bold("" if r["script"] == s else r["script"])
            for r, s in zip(rows, before, strict=False)
        ]
    columns[">length"] = [row["length"] for row in rows]
    columns[">id"] = [row["id"] for row in rows]
    if vocabulary.merges is not None:
        columns[">rank"] = [row["rank"] for row in rows]
    if rows and "category" in rows[0]:
        columns["finding"] = list(map(finding_label, rows))
    columns["token"] = [with_joint(vocabulary[row["id"]]) for row in rows]
    return table(list(columns), zip(*columns.values(), strict=True))
