"""Styled lines and tables. Text is never markup: a style is a role's name beside it.

Rich measures text and writes the colours. Its tables and wrapping are not used: they need its
console, which takes too long to import for `longest`, and they would drop the links of spans.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from inspector.core.display import printable


class Span(NamedTuple):
    text: str
    role: str = ""
    link: int | str | None = None
    """A token's id or a query, for a front end that can follow links."""


Line = list[Span]
Cell = str | int | Span | Line | None

_STYLES = {
    "dim": "dim",
    "bold": "bold",
    "accent": "cyan",
    "seam": "bold magenta",
    "good": "green",
    "warn": "yellow",
    "bad": "red",
    "gambling": "yellow",
    "adult": "magenta",
    "game": "green",
    "video": "blue",
    "spam": "red",
    "boilerplate": "cyan",
    "mojibake": "bright_magenta",
    "username": "bright_blue",
    "dump": "bright_green",
    "odd": "default",
    "piece0": "grey0 on light_sky_blue1",
    "piece1": "grey0 on navajo_white1",
    "piece2": "grey0 on color(157)",
    "piece3": "grey0 on plum1",
}
"""The Rich style of each role, for the CLI. The app's themes have their own."""
ROLES = tuple(_STYLES)
_EIGHTHS = " ▏▎▍▌▋▊▉"


def dim(text: str) -> Span:
    return Span(text, "dim")


def bold(text: str) -> Span:
    return Span(text, "bold")


def line(*cells: Cell) -> Line:
    spans: Line = []
    for cell in cells:
        if isinstance(cell, list):
            spans += cell
        elif isinstance(cell, Span):
            spans.append(cell)
        elif cell is not None:
            spans.append(Span(str(cell)))
    return spans


def joined(cells: Iterable[Cell], separator: Cell = " ") -> Line:
    gap = line(separator)
    return line(*[part for cell in cells for part in (gap, cell)])[len(gap) :]


@lru_cache(maxsize=4096)
def text_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def width(spans: Line) -> int:
    return sum([text_width(span.text) for span in spans])


def render(spans: Line, *, colour: bool = False) -> str:
    """Turn a line into text for a terminal. Whatever a span holds, it can't drive the terminal."""
    if not colour:
        return "".join(printable(span.text) for span in spans).rstrip(" ")
    from rich.style import Style

    parts = (Style.parse(_STYLES.get(role, "")).render(printable(text)) for text, role, _ in spans)
    return "".join(parts).rstrip(" ")


def table(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[Line]:
    """Lay out a table. A heading that starts with `>` aligns its column right.

    Terminals disagree on the width of some tokens, so a token belongs in the last column, which
    is never padded.
    """
    titles: list[Cell] = [dim(heading.removeprefix(">")) for heading in headings]
    body = [[line("–" if cell is None else cell) for cell in row] for row in (titles, *rows)]
    padded = len(headings) - (not headings[-1].startswith(">"))
    sizes = [[width(cell) for cell in row[:padded]] for row in body]
    widest = [max(column) for column in zip(*sizes, strict=True)]
    first = 0 if any(heading.strip(">") for heading in headings) else 1  # no empty heading line
    for row, row_sizes in zip(body[first:], sizes[first:], strict=True):
        for place, size in enumerate(row_sizes):
            gap = Span(" " * (widest[place] - size))
            row[place] = (
                [gap, *row[place]] if headings[place].startswith(">") else [*row[place], gap]
            )
        yield joined(row, "  ")


def flow(
    items: Iterable[Cell], columns: int, *, first: Cell = "", gap: str = " "
) -> Iterator[Line]:
    """Wrap items into lines of `columns` cells. Later lines are indented to follow `first`."""
    current = line(first)
    indent = used = width(current)
    for item in map(line, items):
        size = width(item)
        if used > indent and used + len(gap) + size > columns:
            yield current
            current, used = line(" " * indent), indent
        if used > indent:
            current.append(Span(gap))
            used += len(gap)
        current += item
        used += size
    yield current


def prose(text: str, columns: int, role: str = "", *, first: Cell = "") -> Iterator[Line]:
    """Wrap a text into lines. Most fit on one, which saves `suspicious` a fifth of its time."""
    if width(whole := line(first, Span(text, role))) <= columns:
        return iter([whole])
    return flow((Span(word, role) for word in text.split(" ")), columns, first=first)


def bar(share: float, cells: int, role: str = "accent") -> Span:
    """Draw a share from 0 to 1 as a bar. Any share above zero is visible."""
    full, part = divmod(max(round(share * cells * 8), share > 0), 8)
    return Span(("█" * full + _EIGHTHS[part].strip()).ljust(cells), role)


def number(value: float | None, pattern: str = ",") -> str | None:
    return None if value is None else format(value, pattern)


def with_details(
    lines: Iterator[Line], details: Sequence[Sequence[str]], columns: int
) -> Iterator[Line]:
    """A table in which each row is followed by its sentences."""
    if not details:
        return
    yield []
    yield next(lines)
    for drawn, sentences in zip(lines, details, strict=True):
        yield drawn
        for sentence in sentences:
            yield from prose(sentence, columns, "dim", first=" " * 8)


def stacked(blocks: Iterable[Iterable[Line]]) -> Iterator[Line]:
    """Yield the blocks one under another, with an empty line between them."""
    for place, block in enumerate(blocks):
        if place:
            yield []
        yield from block
