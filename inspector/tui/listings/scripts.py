"""The Scripts view. Enter lists a script's tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import sqrt
from typing import Any

from inspector.analysis.compare.scripts import ScriptRow
from inspector.analysis.look.longest import rank
from inspector.analysis.result import Result
from inspector.core.display import MASK
from inspector.core.progress import Progress
from inspector.core.vocabulary import by_script
from inspector.core.wording import count, percent
from inspector.output.lines import Cell, Line, Span, bar, bold, dim, line, prose
from inspector.output.views.tokens import with_joint
from inspector.tui.listings.base import ListColumn, Listing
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
            halves = [span._replace(link=None) for span in with_joint(token)]
            yield line(dim(f"{top['length']:3}"), padding, number, "  ", halves)

    def result(self) -> Result[Any]:
        return replace(self._everything, rows=self._rows)

    def opens(self, index: int) -> Place:
        return Place("tokens", f"script:{self._rows[index]['script']}", "length")


listing = ScriptListing
