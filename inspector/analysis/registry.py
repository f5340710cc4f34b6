"""The list of analyses. A line here puts one in `--help`, the app's palette and the report.

The command `defects` is in `cli/commands/defects.py`. Nothing is imported until it is needed.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from inspector.analysis.result import Result
    from inspector.core.progress import Progress
    from inspector.core.vocabulary import Vocabulary
    from inspector.review.audit import Audit

GROUPS = {
    "look": "Look at a vocabulary",
    "compare": "Compare and choose",
    "find": "Find what should not be there",
    "origin": "Trace where it came from",
    "fix": "Fix and build",
    "text": "Explain a text",
}


class Analysis(NamedTuple):
    name: str
    group: str
    """Its heading in `--help`: a key of `GROUPS`."""
    path: str | None
    """Its module, below `inspector.analysis`. The app and the report have none."""
    purpose: str
    """One sentence for `--help` and the palette."""
    overview_title: str = ""
    """The heading of its overview in the app and the report, if its module has `overview`."""
    in_report: bool = True
    """Whether the report runs that overview unasked."""

    @property
    def module(self) -> str:
        return f"inspector.analysis.{self.path}"

    def overview(
        self, vocabulary: "Vocabulary", audit: "Audit", progress: "Progress"
    ) -> "Result[Any]":
        """Run the analysis with its usual settings, by the `overview` function of its module."""
        result: Result[Any] = import_module(self.module).overview(vocabulary, audit, progress)
        return result


ANALYSES = (
    Analysis("browse", "look", None, "Browse, search and review a vocabulary in the terminal."),
    Analysis(
        "longest",
        "look",
        "look.longest",
        "Rank the longest tokens, of one script or of all.",
        "Longest",
    ),
    Analysis("search", "look", "look.search", "List the tokens that match a query, in id order."),
    Analysis(
        "show", "look", "look.show", "Show one token in full: meaning, finding and merge tree."
    ),
    Analysis(
        "fragments",
        "look",
        "look.fragments",
        "Explain the tokens that are pieces of characters.",
        "Fragments",
    ),
    Analysis(
        "decode",
        "look",
        "look.decode",
        "Join ids into characters, and show which tokens made each.",
    ),
    Analysis(
        "compare",
        "compare",
        "compare.compare",
        "Rank vocabularies by their spam, and by cost in a language.",
        "Scoreboard",
    ),
    Analysis(
        "info", "compare", "compare.info", "Give a vocabulary's format, counts and digest.", "Facts"
    ),
    Analysis(
        "scripts",
        "compare",
        "compare.scripts",
        "Count the tokens of each script, side by side.",
        "Scripts",
    ),
    Analysis("diff", "compare", "compare.diff", "Compare two vocabularies, token by token."),
    Analysis("vocabs", "compare", "compare.vocabs", "List the known names, and which are cached."),
    Analysis(
        "check",
        "find",
        "find.check.analysis",
        "Check a model's folder for faults that break it.",
        "Check",
    ),
    Analysis(
        "suspicious",
        "find",
        "find.suspicious",
        "Find tokens that betray spam in the training text.",
        "Findings",
    ),
    Analysis(
        "judge",
        "find",
        "find.judge.analysis",
        "Have a served model read the least explained tokens.",
    ),
    Analysis(
        "review",
        "find",
        "find.review",
        "Confirm or dismiss tokens, or list your verdicts.",
        "Verdicts",
    ),
    Analysis(
        "defects", "find", "find.defects", "Find the entries that a vocabulary wastes.", "Defects"
    ),
    Analysis(
        "undertrained",
        "find",
        "find.undertrained",
        "Find tokens that the model barely saw, by its embeddings.",
        "Under-trained",
        in_report=False,  # it downloads weights, so the report has it only with --weights
    ),
    Analysis(
        "probe", "find", "find.probe.analysis", "Ask a served model if it stumbles on tokens."
    ),
    Analysis("report", "find", None, "Write an audit as one self-contained HTML page."),
    Analysis(
        "ancestry",
        "origin",
        "origin.ancestry.analysis",
        "Name the vocabularies that this one extends.",
        "Ancestry",
    ),
    Analysis(
        "mixture",
        "origin",
        "origin.mixture.analysis",
        "Estimate the training text's languages, spam and age.",
        "Mixture",
    ),
    Analysis(
        "scan", "origin", "origin.scan.analysis", "Trace tokens to the documents of a corpus."
    ),
    Analysis("ban", "fix", "fix.ban", "Write a ban list for an inference engine."),
    Analysis(
        "prune", "fix", "fix.prune", "Write a tokenizer that can't produce the chosen tokens."
    ),
    Analysis("extend", "fix", "fix.extend", "Learn new tokens from your text, and move no id."),
    Analysis(
        "convert", "fix", "fix.convert", "Convert a vocabulary to .tiktoken or tokenizer.json."
    ),
    Analysis("train", "fix", "fix.train", "Learn BPE merges from files, and show each one."),
    Analysis("tokenize", "text", "text.tokenize", "Split a text into tokens, and show why."),
    Analysis("why", "text", "text.why", "Say why a word is not one token in a text."),
    Analysis("words", "text", "text.words", "Compare how well tokens follow the words of a text."),
    Analysis("labels", "text", "text.labels", "Check that the names of classes tokenize evenly."),
    Analysis(
        "cost", "text", "text.cost", "Compare what texts and languages cost in tokens.", "Cost"
    ),
)


def find(name: str) -> Analysis | None:
    return next((analysis for analysis in ANALYSES if analysis.name == name), None)


def overviews() -> list[Analysis]:
    """The analyses that need nothing but a vocabulary."""
    return [analysis for analysis in ANALYSES if analysis.overview_title]
