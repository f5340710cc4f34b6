"""The open vocabulary, and the user's place in it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, cast, get_args

from inspector.analysis import registry
from inspector.analysis.query.order import Order
from inspector.analysis.result import Result
from inspector.contamination.findings import Level
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary
from inspector.review.audit import Audit

T = TypeVar("T")

ListView = Literal["tokens", "scripts", "suspicious", "fragments", "defects"]
TabView = Literal[ListView, "text", "origin"]
View = Literal[TabView, "analysis"]
"""The view `analysis` has no tab and no key. It is reached through the palette."""
LISTS: tuple[View, ...] = get_args(ListView)
VIEWS: tuple[View, ...] = get_args(TabView)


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
    _kept: dict[object, Any] = field(default_factory=dict)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.audit.vocabulary

    @property
    def shown(self) -> Vocabulary:
        """The vocabulary as the screen may show it. With the mask, this waits for the detector."""
        if not self.mask:
            return self.vocabulary
        explicit = frozenset(found.id for found in self.audit.findings() if found.explicit)
        return self._keep(explicit, self.audit.masked)  # a verdict can make a token explicit

    def overview(self, name: str, progress: Progress) -> Result[Any]:
        """Run an analysis that no verdict affects, or return its result of last time."""
        analysis, shown = registry.find(name), self.shown
        assert analysis is not None
        return self._keep((name, shown), lambda: analysis.overview(shown, self.audit, progress))

    def _keep(self, key: object, make: Callable[[], T]) -> T:
        if key not in self._kept:
            self._kept[key] = make()
        return cast(T, self._kept[key])
