"""The Defects view: the entries that a vocabulary wastes, and the bytes that it lacks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from inspector.analysis.find import defects
from inspector.analysis.query.order import in_order
from inspector.analysis.result import Result, lazy_rows
from inspector.core.display import display
from inspector.core.progress import Progress
from inspector.core.vocabulary import Token
from inspector.output.lines import Cell, Line, Span, dim, prose
from inspector.output.views.tokens import highlighted
from inspector.tui.listings.base import ListColumn, Listing
from inspector.tui.listings.tokens import token_detail
from inspector.tui.session import Session


class DefectListing(Listing):
    noun = ("defect", "defects")

    def gather(self, session: Session, progress: Progress) -> None:
        everything = session.overview("defects", progress)
        assert isinstance(everything, defects.Defects)
        self._everything = everything
        vocabulary, found = self.vocabulary, everything.defects
        indexes = sorted({vocabulary.index_of(d.flaw.id) for d in found if d.flaw.id is not None})
        ordered = in_order(vocabulary, self.matching(indexes, progress), self.place.order)
        places: dict[int | None, int] = {vocabulary.ids[r]: n for n, r in enumerate(ordered)}
        if not self.query.terms:
            places[None] = -1  # missing bytes have no token to match
        self.keys = self._defects = sorted(
            (defect for defect in found if defect.flaw.id in places),
            key=lambda defect: places[defect.flaw.id],
        )
        self.total = len(found)
        self.columns = (
            ListColumn("id", -7),
            ListColumn("type", 13),
            ListColumn("cause", max((len(defect.flaw.cause) for defect in found), default=5)),
            ListColumn("token", 0),
        )

    def token(self, index: int) -> Token | None:
        token_id = self._defects[index].flaw.id
        return None if token_id is None else self.vocabulary[token_id]

    def cells(self, index: int) -> Sequence[Cell]:
        (kind, flaw), token = self._defects[index], self.token(index)
        shown = highlighted(token, self.query.spans(token.data)) if token else display(flaw.data)
        return token.id if token else "–", Span(kind, "warn"), dim(flaw.cause), shown

    def detail(self, index: int, columns: int, progress: Progress) -> Iterator[Line]:
        row = defects.defect_row(self.vocabulary, self._defects[index])
        yield from prose(row["reason"], columns, "warn")
        for note in self._everything.warnings:
            yield from prose(note, columns, "dim")
        if token := self.token(index):
            yield from token_detail(self, token, columns, progress)

    def result(self) -> Result[Any]:
        rows = lazy_rows(self._defects, partial(defects.defect_row, self.vocabulary))
        return replace(self._everything, rows=rows, defects=self._defects)


listing = DefectListing
