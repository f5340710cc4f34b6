"""All that the page says of one vocabulary."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from inspector.analysis.audit import defects
from inspector.analysis.audit.suspicious import FamilyRow, family_row, group, select
from inspector.analysis.compare import distributions
from inspector.analysis.compare.info import InfoRow, info
from inspector.analysis.compare.scripts import ScriptRow, scripts
from inspector.analysis.look.fragments import FragmentRow, fragments
from inspector.analysis.look.longest import rank_each_script
from inspector.analysis.text.cost import CostRow, cost
from inspector.contamination.audit import Audit
from inspector.contamination.findings import Finding
from inspector.core.display import MASK
from inspector.core.errors import InspectorError
from inspector.core.progress import Progress
from inspector.core.utf8 import Shape
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import clipped
from inspector.languages.identify import gloss
from inspector.output.report.charts import Chart, stacked

MOST_FAMILIES = 1500

_LONGEST = 16
_STRETCHES = 20
_EXAMPLES = 8
_WIDEST = 60


class Veiled(NamedTuple):
    """A text, and what the reader sees in its place on asking for explicit tokens."""

    shown: str
    hidden: str | None = None


class Family(NamedTuple):
    row: FamilyRow
    stem: Veiled
    reasons: list[Veiled]
    confirmed: int


class Cause(NamedTuple):
    type: str
    cause: str
    size: int
    examples: list[int]


@dataclass(frozen=True)
class ReportData:
    audit: Audit
    mask: bool
    progress: Progress

    @property
    def vocabulary(self) -> Vocabulary:
        return self.audit.vocabulary

    @cached_property
    def view(self) -> Vocabulary:
        return self.audit.masked()

    def veil(self, shown: str, hidden: str) -> Veiled:
        """The one place where an explicit text gets into the page, or with the mask does not."""
        return Veiled(shown, None if self.mask or shown == hidden else hidden)

    def token(self, token_id: int) -> Veiled:
        shown, hidden = self.view[token_id].display, self.vocabulary[token_id].display
        return self.veil(clipped(shown, _WIDEST), clipped(hidden, _WIDEST))

    def meaning(self, token_id: int) -> Veiled:
        words = " · ".join(sense for _, sense in gloss((self.vocabulary[token_id].text or "")[:24]))
        return self.veil("" if self.view[token_id].masked else words, words)

    @cached_property
    def info(self) -> InfoRow:
        return info(self.vocabulary)

    @property
    def figures(self) -> dict[str, int]:
        return {
            "Tokens": self.info["ordinary"],
            "Scripts": len(self.scripts),
            "Likely findings": len(self.likely),
            "Possible ones": len(self.possible),
            "Fragments": self.info["fragments"],
            "Defects": len(self.checkup.defects),
        }

    @cached_property
    def likely(self) -> list[Finding]:
        return select(self.audit, "likely")

    @cached_property
    def possible(self) -> list[Finding]:
        return [finding for finding in self.audit.findings() if finding.level == "possible"]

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
    def groups(self) -> list[list[Finding]]:
        return group(self.likely) + group(self.possible)

    @cached_property
    def families(self) -> list[Family]:
        families = []
        for members in self.groups[:MOST_FAMILIES]:
            row, plain = family_row(members, mask=True), family_row(members, mask=False)
            pairs = zip_longest(row["reasons"], plain["reasons"], fillvalue="")
            reasons = [self.veil(*pair) for pair in pairs]
            confirmed = sum(self.audit.mark(i).verdict == "confirmed" for i in row["ids"])
            stem = self.veil(row["family"] or MASK, plain["family"])
            families.append(Family(row, stem, reasons, confirmed))
        return families

    @cached_property
    def rank_chart(self) -> Chart:
        stacks = distributions.along_ranks(self.vocabulary, self.likely, _STRETCHES)
        size = len(self.vocabulary.learning_order) / _STRETCHES
        starts = (n * size for n in range(_STRETCHES))
        names = [
            f"{start / 1000:.0f}k" if start and size > 999 else f"{start:.0f}" for start in starts
        ]
        order = {"BPE": "Merge rank", "Unigram": "Place by score"}.get(self.vocabulary.model, "Id")
        titles = (f"{order}, in stretches of {size:,.0f} tokens", "Likely findings")
        return stacked([{str(c): n for c, n in s.items()} for s in stacks], names, 4, titles)

    @cached_property
    def length_chart(self) -> Chart:
        sizes = distributions.lengths(self.vocabulary, _LONGEST)
        names = [*map(str, range(_LONGEST)), f"{_LONGEST}+"]
        return stacked([{"": size} for size in sizes], names, 2, ("Whole characters", "Tokens"))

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
        return defects.check(self.vocabulary, (), self.progress)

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
            rows = cost(self.vocabulary, baseline=False)
        except InspectorError:
            return {}
        return {row["language"] or "": row for row in rows}
