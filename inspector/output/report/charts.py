"""Column charts, as heights in per cent. The page draws them with CSS, so labels never shrink."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import log1p


@dataclass(frozen=True)
class Column:
    label: str
    """Under the column; most are blank."""
    title: str
    parts: list[tuple[str, float]]
    """Each part's colour class and height."""


@dataclass(frozen=True)
class Chart:
    columns: list[Column]
    ticks: list[tuple[str, float]]
    x_title: str
    y_title: str
    legend: list[str]


def stacked(
    stacks: Sequence[Mapping[str, int]],
    names: Sequence[str],
    every: int,
    titles: tuple[str, str],
    *,
    logarithmic: bool = False,
) -> Chart:
    """`every` nth of the columns' `names` is written out. A log scale takes one series only."""
    most = max((sum(stack.values()) for stack in stacks), default=0)
    if logarithmic:
        marks = [0, *(10**power for power in range(1, len(str(most)) + 1))]
    else:
        step = next(s * 10**p for p in count() for s in (1, 2, 5) if 4 * s * 10**p >= most)
        marks = list(range(0, max(most, 1) + step, step))
    scale = log1p if logarithmic else float
    series = list(dict.fromkeys(name for stack in stacks for name in stack))
    series.sort(key=lambda name: -sum(stack.get(name, 0) for stack in stacks))

    def height(value: int) -> float:
        return round(100 * scale(value) / scale(marks[-1]), 2)

    columns = [
        Column(
            name if place % every == 0 else "",
            f"{name}: {sum(stack.values()):,}",
            [(part, height(stack[part])) for part in series if stack.get(part)],
        )
        for place, (stack, name) in enumerate(zip(stacks, names, strict=True))
    ]
    ticks = [(f"{mark:,}", height(mark)) for mark in marks]
    return Chart(columns, ticks, *titles, legend=[name for name in series if name])
