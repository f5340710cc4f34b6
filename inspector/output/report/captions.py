"""What each chart says of itself, so that it can be understood away from the page."""

from collections.abc import Sequence
from importlib.metadata import version

from inspector.analysis.compare.compare import scope
from inspector.analysis.find.embedding_scores import Scores
from inspector.analysis.origin.mixture.lengths import LengthRow
from inspector.analysis.origin.mixture.share import ShareRow, roughly
from inspector.contamination.coverage import terms_only_note
from inspector.contamination.findings import DETECTOR_VERSION
from inspector.core.wording import listed
from inspector.languages.names import language_name
from inspector.output.report.data import ReportData
from inspector.output.report.svg import Caption
from inspector.sources.catalogue import models_using

_ORDINARY = "Special tokens are not counted."


def source(subjects: Sequence[ReportData]) -> str:
    names = [f"{d.name} (used by {d.used_by})" if d.used_by else d.name for d in subjects]
    noun = "vocabulary" if len(names) == 1 else "vocabularies"
    tool = f"Inspector {version('vocab-inspector')} (detector {DETECTOR_VERSION})"
    return f"Source: {tool}, from the tokenizer {noun} {listed(names)}."


def _findings_caveat(subjects: Sequence[ReportData]) -> str:
    sentences = [
        "An automatic detector flagged the tokens: it misses some, and a few are wrong. They are "
        "evidence about the text that the tokenizer was trained on, not the model."
    ]
    if languages := subjects[0].only:
        sentences.append(scope(languages))
    if any(d.audit.marks for d in subjects):
        sentences.append("The counts follow an auditor's verdicts.")
    return " ".join(sentences)


def scoreboard(everyone: Sequence[ReportData]) -> Caption:
    return Caption(
        "Contaminated tokens",
        "How many tokens of each vocabulary likely came from spam, by the kind of spam.",
        f"{_findings_caveat(everyone)} {terms_only_note()}",
    )


def mixture(d: ReportData) -> Caption:
    caveat = "This is the text that the tokenizer was trained on. The model's may differ."
    rows = d.rows_by("mixture", "inherited_from")
    if ancestor := next(iter(rows), None):
        caveat += f" It is that of its ancestor {ancestor}, and says nothing of later additions."
    return Caption(
        f"Training text of {d.name}",
        "Each bar is a share of the text's bytes, estimated from the order of the tokens. The line "
        "across it, and the figures in brackets, are the range in which the true share probably "
        "lies.",
        caveat,
    )


def spam_by_length(d: ReportData, longest: LengthRow, of_text: ShareRow) -> Caption:
    language = language_name(of_text["language"])
    models = models_using(d.vocabulary.source.known_as)
    return Caption(
        f"Spam among the {language} tokens of {models[0] if models else d.name}, by length",
        "A token is a piece of text that a model reads as one unit, and only very common text gets "
        "a long one. Each bar is the share of the tokens of that length that likely came from "
        f"gambling, adult sites or other spam. At length {longest['length']} that is "
        f"{longest['matches']:,} of {longest['tokens']:,}.{_share_of_text(of_text)}",
        _findings_caveat([d]),
    )


def _share_of_text(row: ShareRow) -> str:
    share, low, high = row["share"], row["low"], row["high"]
    if share is None or low is None or high is None:
        return ""
    return (
        f" Together, the spam tokens made up about {roughly(share)} ({roughly(low)} to "
        f"{roughly(high)}) of the tokenizer's {language_name(row['language'])} training text."
    )


def id_map(d: ReportData) -> Caption:
    return Caption(
        f"Scripts along the ids of {d.name}",
        "Token ids run from left to right. The stronger the colour, the more of the tokens there "
        "are in that script. The red bars count likely spam and junk, and a dashed line marks "
        "where a block of another origin starts.",
        _findings_caveat([d]),
    )


def ranks(d: ReportData) -> Caption:
    return Caption(
        f"Likely findings in {d.name}",
        "How many tokens likely came from spam or junk, along the order in which the tokenizer "
        "learned them. The further left a token lies, the commoner its text was.",
        _findings_caveat([d]),
    )


def lengths(d: ReportData) -> Caption:
    return Caption(
        f"Tokens of {d.name}, by length",
        "How many tokens have each length. A space counts as a character, and a token of length 0 "
        "is only a piece of one.",
        _ORDINARY,
    )


def scores(d: ReportData, found: Scores) -> Caption:
    return Caption(
        f"Tokens of {d.name}, by training score",
        f"How many tokens have each score, on a log scale. The score is the {found.indicator}. "
        "The model barely saw the tokens on the far left.",
        "A low score makes a token a candidate: only a test of the model shows that it stumbles.",
    )


def scripts() -> Caption:
    return Caption(
        "Tokens by script",
        "How many tokens have a character of each of the largest scripts.",
        f"Bars grow with the square root of the count. {_ORDINARY}",
    )


def cost(several: bool) -> Caption:
    mark = " A ✓ marks the cheapest vocabulary for each language." if several else ""
    return Caption(
        "The cost of languages",
        "How many tokens the same 30 sentences take, and how many times as many as in English."
        + mark,
        "The sentences are model-written, and so few that the figures are rough. A * marks a text "
        "with unknown tokens or dropped characters, which looks cheaper than it is.",
    )


def probe(d: ReportData) -> Caption:
    return Caption(
        f"How the model repeated tokens of {d.name}",
        "How many tokens had each outcome. A glitch is a token that the model could not repeat. "
        "Candidates are suspect tokens, and controls are ordinary ones of the same scripts.",
        "It holds for the model that was asked, and not for others with the same vocabulary.",
    )
