"""Drawing any result as styled lines: from its columns, or with the view that it names."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from typing import Any

from inspector.analysis.result import Column, Result, Row
from inspector.core.display import MASK
from inspector.core.names import short_names
from inspector.core.wording import percent
from inspector.output.lines import Cell, Line, Span, bar, bold, dim, flow, line, prose, table
from inspector.output.mask import masked, masked_line

_BAR = 20


def draw(result: Result[Any], width: int) -> Iterator[Line]:
    """Draw the whole result under its mask, with its notes and its legend at the foot."""
    result = masked(result)
    lines = _lines(replace(result, rows=list(result.rows)), width)
    mask = result.mask
    return (masked_line(spans, mask) for spans in lines) if mask else lines


def _lines(result: Result[Any], width: int) -> Iterator[Line]:
    if result.view:
        yield from import_module(f"inspector.output.views.{result.view}").draw(result, width)
    else:
        yield from plain(result, width)
    if result.notes or result.legend or result.next_step:
        yield []
    for note in (*result.notes, *result.legend):
        yield from prose(note, width, "dim")
    if step := result.next_step:
        yield from flow([*map(dim, step.purpose.split()), step.command], width)


def plain(result: Result[Any], width: int) -> Iterator[Line]:
    yield from heading(result, width)
    if result.rows and result.columns:
        yield []
        yield from rows_table(result)


def heading(result: Result[Any], width: int) -> Iterable[Line]:
    """A few words follow the vocabulary's name. A whole sentence stands alone."""
    if result.summary.endswith(".") or not result.vocabularies:
        return prose(result.summary, width, "bold")
    return [line(bold(result.vocabulary.name), dim(" · "), result.summary)]


def rows_table(result: Result[Any]) -> Iterator[Line]:
    headings = [f">{c.title}" if c.numeric else c.title for c in result.columns]
    return table(headings, zip(*(cells(result, c) for c in result.columns), strict=True))


def cells(result: Result[Any], column: Column) -> list[Cell]:
    """The column's cell for each row."""
    if column.kind == "bar":
        return [bar(share, _BAR) for share in bar_shares(result, column)]
    return [cell(result, column, row) for row in result.rows]


def bar_shares(result: Result[Any], column: Column) -> list[float]:
    values = [row[column.field] or 0 for row in result.rows]
    largest = max(values, default=0) or 1
    return [value / largest for value in values]


def cell(result: Result[Any], column: Column, row: Row) -> Cell:
    if (value := row[column.field]) is None:
        return None
    match column.kind:
        case "token":
            return Span(_token_text(result, column, row), "", value)
        case "count":
            return f"{value:,}"
        case "decimal":
            return f"{value:.2f}"
        case "share":
            return percent(value)
        case "vocabulary":
            names = [vocabulary.name for vocabulary in result.vocabularies]
            return short_names(result.vocabularies)[names.index(value)]
        case "scripts":
            return "+".join(value)
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _token_text(result: Result[Any], column: Column, row: Row) -> str:
    """A token's own row has its text, which matters where rows are of several vocabularies."""
    if column.field == "id" and "display" in row:
        return str(row["display"] or (MASK if row["bytes"] else ""))
    return result.vocabulary[row[column.field]].display


def finding_label(row: Row) -> Span:
    """The category, with a question mark where it is only `possible`."""
    category = row["category"] or ""
    return Span(f"{category}?" if row["level"] == "possible" else category, category)
