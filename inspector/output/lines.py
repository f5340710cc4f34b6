"""Styled lines and tables. Text is never markup: a style is a role's name beside it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from inspector.core.display import printable


class Span(NamedTuple):
    text: str
    role: str = ""
    link: int | str | None = None
    """Where a front end that can follow it goes: a token's id, or a query."""


Line = list[Span]
Cell = str | int | Span | Line | None

_SGR = {
    "dim": "2",
    "bold": "1",
    "accent": "36",
    "seam": "1;35",
    "good": "32",
    "warn": "33",
    "bad": "31",
    "gambling": "33",
    "adult": "35",
    "game": "32",
    "video": "34",
    "spam": "31",
    "boilerplate": "36",
    "mojibake": "95",
    "username": "94",
    "dump": "92",
    "odd": "39",
    "piece0": "38;5;16;48;5;153",
    "piece1": "38;5;16;48;5;223",
    "piece2": "38;5;16;48;5;157",
    "piece3": "38;5;16;48;5;219",
}
ROLES = tuple(_SGR)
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
    return line(*(part for cell in cells for part in (separator, cell)))[len(line(separator)) :]


@lru_cache(maxsize=4096)
def text_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def width(spans: Line) -> int:
    return sum(text_width(span.text) for span in spans)


def render(spans: Line, *, colour: bool = False) -> str:
    """The last guard: whatever a span holds, nothing in it can drive a terminal."""
    return "".join(
        f"\x1b[{_SGR[role]}m{printable(text)}\x1b[0m"
        if colour and role and text
        else printable(text)
        for text, role, _ in spans
    ).rstrip(" ")


def table(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[Line]:
    """A heading that starts with `>` aligns right.

    Terminals disagree on the width of some tokens, so a token belongs in the last column, which
    is never padded.
    """
    titles: list[Cell] = [dim(heading.removeprefix(">")) for heading in headings]
    body = [[line("–" if cell is None else cell) for cell in row] for row in (titles, *rows)]
    padded = len(headings) - (not headings[-1].startswith(">"))
    sizes = [[width(cell) for cell in row[:padded]] for row in body]
    widest = [max(column) for column in zip(*sizes, strict=True)]
    for row, row_sizes in list(zip(body, sizes, strict=True))[
        not any(h.strip(">") for h in headings) :
    ]:
        for place, size in enumerate(row_sizes):
            gap = Span(" " * (widest[place] - size))
            row[place] = (
                [gap, *row[place]] if headings[place].startswith(">") else [*row[place], gap]
            )
        yield joined(row, "  ")


def flow(
    items: Iterable[Cell], columns: int, *, first: Cell = "", gap: str = " "
) -> Iterator[Line]:
    """Items set in lines of `columns`, each line after the first indented as far as `first`."""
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
    return flow((Span(word, role) for word in text.split(" ")), columns, first=first)


def bar(share: float, cells: int, role: str = "accent") -> Span:
    """Anything above zero shows."""
    full, part = divmod(max(round(share * cells * 8), share > 0), 8)
    return Span(("█" * full + _EIGHTHS[part].strip()).ljust(cells), role)


def number(value: float | None, pattern: str = ",") -> str | None:
    return None if value is None else format(value, pattern)


def percent(share: float) -> str:
    return "<0.01%" if 0 < share < 0.0001 else f"{share:.2%}" if share < 0.01 else f"{share:.1%}"
