"""The first screen: the reader's questions about a vocabulary, answered in plain words."""

from collections import Counter
from collections.abc import Sequence

from inspector.analysis.compare.decision import decision
from inspector.contamination.coverage import blind_spots
from inspector.contamination.findings import TRADES, Finding
from inspector.contamination.held_out import HELD_OUT
from inspector.contamination.signals.term_reasons import TRADE_TERM
from inspector.core.wording import count, listed, percent
from inspector.languages.names import listed_languages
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
    if found:
        return "traces"
    return "unchecked" if d.only and not _judged(d) else "clean"


def _judged(d: ReportData) -> list[str]:
    """Those of the chosen languages in which finding no spam means something."""
    return [code for code, own in d.standings.items() if own.can_be_clean]


def _with_spam(d: ReportData) -> list[str]:
    """Those of the chosen languages in which spam was found."""
    return [code for code, own in d.standings.items() if own.contaminated]


def headline(d: ReportData) -> str:
    if grade(d) == "unchecked":
        return f"can't be judged in {listed_languages(d.standings)}"
    text = {
        "heavy": "is heavily contaminated",
        "some": "is contaminated",
        "traces": "has traces of contamination",
        "clean": "shows no contamination",
    }[grade(d)]
    languages = _judged(d) if grade(d) == "clean" else _with_spam(d)
    return f"{text} in {listed_languages(languages)}" if languages else text


def beside_headline(d: ReportData) -> str:
    """What else is wrong with the model, as in "1 error and 31 under-trained tokens"."""
    amounts = ((d.errors, "error"), (len(d.undertrained or ()), "under-trained token"))
    return listed([count(number, noun) for number, noun in amounts if number])


def soundness(d: ReportData) -> str:
    """The worst that `check` found in the model's files."""
    checked = d.result("check")
    if isinstance(checked, str):
        return "They could not be checked."
    if not d.faults:
        text = "No other fault was found" if d.likely or d.undertrained else "No fault was found"
        return text + (", but some checks failed to run." if checked.failed else ".")
    severities = Counter(row["severity"] for row in d.faults)
    text = listed([count(number, severity) for severity, number in severities.items()])
    return f"{text}{'. The worst' if len(d.faults) > 1 else ''}: {d.faults[0]['message']}"


def amount(d: ReportData) -> str:
    found, total, junk = d.score["contaminated"], d.score["tokens"], d.score["junk"]
    text = f"No spam was found among its {total:,} tokens, in the languages that were checked."
    if grade(d) == "unchecked":
        text = decision([d.standings], [d.name])
    elif found and d.only:
        languages = listed_languages(_with_spam(d))
        text = f"{found:,} of its {total:,} tokens likely came from {languages} spam."
    elif found:
        share = percent(found / total)
        text = f"{found:,} of its {total:,} tokens ({share}) likely came from spam."
    elif d.only:
        text = f"No spam was found among its {listed_languages(_judged(d))} tokens."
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


def how_sure(d: ReportData) -> str:
    """One sentence, from the evidence in this vocabulary."""
    contaminated = [finding for finding in d.likely if finding.category in TRADES]
    found = len(contaminated)
    if grade(d) == "unchecked":
        return "This page says nothing about spam in those languages, for or against."
    if not found:
        return "Finding nothing does not prove that it has no spam, since the detector misses some."
    if found < _TRACE:
        return f"Not very: with only {count(found, 'token')}, read each one and judge for yourself."
    with_term = sum(map(_has_spam_term, contaminated))
    evidence = f"{with_term:,} of the {found:,} tokens hold a term that spammers are known to use"
    if 2 * with_term < found:
        return f"Read them before you rely on this: only {evidence}."
    if with_term < _HEAVY_COUNT:
        return f"Fairly sure, though a single token can be wrong: {evidence}."
    return f"The verdict is firm, though a single token can be wrong: {evidence}."


def how_sure_of_order(everyone: Sequence[ReportData]) -> str:
    """One sentence on the scoreboard, whose first vocabulary has the most spam."""
    worst, *rest = everyone
    if not worst.score["contaminated"]:
        return "Finding nothing does not prove that they have no spam: the detector misses some."
    if worst.score["contaminated"] < 2 * rest[0].score["contaminated"] + _TRACE:
        return "The detector misses some spam, so counts that are close could be in either order."
    return f"{worst.name} clearly has the most spam, but close counts could be in either order."


def how_sure_of_choice(everyone: Sequence[ReportData]) -> str:
    """What limits a choice between the vocabularies for the chosen languages."""
    text = "The costs are rough, and spam counts that are close could be in either order."
    return " ".join([text, *blind_spots([], everyone[0].only, found=True)])


def _has_spam_term(finding: Finding) -> bool:
    return any(r.signal == TRADE_TERM and r.category in TRADES for r in finding.reasons)


def track_record() -> str:
    """The detector's held-out scores in a sentence. The page's method gives them in full."""
    right = sum(tally.contaminated * tally.contaminated_likely for tally in HELD_OUT)
    wrong = sum(tally.clean_likely for tally in HELD_OUT)
    low, *_, high = sorted(tally.contaminated_likely for tally in HELD_OUT)
    return (
        "The detector misses some spam. Tested on new, model-labelled vocabularies, its version "
        f"{HELD_OUT[0].version} found {low:.0%} to {high:.0%} of it, and about one flag in "
        f"{(right + wrong) / wrong:.0f} was wrong."
    )


def verdicts(everyone: Sequence[ReportData]) -> str:
    given = Counter(mark.verdict for d in everyone for mark in d.audit.marks.values())
    if not given["confirmed"] and not given["dismissed"]:
        return ""
    text = (
        f"The auditor confirmed {given['confirmed']:,} and dismissed {given['dismissed']:,}, and "
        "the counts follow those verdicts."
    )
    if len(everyone) > 1:
        text += " A verdict holds only for the vocabulary that it was given on."
    return text
