"""Lists of groups of tokens: scripts, and families of findings. Enter lists a group's tokens."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import sqrt
from typing import Any

from inspector.analysis.compare.scripts import ScriptRow, scripts
from inspector.analysis.find.finding_rows import FamilyRow, family_row
from inspector.analysis.find.suspicious import group, select
from inspector.analysis.look.longest import rank
from inspector.analysis.query.grammar import family_query
from inspector.contamination.findings import MEANINGS, Finding
from inspector.core.by_script import by_script
from inspector.core.display import MASK
from inspector.core.progress import Progress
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

    row_type = ScriptRow
    noun = ("script", "scripts")
    sorts = False

    def gather(self, session: Session, progress: Progress) -> None:
        if (key := ("scripts", session.mask)) not in session.kept:
            session.kept[key] = scripts(self.vocabulary)
        rows: list[ScriptRow] = session.kept[key]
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

    def row(self, index: int) -> Mapping[str, Any]:
        return self._rows[index]

    def opens(self, index: int) -> Place:
        return Place("tokens", f"script:{self._rows[index]['script']}", "length")


class FamilyListing(Listing):
    row_type = FamilyRow
    noun = ("family", "families")
    sorts = False

    def gather(self, session: Session, progress: Progress) -> None:
        self._mask = session.mask
        findings = {self.vocabulary.index_of(f.id): f for f in select(self.audit, self.place.level)}
        self._families = group(findings[at] for at in self.matching(list(findings), progress))
        self._most = max(map(len, self._families), default=1)
        if self.place.surest_first:  # and of about equally sure ones, the largest
            self._families.sort(key=lambda members: -round(max(f.score for f in members), 1))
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
        row = self.row(index)
        verdicts = {self.audit.mark(token_id).verdict for token_id in row["ids"]}
        return (
            row["count"],
            bar(row["count"] / self._most, 6, row["category"]),
            finding_label(row) if any(map(self.audit.finding, row["ids"])) else NO_LONGER_FOUND,
            VERDICT_MARKS[verdicts.pop() if len(verdicts) == 1 else None],
            line(row["family"] or MASK, "  ", dim(row["gloss"] or row["reasons"][0])),
        )

    def detail(self, index: int, columns: int, progress: Progress) -> Iterator[Line]:
        row = self.row(index)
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

    def row(self, index: int) -> Mapping[str, Any]:
        return family_row(self._members(index), self._mask)

    def _members(self, index: int) -> list[Finding]:
        """Return a family as it was listed, with the verdicts and corrections made since."""
        listed = self._families[index]
        return [replace(self.audit.finding(f.id) or f, family=f.family) for f in listed]

    def opens(self, index: int) -> Place:
        query = family_query(self._members(index)[0], mask=self._mask)
        return replace(self.place, query=query, by_family=False, selected=None, cursor=0)
