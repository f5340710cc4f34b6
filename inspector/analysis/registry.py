"""The list of analyses. A line here puts one in `--help`, the app's palette and the report.

For the name `defects` in the group `audit`, the analysis is in `analysis/audit/defects.py` and the
command in `cli/commands/defects.py`. Neither is imported until it is needed.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from inspector.analysis.result import Result
    from inspector.contamination.audit import Audit
    from inspector.core.progress import Progress
    from inspector.core.vocabulary import Vocabulary

GROUPS = {
    "look": "Look at a vocabulary",
    "compare": "Compare and choose",
    "audit": "Find what should not be there",
    "origin": "Trace where it came from",
    "fix": "Fix and build",
    "text": "Explain a text",
}


class Analysis(NamedTuple):
    group: str
    name: str
    purpose: str
    """One sentence for `--help` and the palette."""
    title: str | None = None
    """Its heading in the app and the report. One that needs more than a vocabulary has none."""
    in_report: bool = True

    @property
    def module(self) -> str:
        return f"inspector.analysis.{self.group}.{self.name}"

    def overview(
        self, vocabulary: "Vocabulary", audit: "Audit", progress: "Progress"
    ) -> "Result[Any]":
        """Run the analysis with its usual settings, by the `overview` function of its module."""
        result: Result[Any] = import_module(self.module).overview(vocabulary, audit, progress)
        return result


ANALYSES = (
    Analysis("look", "browse", "Browse, search and review a vocabulary in the terminal."),
    Analysis("look", "longest", "Rank the longest tokens, of one script or of all.", "Longest"),
    Analysis("look", "search", "List the tokens that match a query, in id order."),
    Analysis("look", "show", "Show one token in full: meaning, finding and merge tree."),
    Analysis("look", "fragments", "Explain the tokens that are pieces of characters.", "Fragments"),
    Analysis("look", "decode", "Join ids into characters, and show which tokens made each."),
    Analysis("compare", "compare", "Rank vocabularies by their contamination.", "Scoreboard"),
    Analysis("compare", "info", "Give a vocabulary's format, counts and digest.", "Facts"),
    Analysis("compare", "scripts", "Count the tokens of each script, side by side.", "Scripts"),
    Analysis("compare", "diff", "Compare two vocabularies, token by token."),
    Analysis("compare", "vocabs", "List the known names, and which are cached."),
    Analysis(
        "audit", "suspicious", "Find tokens that betray spam in the training text.", "Findings"
    ),
    Analysis("audit", "review", "Confirm or dismiss tokens, or list your verdicts.", "Verdicts"),
    Analysis("audit", "defects", "Find the entries that a vocabulary wastes.", "Defects"),
    Analysis(
        "audit",
        "undertrained",
        "Find tokens that the model barely saw, by its embeddings.",
        "Under-trained",
        in_report=False,  # it downloads weights, so the report has it only with --weights
    ),
    Analysis("audit", "report", "Write an audit as one self-contained HTML page."),
    Analysis("origin", "ancestry", "Name the vocabularies that this one extends.", "Ancestry"),
    Analysis("origin", "mixture", "Estimate the languages of the training text.", "Mixture"),
    Analysis("origin", "scan", "Trace tokens to the documents of a corpus."),
    Analysis("fix", "ban", "Write a ban list for an inference engine."),
    Analysis("fix", "prune", "Write a tokenizer that can't produce the chosen tokens."),
    Analysis("fix", "convert", "Convert a vocabulary to .tiktoken or tokenizer.json."),
    Analysis("fix", "train", "Learn BPE merges from files, and show each one."),
    Analysis("text", "tokenize", "Split a text into tokens, and show why."),
    Analysis("text", "why", "Say why a word is not one token in a text."),
    Analysis("text", "words", "Compare how well tokens follow the words of a text."),
    Analysis("text", "labels", "Check that the names of classes tokenize evenly."),
    Analysis("text", "cost", "Compare what texts and languages cost in tokens.", "Cost"),
)


def find(name: str) -> Analysis | None:
    return next((analysis for analysis in ANALYSES if analysis.name == name), None)


def overviews() -> list[Analysis]:
    """The analyses that need nothing but a vocabulary."""
    return [analysis for analysis in ANALYSES if analysis.title]
