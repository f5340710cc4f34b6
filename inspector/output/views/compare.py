"""The scoreboard, and under it each vocabulary's findings by category and language."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from inspector.analysis.compare.compare import CompareRow, Scoreboard
from inspector.contamination.findings import TRADES
from inspector.core.names import short_names
from inspector.core.wording import clipped_path, percent
from inspector.languages.names import language_name
from inspector.output.lines import Cell, Line, Span, bold, dim, flow, line
from inspector.output.table import heading, plain
from inspector.output.views.by_language import languages_table

_NAME = 17
_LANGUAGES = 6


def draw(result: Scoreboard, width: int) -> Iterator[Line]:
    names = short_names(result.vocabularies)
    named = list(zip(names, result.rows, strict=False))
    if any(result.standings):
        yield from heading(result, width)
        yield []
        yield from languages_table(names, result.standings, len(named), width)
        if found := [(name, row["by_category"]) for name, row in named if row["by_category"]]:
            yield []
        for name, categories in found:
            yield from flow(_categories(categories), width, first=f"Found in {name}: ", gap=" · ")
        return
    room = max(width - 63, _NAME)
    rows = [row | {"vocab": clipped_path(name, room)} for name, row in named]
    yield from plain(replace(result, rows=rows), width)
    for name, row in named:
        if row["by_category"]:
            yield []
            yield line(bold(name))
            yield from _details(row, width)


def _details(row: CompareRow, width: int) -> Iterator[Line]:
    categories = row["by_category"]
    own = row["contaminated"] - row["inherited_contaminated"]
    own_junk = row["junk"] - (row["inherited"] - row["inherited_contaminated"])
    parts: dict[str, list[Cell]] = {
        "contaminated": _categories({c: n for c, n in categories.items() if c in TRADES}),
        "languages": _languages(row),
        "junk": _categories({c: n for c, n in categories.items() if c not in TRADES}),
        "inherited": [f"{n:,} from {ancestor}" for ancestor, n in row["by_ancestor"].items()],
        "its own": [f"{own:,} contaminated", f"{own_junk:,} junk"] if row["inherited"] else [],
    }
    for label, items in parts.items():
        if items:
            yield from flow(items, width, first=dim(f"  {label:14}"), gap=" · ")


def _categories(counts: Mapping[str, int]) -> list[Cell]:
    return [line(Span(category, category), f" {n:,}") for category, n in counts.items()]


def _languages(row: CompareRow) -> list[Cell]:
    """The languages with most contaminated tokens. The worst has its share, and comes first."""
    codes = sorted(row["by_language"], key=lambda code: code != row["worst_language"])
    items: list[Cell] = [f"{language_name(c)} {row['by_language'][c]:,}" for c in codes]
    if row["worst_share"]:
        items[0] = line(items[0], dim(f" ({percent(row['worst_share'])} of its tokens)"))
    rest = len(items) - _LANGUAGES
    return [*items[:_LANGUAGES], f"{rest} more"] if rest > 1 else items
