"""The Fragments view: the tokens that are not whole characters, and what they build."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from inspector.analysis.look import fragments
from inspector.analysis.look.fragments import fragment_row
from inspector.analysis.result import Result, token_rows
from inspector.core.lineage import built_from_fragments
from inspector.core.progress import Progress
from inspector.output.lines import Cell, dim, joined, line
from inspector.output.views.tokens import named
from inspector.tui.listings.base import ListColumn
from inspector.tui.listings.tokens import TokenListing
from inspector.tui.session import Session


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


listing = FragmentListing
