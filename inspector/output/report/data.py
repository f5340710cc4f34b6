"""All that the page says of one vocabulary."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from inspector.analysis import registry
from inspector.analysis.compare.compare import CompareRow, language_shares, score
from inspector.analysis.compare.info import InfoRow, info
from inspector.analysis.compare.scripts import ScriptRow, scripts
from inspector.analysis.find import defects
from inspector.analysis.find.suspicious import select
from inspector.analysis.look.fragments import FragmentRow, fragments
from inspector.analysis.look.longest import rank_each_script
from inspector.analysis.origin.ancestry.analysis import AncestryRow, Blocks, run_blocks
from inspector.analysis.origin.ancestry.analysis import run as run_ancestry
from inspector.analysis.result import Result
from inspector.analysis.text.cost import CostRow, cost
from inspector.contamination.findings import Finding
from inspector.core.errors import InspectorError
from inspector.core.progress import Progress
from inspector.core.utf8 import Shape
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import clipped
from inspector.languages.identify import gloss
from inspector.languages.names import language_name
from inspector.output.mask import Mask
from inspector.review.audit import Audit

_EXAMPLES = 8
_WIDEST = 60


class Veiled(NamedTuple):
    """A text, and what replaces it when the reader asks to see explicit tokens."""

    shown: str
    hidden: str | None = None


class Cause(NamedTuple):
    type: str
    cause: str
    size: int
    examples: list[int]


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

    @property
    def vocabulary(self) -> Vocabulary:
        return self.audit.vocabulary

    @cached_property
    def view(self) -> Vocabulary:
        """What the analyses get: it has the short name, and explicit tokens are masked."""
        return self.audit.masked().named(self.name)

    def veil(self, shown: str, hidden: str) -> Veiled:
        """The one place where an explicit text gets into the page, or with the mask does not."""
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

    @cached_property
    def info(self) -> InfoRow:
        return info(self.vocabulary)

    @cached_property
    def score(self) -> CompareRow:
        return score(self.audit, len(self.checkup.defects), self.only)

    @cached_property
    def languages(self) -> list[tuple[str, int, float]]:
        """Each language's name, contaminated tokens and their share of its tokens, most first."""
        shares = language_shares(self.audit, self.only).items()
        return [(language_name(code), found, found / size) for code, (found, size) in shares]

    @cached_property
    def ancestry(self) -> Result[AncestryRow]:
        return run_ancestry(self.view)

    @cached_property
    def blocks(self) -> Blocks:
        blocks = run_blocks(self.view)
        return replace(blocks, map=replace(blocks.map, findings=[f.id for f in self.likely]))

    @cached_property
    def mixture(self) -> Result[Any] | str:
        return self.result("mixture")

    def result(self, name: str) -> Result[Any] | str:
        """The masked result of an analysis of the registry, or the reason why it has none."""
        (analysis,) = (known for known in registry.overviews() if known.name == name)
        try:
            return Mask([self.audit]).apply(analysis.overview(self.view, self.audit, self.progress))
        except InspectorError as error:
            return str(error)

    @cached_property
    def likely(self) -> list[Finding]:
        return select(self.audit, "likely", languages=self.only)

    @cached_property
    def possible(self) -> list[Finding]:
        found = select(self.audit, "possible", languages=self.only)
        return [finding for finding in found if finding.level == "possible"]

    @cached_property
    def scripts(self) -> dict[str, ScriptRow]:
        return {row["script"]: row for row in scripts(self.view)}

    @cached_property
    def longest(self) -> dict[str | None, list[tuple[int, int]]]:
        """For each script, the lengths and ids of its three longest tokens."""
        ids = self.vocabulary.ids
        return {
            ranking.script: [(ranking.lengths[index], ids[index]) for index in ranking.indexes[:3]]
            for ranking in rank_each_script(self.vocabulary, "chars", include_all=False)
            if ranking.indexes
        }

    @cached_property
    def fragments(self) -> list[FragmentRow]:
        return fragments(self.view)

    @property
    def shapes(self) -> list[tuple[Shape | None, int]]:
        return Counter(row["shape"] for row in self.fragments).most_common()

    @property
    def busiest_fragments(self) -> list[FragmentRow]:
        builders = (row for row in self.fragments if row["builds"] and row["bytes"] > 1)
        return sorted(builders, key=lambda row: -row["builds"])[:_EXAMPLES]

    @cached_property
    def checkup(self) -> defects.Checkup:
        return defects.check(self.view, (), self.progress)

    @cached_property
    def causes(self) -> list[Cause]:
        ids: dict[tuple[str, str], list[int | None]] = {}
        for kind, flaw in self.checkup.defects:
            ids.setdefault((kind, flaw.cause), []).append(flaw.id)
        return [
            Cause(*key, len(found), [i for i in found[:_EXAMPLES] if i is not None])
            for key, found in ids.items()
        ]

    @cached_property
    def costs(self) -> dict[str, CostRow]:
        """By language. Empty for a vocabulary that can't encode text."""
        try:
            rows = cost(self.view, baseline=False)
        except InspectorError:
            return {}
        return {row["language"] or "": row for row in rows}
