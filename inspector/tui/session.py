"""The open vocabulary, and the user's place in it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from inspector.analysis.query.order import Order
from inspector.contamination.audit import Audit
from inspector.contamination.findings import Level
from inspector.core.vocabulary import Vocabulary

View = Literal["tokens", "scripts", "suspicious", "fragments", "defects", "text"]
VIEWS: tuple[View, ...] = ("tokens", "scripts", "suspicious", "fragments", "defects", "text")


@dataclass(frozen=True)
class Place:
    """All that Back brings back."""

    view: View = "tokens"
    query: str = ""
    order: Order = "id"
    by_family: bool = True
    level: Level = "likely"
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
