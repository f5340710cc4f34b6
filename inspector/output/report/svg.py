"""The shapes of an SVG chart.

Horizontal places are in per cent and vertical ones in pixels. So a chart fits any screen, and its
labels never shrink.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str = ""
    """A CSS class."""
    title: str = ""
    opacity: float = 1


class Label(NamedTuple):
    x: float
    y: float
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"
    nudge: int = 0
    """Pixels to the right."""


class Rule(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    kind: str = "grid"


class Caption(NamedTuple):
    """The words of a chart. The page shows the title, and a saved file has all three."""

    title: str
    about: str
    """What the figures are."""
    caveat: str


@dataclass
class Chart:
    caption: Caption
    height: float
    left: int
    """The pixels to keep free for labels."""
    right: int = 12
    boxes: list[Box] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    legend: list[str] = field(default_factory=list)
