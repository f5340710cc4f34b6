"""A map of the ids, with a lane for each script, and then the blocks."""

from collections.abc import Iterator, Sequence

from inspector.analysis.origin.ancestry.analysis import Blocks
from inspector.analysis.origin.ancestry.id_map import IdMap, Stretch
from inspector.output.lines import Line, Span, dim, line, prose, table
from inspector.output.table import heading

_SHADES = ((0.5, "█"), (0.2, "▓"), (0.05, "▒"), (0.01, "░"))
_HEIGHTS = "▁▂▃▄▅▆▇█"
_LEGEND = (
    "A script's share of the tokens there: ░ 1%, ▒ 5%, ▓ 20%, █ 50%. ▲ starts a block. "
    "The bars of findings are relative to the highest."
)


def draw(result: Blocks, width: int) -> Iterator[Line]:
    yield from heading(result, width)
    if not result.rows:
        return
    yield []
    yield from _map(result.map, width)
    yield []
    yield from _blocks(result, width)
    yield []
    yield from prose(_LEGEND, width, "dim")


def _map(id_map: IdMap, width: int) -> Iterator[Line]:
    margin = max(map(len, [*id_map.lanes, "findings"])) + 2
    stretches = id_map.stretches(max(width - margin, 10))
    for lane in id_map.lanes:
        shades = [Span(_shade(stretch, lane), "accent", stretch["query"]) for stretch in stretches]
        if any(shade.text != " " for shade in shades):
            yield line(lane.ljust(margin), *shades)
    if most := max(stretch["findings"] for stretch in stretches):
        yield line("findings".ljust(margin), *(_findings(stretch, most) for stretch in stretches))
    axis = (Span("▲", "seam") if stretch["boundaries"] else dim("─") for stretch in stretches)
    yield line(" " * margin, *axis)
    yield line(dim("id".ljust(margin)), dim(_labels(stretches)))


def _shade(stretch: Stretch, lane: str) -> str:
    share = stretch["scripts"].get(lane, 0) / stretch["tokens"]
    return next((shade for least, shade in _SHADES if share >= least), " ")


def _findings(stretch: Stretch, most: int) -> Span:
    if not stretch["findings"]:
        return Span(" ")
    height = _HEIGHTS[(stretch["findings"] * len(_HEIGHTS) - 1) // most]
    return Span(height, "bad", f"is:suspicious {stretch['query']}")


def _labels(stretches: Sequence[Stretch]) -> str:
    """The first id, the id of each boundary that there is room for, and the last id."""
    text, last = str(stretches[0]["first_id"]), str(stretches[-1]["last_id"])
    end = len(stretches) - len(last)
    for column, stretch in enumerate(stretches):
        label = str(stretch["boundaries"][0]) if stretch["boundaries"] else ""
        if label and len(text) < column and column + len(label) < end:
            text = text.ljust(column) + label
    return f"{text} ".ljust(end) + last


def _blocks(result: Blocks, width: int) -> Iterator[Line]:
    """The table of the blocks. What a block holds wraps within its column."""
    inherits = any(row["inherited_from"] for row in result.rows)
    headings = [">ids", ">tokens", "kind", *(["from"] if inherits else []), ""]
    cells = [
        [
            Span(f"{row['first_id']}..{row['last_id']}", "", row["query"]),
            f"{row['tokens']:,}",
            Span(row["kind"], "warn" if row["kind"] == "appended" else ""),
            *([row["inherited_from"]] if inherits else []),
            "",
        ]
        for row in result.rows
    ]
    titles, *starts = table(headings, cells)
    yield line(titles, dim("holds"))
    for start, row in zip(starts, result.rows, strict=True):
        yield from prose(row["about"], width, first=start)
