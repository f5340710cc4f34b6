"""Lists of groups of tokens: scripts, and families of findings. Enter lists a group's tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import sqrt
from typing import Any

from inspector.analysis.compare.scripts import ScriptRow
from inspector.analysis.find import suspicious
from inspector.analysis.find.finding_rows import FamilyRow, family_row
from inspector.analysis.find.suspicious import Sort, group, select
from inspector.analysis.look.longest import rank
from inspector.analysis.query.grammar import family_query
from inspector.analysis.result import Result
from inspector.contamination.findings import MEANINGS, Finding
from inspector.core.display import MASK
from inspector.core.progress import Progress
from inspector.core.vocabulary import by_script
from inspector.core.wording import count, percent
from inspector.output.lines import Cell, Line, Span, bar, bold, dim, line, prose
from inspector.output.table import finding_label
from inspector.output.views import detail
from inspector.output.views.tokens import seam
from inspector.tui.listings.base import ListColumn, Listing
from inspector.tui.listings.tokens import NO_LONGER_FOUND, VERDICT_MARKS
from inspector.tui.session import Place, Session

_BAR = 18
_LONGEST = 20


class ScriptListing(Listing):
    """The scripts. A filter keeps those that have a matching token."""

    noun = ("script", "scripts")
    sorts = False
    holds_tokens = False

    def gather(self, session: Session, progress: Progress) -> None:
        self._everything = session.overview("scripts", progress)
        rows: Sequence[ScriptRow] = self._everything.rows
        members, matches = by_script(self.vocabulary), set(self.matching(None, progress))
        self._rows = [row for row in rows if not matches.isdisjoint(members[row["script"]].indexes)]
        self._most = rows[0]["tokens"] if rows else 1
        self.keys, self.total = [row["script"] for row in self._rows], len(rows)
        self.columns = (
            ListColumn("script", max((len(row["script"]) for row in rows), default=0) or 6),
            ListColumn("tokens", -9),
            ListColumn("√ scale", _BAR),
            ListColumn("share", -6),
            ListColumn("longest", 0),
        )

    def cells(self, index: int) -> Sequence[Cell]:
        row = self._rows[index]
        size = bar(sqrt(row["tokens"] / self._most), _BAR)
        share = dim(percent(row["share"]))
        return row["script"], f"{row['tokens']:,}", size, share, row["longest"] or MASK

    def detail(self, index: int, columns: int, progress: Progress) -> Iterator[Line]:
        row, vocabulary = self._rows[index], self.vocabulary
        facts = (
            count(row["tokens"], "token"),
            count(row["fragments"], "fragment"),
            f"mean length {row['mean_length']:.1f}",
            "" if row["first_rank"] is None else f"first merge at rank {row['first_rank']}",
        )
        yield line(bold(row["script"]))
        yield from prose(" · ".join(filter(None, facts)), columns, "dim")
        written = by_script(vocabulary)[row["script"]]
        ranking = rank(vocabulary, [row["script"]], include_all=True, written=written)
        for top in ranking.top(vocabulary, _LONGEST):
            token = vocabulary[top["id"]]
            number = Span(str(token.id), "", token.id)
            padding = " " * (8 - len(number.text))
            halves = [span._replace(link=None) for span in seam(token)]
            yield line(dim(f"{top['length']:3}"), padding, number, "  ", halves)

    def result(self) -> Result[Any]:
        return replace(self._everything, rows=self._rows)

    def opens(self, index: int) -> Place:
        return Place("tokens", f"script:{self._rows[index]['script']}", "length")


class FamilyListing(Listing):
    noun = ("family", "families")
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
            finding_label(row) if any(map(self.audit.finding, row["ids"])) else NO_LONGER_FOUND,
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
