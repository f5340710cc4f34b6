"""Which sections the page has, and in what order. Every analysis of the registry gets one."""

from collections.abc import Sequence
from typing import NamedTuple

from inspector.analysis import registry
from inspector.output.report.data import ReportData

_READING_ORDER = (
    *("compare", "share", "check", "mixture", "ancestry", "map", "suspicious", "review", "probe"),
    *("ranks", "scripts", "lengths", "longest", "fragments", "defects", "cost"),
)
"""The order in which a reader's questions come. Any other analysis follows, and `info` is last."""
_CHARTS = {"map": "Map", "ranks": "Ranks", "lengths": "Lengths"}
"""The sections that are no analysis."""
_ANCHORS = {"compare": "summary", "suspicious": "families", "review": "verdicts", "info": "method"}
_LABELS = {"compare": "Summary", "info": "Method"}


class Section(NamedTuple):
    name: str
    """It is drawn by `templates/sections/NAME.html`, or else as a plain table."""
    anchor: str
    label: str
    analysis: registry.Analysis | None
    about: Sequence[ReportData]


def sections(everyone: Sequence[ReportData]) -> list[Section]:
    found = [Section(name, name, label, None, everyone) for name, label in _CHARTS.items()]
    if with_spam := [d for d in everyone if d.spam_shares]:
        found.append(Section("share", "how-much", "How much", None, with_spam))
    for analysis in registry.ANALYSES:
        name = analysis.name
        about = [d for d in everyone if d.has(analysis) and (name != "review" or d.audit.marks)]
        label = _LABELS.get(name) or analysis.overview_title or name.capitalize()
        if about:
            found.append(Section(name, _ANCHORS.get(name, name), label, analysis, about))
    return sorted(found, key=_place)


def _place(section: Section) -> tuple[bool, int]:
    order = (*_READING_ORDER, section.name)
    return section.name == "info", order.index(section.name)
