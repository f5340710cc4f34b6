"""The Suspicious view: the findings, by token or by family."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from inspector.analysis.find import suspicious
from inspector.analysis.find.finding_rows import FamilyRow, family_row
from inspector.analysis.find.suspicious import Sort, group, select
from inspector.analysis.query.grammar import family_query
from inspector.analysis.result import Result
from inspector.contamination.coverage import terms_only_note
from inspector.contamination.findings import MEANINGS, Finding
from inspector.core.display import MASK
from inspector.core.progress import Progress
from inspector.output.lines import Cell, Line, Span, bar, bold, dim, line, prose
from inspector.output.table import finding_label
from inspector.output.views import detail
from inspector.tui.listings.base import ListColumn, Listing
from inspector.tui.listings.tokens import VERDICT_MARKS, TokenListing
from inspector.tui.session import Place, Session

_NO_LONGER_FOUND = dim("clean")
"""The label of a listed finding that was dismissed, or that rested on one that was."""


class FindingListing(TokenListing):
    """The findings, one token a row, with room for each one's meaning."""

    noun = ("finding", "findings")
    caveat = terms_only_note()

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
            finding_label(vars(found)) if standing else _NO_LONGER_FOUND,
            self.verdict_mark(token),
            line(self.matched(token), "  ", dim(meaning)),
        )

    @property
    def arrangement(self) -> str:
        return self.review_progress(f"by {self.place.order}")

    def result(self) -> Result[Any]:
        chosen = [self._found[index] for index in self.indexes]
        return suspicious.run(self.vocabulary, self.audit, chosen, self.place.level)


class FamilyListing(Listing):
    noun = ("family", "families")
    caveat = terms_only_note()
    sorts = False

    def gather(self, session: Session, progress: Progress) -> None:
        self._mask = session.mask
        self._sort: Sort = "score" if self.place.surest_first else "id"
        selected = select(self.audit, self.place.level, sort=self._sort)
        findings = {self.vocabulary.index_of(finding.id): finding for finding in selected}
        self._chosen = [findings[index] for index in self.matching(list(findings), progress)]
        self._families = group(self._chosen, self._sort)
        self._most = max(map(len, self._families), default=1)
        self.keys = [members[0].kin for members in self._families]
        self.total = len({finding.kin for finding in findings.values()})
        self.columns = (
            ListColumn("tokens", -6),
            ListColumn("", 6),
            ListColumn("finding", 12),
            ListColumn("", 1),
            ListColumn("family, and its meaning or evidence", 0),
        )

    @property
    def arrangement(self) -> str:
        return self.review_progress("by size")

    def ids(self, index: int) -> list[int]:
        return [finding.id for finding in self._families[index]]

    def cells(self, index: int) -> Sequence[Cell]:
        row = self._row(index)
        verdicts = {self.audit.mark(token_id).verdict for token_id in row["ids"]}
        return (
            row["count"],
            bar(row["count"] / self._most, 6, row["category"]),
            finding_label(row) if any(map(self.audit.finding, row["ids"])) else _NO_LONGER_FOUND,
            VERDICT_MARKS[verdicts.pop() if len(verdicts) == 1 else None],
            line(row["family"] or MASK, "  ", dim(row["gloss"] or row["reasons"][0])),
        )

    def detail(self, index: int, columns: int, progress: Progress) -> Iterator[Line]:
        row = self._row(index)
        label = Span(f"{row['level']} {row['category']}", row["category"])
        meaning = dim(f": {MEANINGS[row['category']]}")
        yield line(bold(row["family"] or MASK), "  ", label, meaning)
        for reason in row["reasons"]:
            yield from prose(reason, columns)
        marks = [self.audit.mark(token_id).verdict for token_id in row["ids"]]
        if confirmed := marks.count("confirmed"):
            yield line(Span(f"{confirmed} of {row['count']} confirmed", "good"))
        members = map(self.vocabulary.__getitem__, row["ids"][:200])
        yield from detail.linked("members", members, row["count"], columns)

    def result(self) -> Result[Any]:
        return suspicious.run(
            self.vocabulary,
            self.audit,
            self._chosen,
            self.place.level,
            by_family=True,
            sort=self._sort,
        )

    def _row(self, index: int) -> FamilyRow:
        return family_row(self._members(index), self._mask)

    def _members(self, index: int) -> list[Finding]:
        """Return a family as it was listed, with the verdicts and corrections made since."""
        listed = self._families[index]
        return [replace(self.audit.finding(f.id) or f, family=f.family) for f in listed]

    def opens(self, index: int) -> Place:
        query = family_query(self._members(index)[0], mask=self._mask)
        return replace(self.place, query=query, by_family=False, selected=None, cursor=0)


def listing(session: Session, place: Place, progress: Progress) -> Listing:
    return (FamilyListing if place.by_family else FindingListing)(session, place, progress)
