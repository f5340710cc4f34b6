"""The open vocabulary, and the user's place in it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from inspector.analysis.query.order import Order
from inspector.contamination.findings import Level
from inspector.core.vocabulary import Vocabulary
from inspector.review.audit import Audit

View = Literal[
    "tokens", "scripts", "suspicious", "fragments", "defects", "text", "origin", "analysis"
]
LISTS: tuple[View, ...] = ("tokens", "scripts", "suspicious", "fragments", "defects")
VIEWS: tuple[View, ...] = (*LISTS, "text", "origin")
"""Those with a tab and a key. The view `analysis` is reached through the palette."""


@dataclass(frozen=True)
class Place:
    """The view, filter and selection that Back restores."""

    view: View = "tokens"
    query: str = ""
    order: Order = "id"
    surest_first: bool = True
    """In the Suspicious view, this comes before `order`."""
    by_family: bool = True
    level: Level = "likely"
    analysis: str = ""
    """The name of what the view `analysis` shows."""
    selected: object = None
    """The key of the selected item."""
    cursor: int = 0
    """Where the cursor goes if that item is gone."""


@dataclass(frozen=True)
class Session:
    audit: Audit
    mask: bool = False
    kept: dict[object, Any] = field(default_factory=dict)
    """The results of slow analyses."""

    @property
    def vocabulary(self) -> Vocabulary:
        return self.audit.vocabulary

    @cached_property
    def shown(self) -> Vocabulary:
        """The vocabulary as the screen may show it. With the mask, this waits for the detector."""
        return self.audit.masked() if self.mask else self.vocabulary
