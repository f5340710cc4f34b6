"""How much of each language's training text lay inside some tokens, such as those of spam."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from inspector.analysis.origin.ancestry.relatives import ancestors
from inspector.analysis.origin.mixture.estimate import NoUsableOrderError
from inspector.analysis.origin.mixture.lengths import LengthRow, by_length
from inspector.analysis.origin.mixture.references import CODE
from inspector.analysis.origin.mixture.text_shares import ChosenText, Figure
from inspector.analysis.query.grammar import Query, parse
from inspector.analysis.query.match import matching_indexes
from inspector.analysis.result import Column, Result, rows_of
from inspector.analysis.steps import Step, step
from inspector.contamination.coverage import blind_spots
from inspector.contamination.findings import TRADES
from inspector.core.display import printable
from inspector.core.errors import InspectorError
from inspector.core.names import short_names
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import clipped, count, listed, some
from inspector.languages.identify import token_languages
from inspector.languages.names import language_name, listed_languages
from inspector.review.audit import Audit
from inspector.sources.catalogue import models_using

CONTAMINATED = "is:contaminated"

_FEWEST_FOR_CHART = 20
_MOST_CHARTS = 3


class ShareRow(TypedDict):
    vocab: str
    language: str
    tokens: int
    share: float | None
    """None where it can't be estimated, like `low` and `high`."""
    low: float | None
    high: float | None


@dataclass(frozen=True, kw_only=True)
class Shares(Result[ShareRow]):
    """The summary is about the first row, the language with most of the tokens."""

    lengths: Mapping[str, Sequence[LengthRow]] = field(default_factory=dict)
    """For each language that is worth a chart, the share of its tokens that match, by length."""
    is_spam: bool = False
    """Whether the query was for all spam tokens."""
    gaps: Sequence[str] = ()
    """Those of the notes that say why a row has no figure."""

    @property
    def has_figure(self) -> bool:
        """Whether the summary gives a share, and not the reason why there is none."""
        return bool(self.rows) and self.rows[0]["share"] is not None


class _Answer(NamedTuple):
    language: str
    tokens: int
    figure: Figure | str
    """Or the reason why there is none."""


def mixture_of(
    vocabulary: Vocabulary, query: str = CONTAMINATED, *, audit: Audit | None = None
) -> list[ShareRow]:
    """Return the share of each language's training bytes that lay inside the query's tokens.

    The language with most of those tokens comes first. Where the method can't work, `share`, `low`
    and `high` are None, and a warning says why.
    """
    result = run(vocabulary, query, parse(query), audit or Audit(vocabulary))
    return rows_of(replace(result, warnings=result.gaps if result.rows else [result.summary]))


def overview(
    vocabulary: Vocabulary, audit: Audit, progress: Progress, languages: Sequence[str] = ()
) -> Shares:
    """The share of spam, in the languages with these codes or else in all."""
    shares = run(vocabulary, CONTAMINATED, parse(CONTAMINATED), audit, progress, languages)
    return replace(shares, legend=[])  # it names an option of the command


def run(
    vocabulary: Vocabulary,
    query_text: str,
    query: Query,
    audit: Audit,
    progress: Progress = silent,
    languages: Sequence[str] = (),
) -> Shares:
    if not query_text.strip():
        raise InspectorError("A share needs a query, such as is:contaminated or id:@spam.ids.")
    chosen, is_spam = matching_indexes(audit, query), query == parse(CONTAMINATED)
    answers, lengths = [], {}
    if chosen:
        progress("Weighing the tokens", 0, None)
        labels = _labels(audit)
        answers = _answers(audit, labels, chosen, languages)
        lengths = _lengths(vocabulary, labels, chosen, [answer.language for answer in answers])
    (name,) = short_names([vocabulary])
    ancestor = next((found.relative for found in ancestors(vocabulary)), None)
    subject = ancestor or name
    models = models_using(ancestor or vocabulary.source.known_as)  # a file may have any name
    tokens = "spam phrases" if is_spam else f"the tokens of {clipped(printable(query_text), 60)}"
    if answers:
        summary = _summary(name, subject, answers[0], tokens)
        if isinstance(answers[0].figure, Figure) and _are_all_spam(audit, chosen):
            summary += " Whole spam pages made up more, since they have ordinary words too."
    else:
        summary = _nothing_found(name, len(chosen), is_spam, languages)
    gaps = _gaps(answers)
    notes = [*_scope(name, subject, models, answers, is_spam), *gaps]
    if answers and not languages and (rest := len(chosen) - sum(a.tokens for a in answers)):
        notes.append(f"Left out: {count(rest, 'token')} of code, or of no known language.")
    if is_spam:
        notes += blind_spots([vocabulary], languages, found=bool(answers))
    return Shares(
        vocabularies=[vocabulary],
        row_type=ShareRow,
        rows=[_row(vocabulary, answer) for answer in answers],
        limit=0,
        columns=[
            Column("language"),
            Column("tokens", "count"),
            Column("share", "share"),
            Column("low", "share"),
            Column("high", "share"),
        ],
        view="share",
        summary=summary,
        notes=notes,
        asides=[summary],
        next_step=_next_step(vocabulary, is_spam and bool(lengths)),
        legend=["--by-length lists the chart's numbers, for -o to export."] if lengths else [],
        noun="languages",
        lengths=lengths,
        is_spam=is_spam,
        gaps=gaps,
    )


def as_lengths(shares: Shares) -> Result[LengthRow]:
    """Return the numbers of the charts as the rows, so that they can be exported."""
    rows = [row for chart in shares.lengths.values() for row in chart]
    summary = "tokens by length in characters, and how many match"
    none = f"No language has {_FEWEST_FOR_CHART} tokens that match, so there is nothing to chart."
    return Result(
        vocabularies=shares.vocabularies,
        row_type=LengthRow,
        rows=rows,
        limit=0,
        columns=[
            Column("language"),
            Column("length"),
            Column("tokens", "count"),
            Column("matches", "count"),
            Column("share", "share"),
            Column("share", "bar", ""),
        ],
        summary=summary if rows else none,
        asides=[] if rows else [none],
        next_step=_next_step(shares.vocabulary, shares.is_spam and bool(rows)),
    )


def _labels(audit: Audit) -> NDArray[np.str_]:
    """Return each token's language as the query `language:` sees it, or ""."""
    vocabulary = audit.vocabulary
    labels = np.array([code or "" for code in token_languages(vocabulary)], "U3")
    for finding in audit.findings():
        labels[vocabulary.index_of(finding.id)] = finding.language or ""
    return labels


def _answers(
    audit: Audit, labels: NDArray[np.str_], chosen: Sequence[int], languages: Sequence[str]
) -> list[_Answer]:
    vocabulary, indexes = audit.vocabulary, np.array(chosen)
    findings = {vocabulary.index_of(finding.id) for finding in audit.findings()}
    try:
        text = ChosenText(vocabulary, indexes, labels, findings)
    except NoUsableOrderError as error:
        return [_Answer(*pair, error.cause) for pair in _counted(labels[indexes], languages)]
    counted = _counted(text.languages, languages)
    return [_Answer(code, tokens, text.share_of(code)) for code, tokens in counted]


def _counted(codes: NDArray[np.str_], wanted: Sequence[str]) -> list[tuple[str, int]]:
    counts = Counter(code for code in codes.tolist() if code not in ("", CODE))
    return [(code, tokens) for code, tokens in counts.most_common() if code in (wanted or counts)]


def _lengths(
    vocabulary: Vocabulary, labels: NDArray[np.str_], chosen: Sequence[int], codes: Sequence[str]
) -> dict[str, list[LengthRow]]:
    matches = Counter(labels[list(chosen)].tolist())
    charted = [code for code in codes if matches[code] >= _FEWEST_FOR_CHART][:_MOST_CHARTS]
    return {
        code: by_length(vocabulary, code, np.flatnonzero(labels == code).tolist(), set(chosen))
        for code in charted
    }


def _are_all_spam(audit: Audit, chosen: Sequence[int]) -> bool:
    findings = (audit.finding(audit.vocabulary.ids[index]) for index in chosen)
    return all(f and f.category in TRADES and f.level == "likely" for f in findings)


def _row(vocabulary: Vocabulary, answer: _Answer) -> ShareRow:
    share, low, high = answer.figure if isinstance(answer.figure, Figure) else (None, None, None)
    return {
        "vocab": vocabulary.name,
        "language": answer.language,
        "tokens": answer.tokens,
        "share": share,
        "low": low,
        "high": high,
    }


def roughly(share: float) -> str:
    """Give a share in per cent, with no more digits than it deserves: "24%", "2.1%", "0.034%"."""
    return np.format_float_positional(100 * share, 2, fractional=False, trim="-") + "%"


def _summary(name: str, subject: str, answer: _Answer, tokens: str) -> str:
    language = language_name(answer.language)
    if isinstance(figure := answer.figure, str):
        return (
            f"Can't tell how much of {name}'s {language} training text was made up of "
            f"{tokens}: {figure}."
        )
    return (
        f"About {roughly(figure.share)} ({roughly(figure.low)} to {roughly(figure.high)}) of the "
        f"{language} text that {subject}'s tokenizer learned from was made up of {tokens}."
    )


def _nothing_found(name: str, matches: int, is_spam: bool, languages: Sequence[str]) -> str:
    if matches and not languages:
        cause = f"the {count(matches, 'token')} that matched had no known language"
    else:
        cause = "no spam tokens were found" if is_spam else "no token matches the query"
        if languages:
            cause += f" in {listed_languages(languages, 'or')}"
    return f"There is no share to give for {name}: {cause}."


def _scope(
    name: str, subject: str, models: Sequence[str], answers: Sequence[_Answer], is_spam: bool
) -> Iterator[str]:
    """Say whose text the figures are about, and what they leave out."""
    if any(isinstance(answer.figure, Figure) for answer in answers):
        if len(models) > 1:
            yield f"{subject} is the tokenizer of {listed(models)}."
        yield "Each share is of one language's bytes in the tokenizer's text, not the model's."
        if is_spam:
            yield "It leaves out the spam that was not found, or never became a token."
        yield "The method could be checked only on small tokenizers, whose text is known."
        if subject != name:
            yield f"{name} has its early tokens from {subject}, whose text this is."


def _gaps(answers: Sequence[_Answer]) -> list[str]:
    names: defaultdict[str, list[str]] = defaultdict(list)
    for answer in answers:
        if isinstance(answer.figure, str):
            names[answer.figure].append(language_name(answer.language))
    return [f"No figure for {some(names[reason])}: {reason}." for reason in names]


def _next_step(vocabulary: Vocabulary, has_spam_chart: bool) -> Step:
    if has_spam_chart:
        return step("get the chart as an image", "report", vocabulary, "-o", "report.html")
    return step("date the text", "mixture", "--era", vocabulary)
