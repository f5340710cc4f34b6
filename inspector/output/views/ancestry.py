"""A vocabulary's relatives, and under them its blocks."""

from collections.abc import Iterator

from inspector.analysis.origin.ancestry.analysis import Overview
from inspector.output.lines import Line, stacked
from inspector.output.table import plain
from inspector.output.views import blocks


def draw(result: Overview, width: int) -> Iterator[Line]:
    return stacked([plain(result, width), blocks.draw(result.blocks, width)])
