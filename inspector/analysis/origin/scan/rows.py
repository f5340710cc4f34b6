"""The totals of a scan as rows: by token, by document or by site."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

from inspector.analysis.result import (
    Column,
    Result,
    Verbatim,
    guess_warnings,
    lazy_rows,
    token_rows,
)
from inspector.core.display import MASK
from inspector.core.vocabulary import Token, TokenRow, Vocabulary
from inspector.core.wording import count
from inspector.corpus.page_rule import EvidenceRule
from inspector.corpus.snippets import Context, snippet
from inspector.corpus.tally import Flagged
from inspector.corpus.totals import DocumentPlace, Totals
from inspector.encoding.dropped import describe

_DAMAGE_SHOWN = 5


class ScanRow(TokenRow):
    count: int
    documents: int
    examples: list[str]
    places: list[str]
    """Where each example is, as `file:number`."""


class DocumentRow(TypedDict):
    file: Verbatim[str]
    number: int
    url: str | None
    hits: int
    ids: list[int]
    snippet: str
    terms: list[str]
    """The lexicon's terms that it holds. The rule `tokens` looks for none."""


class SiteRow(TypedDict):
    site: str | None
    documents: int
    flagged: int


_TOKEN_COLUMNS = (
    Column("count", "count"),
    Column("documents", "count"),
    Column("id", "number"),
    Column("id", "token", "token"),
)
_DOCUMENT_COLUMNS = (
    Column("hits", "count"),
    Column("file"),
    Column("number", "number"),
    Column("snippet"),
)
_SITE_COLUMNS = (Column("flagged", "count"), Column("documents", "count"), Column("site"))


@dataclass(frozen=True)
class Scan:
    vocabulary: Vocabulary
    totals: Totals
    chosen: Sequence[int]
    query: str | None
    min_hits: int
    evidence: EvidenceRule | None
    notices: Sequence[str]
    """How the corpus was read."""

    def tokens(self) -> Result[Any]:
        seen = self._commonest_first(self.totals.counts.nonzero()[0].tolist())
        summary = (
            f"{len(seen):,} of {count(len(self.chosen), 'chosen token')} found. {self._flagged}"
        )
        rows = token_rows(self.vocabulary, seen, self._token_row)
        return self._result(ScanRow, rows, _TOKEN_COLUMNS, summary, "tokens", view="scan")

    def counts(self, *, only_unseen: bool) -> Result[Any]:
        counts, documents = self.totals.counts, count(self.totals.documents, "document")
        unseen = [index for index in self.chosen if not counts[index]]
        listed = unseen if only_unseen else self._commonest_first(self.chosen)
        summary = (
            f"{count(int(counts.sum()), 'token')} in {documents}. "
            f"Never seen: {len(unseen):,} of {count(len(self.chosen), 'token')}."
        )
        rows = token_rows(self.vocabulary, listed, self._token_row)
        columns = _TOKEN_COLUMNS[2:] if only_unseen else _TOKEN_COLUMNS
        return self._result(ScanRow, rows, columns, summary, "tokens", flags=False)

    def documents(self) -> Result[Any]:
        rows = lazy_rows(self.totals.flagged, self._document_row)
        return self._result(
            DocumentRow, rows, _DOCUMENT_COLUMNS, self._flagged, "documents", view="scan"
        )

    def sites(self) -> Result[Any]:
        documents, flagged = self.totals.site_documents, self.totals.site_flagged
        names = sorted(documents, key=lambda site: (-flagged[site], -documents[site], site))
        rows = [SiteRow(site=s or None, documents=documents[s], flagged=flagged[s]) for s in names]
        notes = []
        if documents[""]:
            notes.append(
                f"The row with no site is of {count(documents[''], 'document')} with no URL."
            )
        return self._result(SiteRow, rows, _SITE_COLUMNS, self._flagged, "sites", notes=notes)

    @property
    def _flagged(self) -> str:
        totals = self.totals
        return f"{totals.flagged_documents:,} of {count(totals.documents, 'document')} flagged."

    def _commonest_first(self, indexes: Sequence[int]) -> list[int]:
        return sorted(indexes, key=(-self.totals.counts).tolist().__getitem__)

    def _token_row(self, token: Token) -> ScanRow:
        index = self.vocabulary.index_of(token.id)
        examples = self.totals.examples.get(index, [])
        return {
            **token.row(),
            "count": int(self.totals.counts[index]),
            "documents": int(self.totals.document_counts[index]),
            "examples": [self._snippet(context, [token.id]) for _, context in examples],
            "places": [f"{place.file.name}:{place.number}" for place, _ in examples],
        }

    def _document_row(self, found: tuple[DocumentPlace, Flagged]) -> DocumentRow:
        place, flagged = found
        ids = [self.vocabulary.ids[index] for index in flagged.hits]
        terms = self.evidence.shown(flagged.terms, self.vocabulary) if self.evidence else []
        return {
            "file": place.file.name,
            "number": place.number,
            "url": flagged.url,
            "hits": len(ids),
            "ids": ids,
            "snippet": MASK if MASK in terms else self._snippet(flagged.context, ids),
            "terms": terms,
        }

    def _snippet(self, context: Context, ids: list[int]) -> str:
        """Return the snippet, or hide all of it if it has a masked token.

        The text around an explicit token is explicit too, in words that the lexicon may not know.
        """
        view = self.vocabulary
        return snippet(context, view.hide) if view.masked.isdisjoint(ids) else MASK

    def _result(
        self,
        row_type: type,
        rows: Sequence[Any],
        columns: Sequence[Column],
        summary: str,
        noun: str,
        *,
        view: str | None = None,
        notes: Sequence[str] = (),
        flags: bool = True,
    ) -> Result[Any]:
        totals, notes = self.totals, [*notes, *self.totals.encoder_notes]
        if not self.chosen:
            notes.append(f"No token of {self.vocabulary.name} matches {self.query}.")
        elif flags and not self.evidence and len(self.chosen) < self.min_hits:
            notes.append(
                f"No document can be flagged: the query has {count(len(self.chosen), 'token')}, "
                f"and --min-hits is {self.min_hits}. Give --min-hits 1."
            )
        if totals.reused_shards:
            notes.append(
                f"Resumed: {totals.reused_shards:,} of {count(totals.shards, 'shard')} done before."
            )
        return Result(
            vocabularies=[self.vocabulary],
            row_type=row_type,
            rows=rows,
            rows_are="tokens" if row_type is ScanRow else None,
            columns=columns,
            view=view,
            summary=f"{self.vocabulary.name} · {summary}",
            notes=notes,
            legend=self._rule() if flags else [],
            warnings=self._warnings(),
            about={
                "documents": totals.documents,
                "flagged": totals.flagged_documents if flags else None,
                "damaged": len(totals.damage),
                "dropped_characters": totals.dropped.total(),
            },
            noun=noun,
        )

    def _rule(self) -> list[str]:
        if self.evidence:
            return [
                "A document is flagged for the lexicon's gambling and adult terms, or if it is "
                "dense in contaminated or confirmed tokens. --rule tokens counts any findings."
            ]
        rule = f"A document is flagged if it holds {self.min_hits} or more distinct tokens of"
        return [f"{rule} the query {self.query}."] if self.chosen else []

    def _warnings(self) -> list[str]:
        totals, warnings = self.totals, [*guess_warnings([self.vocabulary]), *self.notices]
        if not totals.documents:
            warnings.append("The corpus holds no document.")
        if totals.dropped:
            causes = " ".join(describe(totals.dropped))
            warnings.append(f"{self.vocabulary.name}: {causes} The dropped text is in no count.")
        if totals.damage:
            shown = totals.damage[:_DAMAGE_SHOWN]
            warnings += [f"Skipped: {damage.describe(*place)}." for place, damage in shown]
            files = sum(damage.ends_file for _, damage in totals.damage)
            records = len(totals.damage) - files
            parts = [count(records, "damaged record")] if records else []
            if files:
                parts.append(f"the rest of {count(files, 'damaged file')}")
            warnings.append(f"Skipped {', and '.join(parts)}.")
        return warnings
