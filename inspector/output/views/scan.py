"""The tokens or documents that a scan found, each with a snippet under it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from inspector.analysis.result import Result, Row
from inspector.core.wording import some
from inspector.output import table
from inspector.output.lines import Line, with_details


def draw(result: Result[Any], width: int) -> Iterator[Line]:
    yield from table.heading(result, width)
    columns = [column for column in result.columns if column.field != "snippet"]
    lines = table.rows_table(replace(result, columns=columns)) if result.rows else iter(())
    yield from with_details(lines, list(map(_details, result.rows)), width)


def _details(row: Row) -> list[str]:
    if "examples" in row:
        return list(row["examples"][:1])
    terms = f"terms: {some(row['terms'])}" if row["terms"] else ""
    return [text for text in (row["url"], row["snippet"], terms) if text]
