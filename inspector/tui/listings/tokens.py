"""Lists of single tokens: all of them, the findings, the fragments and the defects."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from inspector.analysis.find import defects, suspicious
from inspector.analysis.find.finding_rows import FindingRow, finding_row
from inspector.analysis.find.suspicious import select
from inspector.analysis.look import fragments, search
from inspector.analysis.look.fragments import fragment_row
from inspector.analysis.look.show import token_facts
from inspector.analysis.query.order import in_order, length_of
from inspector.analysis.result import Result, lazy_rows, token_rows
from inspector.contamination.findings import DETECTOR_VERSION, MEANINGS
from inspector.core.display import display
from inspector.core.lineage import built_from_fragments
from inspector.core.progress import Progress
from inspector.core.vocabulary import Token
from inspector.core.wording import clipped
from inspector.output.lines import Cell, Line, Span, dim, joined, line, prose
from inspector.output.table import finding_label
from inspector.output.views import detail
from inspector.output.views.tokens import highlighted, named
from inspector.tui.listings.base import ListColumn, Listing
from inspector.tui.session import Session

VERDICT_MARKS = {"confirmed": Span("✓", "good"), "dismissed": Span("✗", "bad"), None: Span("")}
NO_LONGER_FOUND = dim("clean")
"""The label of a listed finding that was dismissed, or that rested on one that was."""


class TokenListing(Listing):
    def gather(self, session: Session, progress: Progress) -> None:
        self.arrange(range(len(self.vocabulary)), progress)
        if self.vocabulary.merges is not None:
            self.vocabulary.merges.build_index()  # here, so that drawing a row never waits for it
        scripts = self.query.scripts
        self._length = length_of(self.vocabulary, scripts) if scripts else None
        self.columns = (
            self.id_column,
            ListColumn("rank", self.id_column.size),
            ListColumn("len", -3),
            ListColumn("script", 10),
            ListColumn("finding", 12),
            ListColumn("", 1),
            ListColumn("token", 0),
        )

    def arrange(self, among: Sequence[int], progress: Progress) -> None:
        matches = self.matching(among, progress)
        self.keys = self.indexes = in_order(
            self.vocabulary, matches, self.place.order, self.query.scripts
        )
        self.total = len(among)

    @property
    def id_column(self) -> ListColumn:
        return ListColumn("id", -max(len(str(self.vocabulary.ids[-1])), 4))

    def token(self, index: int) -> Token:
        return self.vocabulary.at(self.indexes[index])

    def verdict_mark(self, token: Token) -> Span:
        mark = self.audit.mark(token.id)
        return dim("…") if mark.note and not mark.verdict else VERDICT_MARKS[mark.verdict]

    def matched(self, token: Token) -> Line:
        return highlighted(token, self.query.spans(token.data))

    def cells(self, index: int) -> Sequence[Cell]:
        token = self.token(index)
        found = self.audit.finding(token.id) if self.audit.ready else None
        gloss = found.gloss(mask=token.masked) if found else ""
        scripts = "+".join(token.scripts)
        return (
            token.id,
            dim("–" if token.rank is None else str(token.rank)),
            self._length(self.indexes[index]) if self._length else token.chars,
            dim(clipped(scripts, 10) if token.kind == "text" else token.kind),
            finding_label(vars(found)) if found else "",
            self.verdict_mark(token),
            line(self.matched(token), dim(f"  {gloss}" if gloss else "")),
        )

    def detail(self, index: int, columns: int, progress: Progress) -> Iterator[Line]:
        return _detail(self, self.token(index), columns, progress)

    def result(self) -> Result[Any]:
        """The rows have a finding's fields too, as the list shows them."""
        return replace(
            search.run(self.vocabulary, self.query, self.audit),
            row_type=FindingRow,
            rows=token_rows(self.vocabulary, self.indexes, partial(finding_row, self.audit)),
            about={"detector": {"version": DETECTOR_VERSION}},
        )


class FindingListing(TokenListing):
    """The findings, one token a row, with room for each one's meaning."""

    noun = ("finding", "findings")

    def gather(self, session: Session, progress: Progress) -> None:
        found = {self.vocabulary.index_of(f.id): f for f in select(self.audit, self.place.level)}
        self._found = found
        self.arrange(list(found), progress)
        if self.place.surest_first:
            self.keys = self.indexes = sorted(self.indexes, key=lambda index: -found[index].score)
        self.columns = (
            self.id_column,
            ListColumn("score", -5),
            ListColumn("", 2),
            ListColumn("finding", 12),
            ListColumn("", 1),
            ListColumn("token, and its meaning", 0),
        )

    def cells(self, index: int) -> Sequence[Cell]:
        token = self.token(index)
        standing = self.audit.finding(token.id)
        found = standing or self._found[self.indexes[index]]
        meaning = found.gloss(mask=token.masked) or MEANINGS[found.category]
        return (
            token.id,
            dim(f"{found.score:.2f}"),
            dim(found.language or ""),
            finding_label(vars(found)) if standing else NO_LONGER_FOUND,
            self.verdict_mark(token),
            line(self.matched(token), "  ", dim(meaning)),
        )

    @property
    def arrangement(self) -> str:
        return self.review_progress(f"by {self.place.order}")

    def result(self) -> Result[Any]:
        chosen = [self._found[index] for index in self.indexes]
        return suspicious.run(self.vocabulary, self.audit, chosen, self.place.level)


class FragmentListing(TokenListing):
    noun = ("fragment", "fragments")

    def gather(self, session: Session, progress: Progress) -> None:
        built_from_fragments(self.vocabulary)  # here, so that drawing a row never waits for it
        self.arrange(self.vocabulary.fragment_indexes, progress)
        self.columns = (
            self.id_column,
            ListColumn("shape", 12),
            ListColumn("builds", -6),
            ListColumn("token → whole tokens that it builds", 0),
        )

    def cells(self, index: int) -> Sequence[Cell]:
        token = self.token(index)
        row = fragment_row(token)
        built = joined(named(self.vocabulary[token_id]) for token_id in row["examples"])
        arrow = dim(" → " if built else "")
        shape = dim(row["shape"] or "")
        return token.id, shape, row["builds"], line(self.matched(token), arrow, built)

    def result(self) -> Result[Any]:
        rows = token_rows(self.vocabulary, self.indexes, fragment_row)
        return replace(fragments.run(self.vocabulary), rows=rows)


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
            yield from _detail(self, token, columns, progress)

    def result(self) -> Result[Any]:
        rows = lazy_rows(self._defects, partial(defects.defect_row, self.vocabulary))
        return replace(self._everything, rows=rows, defects=self._defects)


def _detail(listing: Listing, token: Token, columns: int, progress: Progress) -> Iterator[Line]:
    return detail.in_full(token, token_facts(token, progress), listing.audit, columns, wait=False)
