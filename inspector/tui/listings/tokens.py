"""The Tokens view: every token that matches the filter."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from inspector.analysis.query.order import in_order, length_of
from inspector.analysis.result import Result, token_rows
from inspector.contamination.findings import DETECTOR_VERSION
from inspector.core.progress import Progress
from inspector.core.vocabulary import Token
from inspector.core.wording import clipped
from inspector.output.lines import Cell, Line, Span, dim, line
from inspector.output.table import finding_label
from inspector.output.views.tokens import highlighted
from inspector.tui.listings.base import ListColumn, Listing
from inspector.tui.session import Session

VERDICT_MARKS = {"confirmed": Span("✓", "good"), "dismissed": Span("✗", "bad"), None: Span("")}


class TokenListing(Listing):
    def gather(self, session: Session, progress: Progress) -> None:
        self.arrange(range(len(self.vocabulary)), progress)
        _ = self.vocabulary.at(len(self.vocabulary) // 2).rank  # builds any index that rows need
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
        return token_detail(self, self.token(index), columns, progress)

    def result(self) -> Result[Any]:
        """Return the result of `search`, with a finding's fields added, as the list shows them."""
        from inspector.analysis.find.finding_rows import FindingRow, finding_row
        from inspector.analysis.look import search

        return replace(
            search.result_of(self.vocabulary, self.indexes),
            row_type=FindingRow,
            rows=token_rows(self.vocabulary, self.indexes, partial(finding_row, self.audit)),
            about={"detector": {"version": DETECTOR_VERSION}},
        )


def token_detail(
    listing: Listing, token: Token, columns: int, progress: Progress
) -> Iterator[Line]:
    from inspector.analysis.look.show import token_facts
    from inspector.output.views.detail import in_full

    return in_full(token, token_facts(token, progress), listing.audit, columns, wait=False)


listing = TokenListing
