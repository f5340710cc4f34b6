"""The first screen: the reader's questions about a vocabulary, answered in plain words."""

from collections import Counter
from collections.abc import Sequence

from inspector.contamination.findings import TRADES
from inspector.contamination.held_out import MANY_SCRIPTS, RARE_TOKENS
from inspector.core.wording import count, listed, percent
from inspector.output.report.data import ReportData

_IN_PLAIN_WORDS = {
    "gambling": "gambling advertising",
    "adult": "adult sites",
    "game": "pirate game servers",
    "video": "pirate video sites",
    "spam": "other spam",
}
_HEAVY_SHARE, _HEAVY_COUNT = 0.05, 100
_TRACE = 10
"""Fewer contaminated tokens than this are only traces."""


def grade(d: ReportData) -> str:
    """One word, which is also a CSS class."""
    found, share = d.score["contaminated"], d.score["worst_share"] or 0
    if found >= _HEAVY_COUNT and share >= _HEAVY_SHARE:
        return "heavy"
    if found >= _TRACE:
        return "some"
    return "traces" if found else "clean"


def headline(d: ReportData) -> str:
    return {
        "heavy": "is heavily contaminated",
        "some": "is contaminated",
        "traces": "has traces of contamination",
        "clean": "shows no contamination",
    }[grade(d)]


def beside_headline(d: ReportData) -> str:
    """What else is wrong with the model, as in "1 error and 31 under-trained tokens"."""
    errors = sum(row["severity"] == "error" for row in d.faults)
    amounts = ((errors, "error"), (len(d.undertrained or ()), "under-trained token"))
    return listed([count(number, noun) for number, noun in amounts if number])


def soundness(d: ReportData) -> str:
    """The worst that `check` found in the model's files."""
    checked = d.result("check")
    if isinstance(checked, str):
        return "They could not be checked."
    if not d.faults:
        return "No fault was found" + (
            ", but some checks failed to run." if checked.failed else "."
        )
    severities = Counter(row["severity"] for row in d.faults)
    text = listed([count(number, severity) for severity, number in severities.items()])
    return f"{text}{'. The worst' if len(d.faults) > 1 else ''}: {d.faults[0]['message']}"


def amount(d: ReportData) -> str:
    found, total, junk = d.score["contaminated"], d.score["tokens"], d.score["junk"]
    text = f"None of its {total:,} tokens is a likely sign of spam."
    if found:
        share = percent(found / max(total, 1))
        text = f"{found:,} of its {total:,} tokens ({share}) likely came from spam."
    if junk:
        others = f"{junk:,} more" if found else f"{junk:,}"
        text += f" {others} {'is' if junk == 1 else 'are'} junk, such as website boilerplate."
    return text


def with_what(d: ReportData) -> str:
    counts = [(c, n) for c, n in d.score["by_category"].items() if c in TRADES]
    text = listed([f"{_IN_PLAIN_WORDS[category]} ({n:,})" for category, n in counts])
    return f"{text[:1].upper()}{text[1:]}."


def in_which_language(d: ReportData) -> str:
    if not d.languages:
        return "Their language could not be told."
    (name, found, share), *rest = d.languages
    text = f"{name} has the most: {found:,}, which is {percent(share)} of its {name} tokens."
    others = [f"{name} ({found:,}; {percent(share)})" for name, found, share in rest[:3]]
    if len(rest) > 3:
        others.append(count(len(rest) - 3, "more language"))
    return f"{text} Others are in {listed(others)}." if others else text


def from_whom(d: ReportData) -> str:
    found, inherited = d.score["contaminated"], d.score["inherited_contaminated"]
    if not inherited:
        relatives = d.rows_by("ancestry", "relative")
        ancestors = [name for name, row in relatives.items() if row["relation"] == "ancestor"]
        why = f"None came from {listed(ancestors, 'or')}, which it is built on."
        return f"Its own training text. {why if ancestors else 'It has no known ancestor.'}"
    source = listed(list(d.score["by_ancestor"]))
    if inherited == found:
        return f"Not its own: all of it came with {source}, which it is built on."
    return (
        f"{inherited:,} came with {source}, which it is built on, and {found - inherited:,} from "
        "its own training text."
    )


def how_sure(everyone: Sequence[ReportData]) -> str:
    many, rare = MANY_SCRIPTS, RARE_TOKENS
    text = (
        f"On {many.vocabularies + rare.vocabularies} vocabularies held out of its development, "
        f"version {many.version} of the detector wrongly flagged "
        f"{many.clean_likely + rare.clean_likely:,} of {many.clean + rare.clean:,} clean tokens. "
        f"It found {many.contaminated_likely:.0%} of the spam among {many.name}, and "
        f"{rare.contaminated_likely:.0%} among {rare.name}. A model labelled them. "
        "So a single finding can be wrong, and there may be more spam."
    )
    verdicts = Counter(mark.verdict for d in everyone for mark in d.audit.marks.values())
    if verdicts["confirmed"] or verdicts["dismissed"]:
        text += (
            f" The auditor confirmed {verdicts['confirmed']:,} and dismissed "
            f"{verdicts['dismissed']:,}, and the counts follow those verdicts."
        )
        if len(everyone) > 1:
            text += " A verdict holds only for the vocabulary that it was given on."
    return text
