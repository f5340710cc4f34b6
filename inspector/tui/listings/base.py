"""The base class of the lists that the app shows."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from inspector.analysis.query.grammar import parse
from inspector.analysis.query.match import matching_indexes
from inspector.analysis.result import Result
from inspector.core.progress import Progress
from inspector.core.vocabulary import Token
from inspector.core.wording import count
from inspector.output.lines import Cell, Line, Span, joined, line, width
from inspector.output.mask import masked_line
from inspector.tui.session import Place, Session


class ListColumn(NamedTuple):
    title: str
    size: int
    """The width. A negative one aligns right, and the last column has none."""


class Listing(ABC):
    noun: ClassVar[tuple[str, str]] = ("token", "tokens")
    caveat: ClassVar[str] = ""
    """What to add where the list is empty."""
    sorts: ClassVar[bool] = True
    holds_tokens: ClassVar[bool] = True

    keys: Sequence[object]
    """An identifier for each item, which keeps the selection when the list changes."""
    total: int
    """How many items there are with no filter."""
    columns: Sequence[ListColumn]

    def __init__(self, session: Session, place: Place, progress: Progress) -> None:
        self.audit, self.vocabulary, self.place = session.audit, session.shown, place
        self.query = parse(place.query)
        self._marks = self.audit.marks
        self.gather(session, progress)

    def __len__(self) -> int:
        return len(self.keys)

    @abstractmethod
    def gather(self, session: Session, progress: Progress) -> None:
        """Set `keys`, `total` and `columns`."""

    @abstractmethod
    def cells(self, index: int) -> Sequence[Cell]: ...

    @abstractmethod
    def detail(self, index: int, columns: int, progress: Progress) -> Iterator[Line]:
        """Draw an item for the detail pane. This runs in a worker."""

    @abstractmethod
    def result(self) -> Result[Any]:
        """Return the result of the matching command, with the listed rows in their order."""

    def token(self, index: int) -> Token | None:
        return None

    def ids(self, index: int) -> list[int]:
        """The tokens that a verdict on this item is about."""
        return [token.id] if (token := self.token(index)) else []

    def opens(self, index: int) -> Place | None:
        """Return where Enter leads, or None for the detail pane."""
        return None

    def matching(self, among: Sequence[int] | None, progress: Progress) -> Sequence[int]:
        return matching_indexes(self.audit, self.query, among, progress)

    @property
    def predates_a_verdict(self) -> bool:
        """Whether listing again might give other rows, or another order."""
        return self._marks != self.audit.marks

    @property
    def tally(self) -> str:
        everything = count(self.total, *self.noun)
        return everything if len(self) == self.total else f"{len(self):,} of {everything}"

    @property
    def arrangement(self) -> str:
        return f"by {self.place.order}" if self.sorts else ""

    def review_progress(self, other_order: str) -> str:
        """Say how a list of findings is arranged, and how many tokens have a verdict."""
        order = "surest first" if self.place.surest_first else other_order
        reviewed = sum(mark.verdict is not None for mark in self.audit.marks.values())
        return f"{self.place.level} · {order} · {reviewed:,} reviewed"

    def heading(self) -> Line:
        return self._aligned(Span(column.title, "dim") for column in self.columns)

    def line(self, index: int) -> Line:
        return self.hidden(self._aligned(self.cells(index)))

    def hidden(self, spans: Line) -> Line:
        """Hide the explicit words of a line, such as those of a note, if the mask is on."""
        mask = self.vocabulary.mask
        return masked_line(spans, mask) if mask else spans

    def _aligned(self, cells: Iterable[Cell]) -> Line:
        padded = []
        for (_, size), cell in zip(self.columns, map(line, cells), strict=True):
            gap = " " * (abs(size) - width(cell))
            padded.append(line(gap, cell) if size < 0 else line(cell, gap))
        return joined(padded, "  ")
