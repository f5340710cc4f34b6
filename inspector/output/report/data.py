"""All that the page says of one vocabulary."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from inspector.analysis import registry
from inspector.analysis.compare import compare
from inspector.analysis.compare.by_language import Standing
from inspector.analysis.find import suspicious
from inspector.analysis.origin.ancestry.analysis import Blocks, run_blocks
from inspector.analysis.origin.mixture import share
from inspector.analysis.result import Result, Row
from inspector.contamination.findings import Finding
from inspector.core.errors import InspectorError
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import clipped, listed
from inspector.languages.identify import gloss
from inspector.languages.names import language_name
from inspector.output.mask import masked
from inspector.output.report.cached import earliest_year, language_costs
from inspector.review.audit import Audit
from inspector.sources.catalogue import models_using

_WIDEST = 60


class Veiled(NamedTuple):
    """A text, and what replaces it when the reader asks to see explicit tokens."""

    shown: str
    hidden: str | None = None


@dataclass(frozen=True)
class ReportData:
    audit: Audit
    name: str
    """Its known name or its file's, and never a local path."""
    anchor: str
    """What stands for it in the ids of its sections."""
    only: Sequence[str]
    """The languages whose findings count, or none for all."""
    mask: bool
    progress: Progress
    given: Mapping[str, Callable[[Vocabulary], Result[Any]]]
    """By an analysis's name, how to get its result where the user gave it weights or a server."""
    _results: dict[str, Result[Any] | str] = field(default_factory=dict)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.audit.vocabulary

    @property
    def used_by(self) -> str:
        """The models that are known to use it, as in "GPT-2 and GPT-3", or else ""."""
        return listed(models_using(self.vocabulary.source.known_as))

    @cached_property
    def view(self) -> Vocabulary:
        """What the analyses get: it has the short name, and explicit tokens are masked."""
        return self.audit.masked().named(self.name)

    def veil(self, shown: str, hidden: str) -> Veiled:
        """The one place where an explicit text gets into the page, or with the mask does not."""
        shown = self.view.hide(shown)
        return Veiled(shown, None if self.mask or shown == hidden else hidden)

    def token(self, token_id: int) -> Veiled:
        shown, hidden = self.view[token_id].display, self.vocabulary[token_id].display
        return self.veil(clipped(shown, _WIDEST), clipped(hidden, _WIDEST))

    def meaning(self, token_id: int) -> Veiled:
        """A finding's own gloss, or else the dictionary's for each word."""
        if finding := self.audit.finding(token_id):
            return self.veil(finding.gloss(mask=True), finding.gloss())
        words = " · ".join(sense for _, sense in gloss((self.vocabulary[token_id].text or "")[:24]))
        return self.veil("" if self.view[token_id].masked else words, words)

    @property
    def warnings(self) -> list[str]:
        """What was doubtful in its file, without the file's path."""
        warnings = self.vocabulary.source.warnings
        return [self.view.hide(text.replace(self.vocabulary.name, self.name)) for text in warnings]

    def has(self, analysis: registry.Analysis) -> bool:
        return bool(analysis.overview_title and analysis.in_report) or analysis.name in self.given

    def result(self, name: str) -> Any:
        """The masked `Result` of an analysis of the registry, or a sentence on why it has none."""
        if name not in self._results:
            try:
                self._results[name] = masked(self._run(name))
            except InspectorError as error:
                self._results[name] = self.view.hide(str(error))
        return self._results[name]

    def _run(self, name: str) -> Result[Any]:
        view, audit, only = self.view, self.audit, self.only
        if name in self.given:
            return self.given[name](view)
        if name == "compare" and only:
            return compare.run([view], [audit], only, self.progress)
        if name == "cost":
            return language_costs(view, self.progress)
        if name == "share":
            return share.overview(view, audit, self.progress, only)
        if name == "suspicious":  # the reader's filter can show the possible findings too
            chosen = suspicious.select(audit, "possible", languages=only)
            return suspicious.run(view, audit, chosen, "possible", languages=only)
        (analysis,) = (known for known in registry.ANALYSES if known.name == name)
        return analysis.overview(view, audit, self.progress)

    @cached_property
    def score(self) -> compare.CompareRow:
        row: compare.CompareRow = self.result("compare").rows[0]
        return row

    @property
    def standings(self) -> dict[str, Standing]:
        """How it does in each of the chosen languages."""
        by_language: dict[str, Standing] = self.result("compare").standings[0]
        return by_language

    @property
    def spam_shares(self) -> share.Shares | None:
        """How much of its training text was spam, or None if it has none."""
        shares = self.result("share") if self.score["contaminated"] else None
        return None if isinstance(shares, str) else shares

    @cached_property
    def era(self) -> str:
        return self.view.hide(earliest_year(self.view))

    @cached_property
    def languages(self) -> list[tuple[str, int, float]]:
        """Each language's name, contaminated tokens and their share of its tokens, most first."""
        shares = self.result("compare").languages[0].items()
        return [(language_name(code), found, found / size) for code, (found, size) in shares]

    @property
    def undertrained(self) -> Sequence[int] | None:
        """The ids that the model barely saw, or None without weights."""
        if "undertrained" in self.given:
            return list(self.result("undertrained").scores.standing_out)
        checked = self.result("check")
        return None if isinstance(checked, str) else checked.undertrained

    @property
    def faults(self) -> list[Row]:
        """The errors and warnings of `check`, less the two that the first screen already counts."""
        checked = self.result("check")
        rows = () if isinstance(checked, str) else checked.rows
        counted = ("contamination", "undertrained")
        return [row for row in rows if row["severity"] != "note" and row["check"] not in counted]

    @property
    def errors(self) -> int:
        return sum(row["severity"] == "error" for row in self.faults)

    @cached_property
    def blocks(self) -> Blocks:
        blocks = run_blocks(self.view)
        return replace(blocks, map=replace(blocks.map, findings=[f.id for f in self.likely]))

    @property
    def findings(self) -> Sequence[Finding]:
        found: Sequence[Finding] = self.result("suspicious").findings
        return found

    @cached_property
    def likely(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.level == "likely"]

    def rows_by(self, name: str, key: str) -> dict[str, Row]:
        """The rows of an analysis by one of their fields. Empty if it has no result."""
        result = self.result(name)
        return {} if isinstance(result, str) else {row[key]: row for row in result.rows}
