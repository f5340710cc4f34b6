"""The kinds of chart. Each takes the end of its scale, so that several can share it."""

from collections.abc import Mapping, Sequence
from itertools import count
from math import log1p
from typing import NamedTuple

from inspector.analysis.origin.ancestry.id_map import IdMap
from inspector.core.wording import clipped
from inspector.output.report.svg import Box, Caption, Chart, Label, Rule

Stack = Mapping[str, int]
"""Amounts by colour."""

_PLOT, _TOP = 150, 8
_BAR, _LINE = 14, 24
_LANE = 20
_LETTER = 7
"""About how many pixels a letter of a label takes."""
_MOST_WIDE_LABELS = 9
"""So many labels such as "25%" fit side by side on a phone."""
MAP_STRETCHES = 80


class Bar(NamedTuple):
    name: str
    parts: Mapping[str, float]
    value: str
    spread: tuple[float, float] | None = None


def ticks(most: int) -> list[int]:
    """Return up to five round numbers from 0, of which the last is at least `most`."""
    step = next(s * 10**p for p in count() for s in (1, 2, 5) if 4 * s * 10**p >= most)
    return list(range(0, max(most, 1) + step, step))


def columns(
    caption: Caption,
    axis: str,
    stacks: Sequence[tuple[str, Stack]],
    most: int,
    label_every: int,
    *,
    logarithmic: bool = False,
) -> Chart:
    """Draw a named column for each stack. A log scale takes one colour only."""
    marks = [0, *(10**p for p in range(1, len(str(most)) + 1))] if logarithmic else ticks(most)
    scale = log1p if logarithmic else float
    floor, width = _TOP + _PLOT, 100 / max(len(stacks), 1)

    def height(amount: int) -> float:
        return _PLOT * scale(amount) / scale(marks[-1])

    chart = Chart(caption, floor + 40, left=56)
    for mark in marks:
        chart.rules.append(Rule(0, floor - height(mark), 100, floor - height(mark)))
        chart.labels.append(Label(0, floor - height(mark), f"{mark:,}", "end", -6))
    for place, (name, stack) in enumerate(stacks):
        top = float(floor)
        for colour, amount in sorted(item for item in stack.items() if item[1]):
            top -= (size := max(height(amount), 1))
            about = f"{name}: {amount:,} {colour}".strip()
            chart.boxes.append(Box((place + 0.05) * width, top, 0.9 * width, size, colour, about))
        if place % label_every == 0:
            chart.labels.append(Label((place + 0.5) * width, floor + 12, name))
    chart.labels.append(Label(50, floor + 31, axis))
    chart.legend = sorted({box.colour for box in chart.boxes} - {""})
    return chart


def shares(caption: Caption, axis: str, parts: Sequence[tuple[str, int, int]]) -> Chart:
    """Draw a column for each name, part and whole, with its percentage above it."""
    floor, width = _LINE + _PLOT, 100 / max(len(parts), 1)
    chart = Chart(caption, floor + 40, left=44, right=0)
    for mark in (0, 0.25, 0.5, 0.75, 1):
        chart.rules.append(Rule(0, floor - mark * _PLOT, 100, floor - mark * _PLOT))
        chart.labels.append(Label(0, floor - mark * _PLOT, f"{mark:.0%}", "end", -6))
    for place, (name, part, whole) in enumerate(parts):
        middle, share = (place + 0.5) * width, part / (whole or 1)
        size, about = max(share * _PLOT, 1) if part else 0, f"{name}: {part:,} of {whole:,}"
        chart.boxes.append(
            Box(middle - 0.4 * width, floor - size, 0.8 * width, size, "spam", about)
        )
        chart.labels.append(Label(middle, floor + 12, name))
        if whole:
            value = "<1%" if 0 < share < 0.01 else f"{share:.0%}"
            if len(parts) > _MOST_WIDE_LABELS:
                value = value.removesuffix("%")
            chart.labels.append(Label(middle, floor - size - 9, value))
    chart.labels.append(Label(50, floor + 31, axis))
    return chart


def bars(caption: Caption, rows: Sequence[Bar], most: float, longest_name: int = 0) -> Chart:
    """Draw a horizontal bar for each row, with its value after it and its spread across it."""
    letters = min(max(longest_name, *(len(row.name) for row in rows), 0), 18)
    after = max((len(row.value) for row in rows), default=0)
    chart = Chart(caption, _LINE * len(rows), _LETTER * letters + 12, _LETTER * after + 8)
    opacity = 0.5 if any(row.spread for row in rows) else 1  # so that the lines show
    for place, row in enumerate(rows):
        middle, end = (place + 0.5) * _LINE, 0.0
        chart.labels.append(Label(0, middle, clipped(row.name, 18), "end", -8))
        for colour, amount in row.parts.items():
            width = 100 * amount / (most or 1)
            about = f"{row.name}: {f'{amount:,} {colour}' if colour else row.value}"
            chart.boxes.append(Box(end, middle - _BAR / 2, width, _BAR, colour, about, opacity))
            end += width
        if row.spread:
            low, end = (100 * bound / most for bound in row.spread)
            chart.rules.append(Rule(low, middle, end, middle, "spread"))
            chart.rules += [Rule(x, middle - 4, x, middle + 4, "spread") for x in (low, end)]
        chart.labels.append(Label(end, middle, row.value, "start", 6))
    chart.rules.append(Rule(0, 0, 0, chart.height))
    chart.legend = list(dict.fromkeys(box.colour for box in chart.boxes if box.colour))
    return chart


def map_stretches(id_map: IdMap, most_tokens: int) -> int:
    """How many stretches the map needs for each to be as long as those of the largest map."""
    return max(round(MAP_STRETCHES * len(id_map.vocabulary.ordinary_indexes) / most_tokens), 1)


def lanes(caption: Caption, id_map: IdMap, most_tokens: int, most_findings: int) -> Chart:
    """Draw a lane for each script, a lane of findings under them, and a line between blocks."""
    names, stretches = id_map.lanes, id_map.stretches(map_stretches(id_map, most_tokens))
    floor, width = _LANE * len(names) + 44, 100 / MAP_STRETCHES
    chart = Chart(caption, floor + 24, left=92, right=24)
    for place, name in enumerate(names):
        chart.labels.append(Label(0, (place + 0.5) * _LANE, clipped(name, 12), "end", -8))
    chart.labels.append(Label(0, floor - 10, "findings", "end", -8))
    for place, stretch in enumerate(stretches):
        x, first, last = place * width, stretch["first_id"], stretch["last_id"]
        for name, size in stretch["scripts"].items():
            if (share := size / stretch["tokens"]) >= 0.005:
                top, about = names.index(name) * _LANE + 2, f"{first} to {last}: {share:.0%} {name}"
                chart.boxes.append(Box(x, top, width, _LANE - 4, "", about, share**0.5))
        if found := stretch["findings"]:
            height = max(36 * found / most_findings, 1.5)
            about = f"{first} to {last}: {found:,} findings"
            chart.boxes.append(Box(x, floor - height, 0.85 * width, height, "spam", about))
        for boundary in stretch["boundaries"]:
            at = x + width * (boundary - first) / (last - first + 1)
            chart.rules.append(Rule(at, 0, at, floor + 4, "seam"))
    chart.rules.append(Rule(0, floor, len(stretches) * width, floor))
    size = len(id_map.vocabulary.ordinary_indexes)
    marks = [tick for tick in ticks(most_tokens) if tick < size - most_tokens / 7]
    for mark in (*marks, size):
        chart.labels.append(Label(100 * mark / most_tokens, floor + 14, in_thousands(mark)))
    return chart


def in_thousands(number: float) -> str:
    return f"{number / 1000:.3g}k" if 1000 <= number < 999_500 else f"{number:,.0f}"
