"""The scoreboard: how contaminated each vocabulary is, and what chosen languages cost in it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypedDict

from inspector.analysis.compare.by_language import Standing, standings, total_cost
from inspector.analysis.compare.decision import Score, amount, amount_among, decision
from inspector.analysis.find import defects
from inspector.analysis.find.defects import Checkup
from inspector.analysis.find.suspicious import CAVEAT, language_sizes, select
from inspector.analysis.origin.ancestry.inheritance import inherited_among
from inspector.analysis.result import Column, Result, rows_of
from inspector.analysis.steps import Step, again, step
from inspector.analysis.text.cheapest import cheapest
from inspector.contamination.coverage import Coverage, blind_spots
from inspector.contamination.findings import TRADES, Finding
from inspector.core.files import AnyPath
from inspector.core.names import short_names
from inspector.core.progress import Progress, silent
from inspector.core.spelling import UNUSED_SLOT
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count, listed
from inspector.languages.names import language_name, listed_languages, parse_language, unrecognised
from inspector.languages.parallel import LANGUAGES
from inspector.review.audit import Audit

COLUMNS = (
    Column("vocab", heading="vocabulary"),
    Column("contaminated", "count"),
    Column("contaminated", "bar", ""),
    Column("junk", "count"),
    Column("inherited", "count"),
    Column("defects", "count"),
)
LEGEND = (
    "contaminated: likely gambling, adult, game, video or other spam. junk: other likely findings, "
    "such as boilerplate; it only breaks ties. inherited: those of both that came from an ancestor."
)
LANGUAGE_LEGEND = (
    "cost: tokens for 30 model-written sentences, so it is rough. contaminated: tokens that are "
    "likely spam. junk: boilerplate and the like."
)
EXPORT_HINTS = (
    "For a spreadsheet, add --by language -o FILE.csv.",
    "For a page to share, give `inspector report` the same -v and --language.",
)

_FEWEST_FOR_A_SHARE = 50
"""The share of a language with fewer tokens says little, so larger languages go first."""


class CompareRow(TypedDict):
    vocab: str
    tokens: int
    contaminated: int
    junk: int
    inherited: int
    defects: int
    worst_language: str | None
    worst_share: float | None
    by_category: dict[str, int]
    by_language: dict[str, int]
    inherited_contaminated: int
    by_ancestor: dict[str, int]
    cost: int | None
    loses_text: bool | None
    coverage: dict[str, Coverage]
    cost_by_language: dict[str, int | None]
    tokens_by_language: dict[str, int | None]
    few_words: bool | None


class LanguageRow(TypedDict):
    vocab: str
    language: str
    cost: int | None
    loses_text: bool | None
    contaminated: int | None
    junk: int
    tokens_in_language: int | None
    few_words: bool
    coverage: Coverage


def compare(
    vocabularies: Vocabulary | Sequence[Vocabulary],
    *,
    languages: Sequence[str] = (),
    lexicons: AnyPath | Sequence[AnyPath] = (),
    review: AnyPath | None = None,
) -> list[CompareRow]:
    """Return a row for each vocabulary, in the order given.

    With `languages`, only findings in those count, and a row has their `cost` and `coverage`.
    A count of 0 means nothing where the coverage is "none", or in a row with `few_words`. The
    other options are those of `Audit`.
    """
    given = [vocabularies] if isinstance(vocabularies, Vocabulary | str) else vocabularies
    audits = [Audit(vocabulary, lexicons=lexicons, review=review) for vocabulary in given]
    names = languages.split(",") if isinstance(languages, str) else languages
    codes = list(dict.fromkeys(parse_language(name) for name in names if name.strip()))
    return rows_of(run([audit.vocabulary for audit in audits], audits, codes))


@dataclass(frozen=True, kw_only=True)
class Scoreboard(Result[CompareRow]):
    languages: Sequence[dict[str, tuple[int, int]]]
    """For each vocabulary and language, the number of its contaminated tokens and of all."""
    standings: Sequence[dict[str, Standing]]
    """For each vocabulary, how it does in each of the chosen languages."""


def run(
    vocabularies: Sequence[Vocabulary],
    audits: Sequence[Audit],
    languages: Sequence[str] = (),
    progress: Progress = silent,
) -> Scoreboard:
    checkups = [defects.check(vocabulary, (), progress) for vocabulary in vocabularies]
    chosen = [select(audit, "likely", languages=languages) for audit in audits]
    shares = list(map(_language_shares, vocabularies, chosen))
    names = short_names(vocabularies)
    counted = list(map(_count_defects, vocabularies, names, checkups))
    by_language = [standings(audit, languages) for audit in audits]
    totals = [total for total, _ in counted]
    rows = list(map(_row, vocabularies, chosen, shares, totals, by_language))
    warnings = [
        f"{vocabulary.name}: {note}"
        for vocabulary, checkup in zip(vocabularies, checkups, strict=True)
        for note in checkup.notes
    ]
    notes = list(_renamed(vocabularies, names))
    if languages:
        notes += [*unrecognised(languages), *_cost_notes(vocabularies, rows, languages)]
    elif len({row["contaminated"] for row in rows}) > 1:
        notes.append("A vocabulary may have no spam in a language only because it lacks its words.")
    notes += blind_spots(vocabularies, languages, found=all(row["contaminated"] for row in rows))
    summary = decision(by_language, names) if languages and rows else verdict(rows, names)
    on_defects = [note for _, left_out in counted for note in left_out]
    return Scoreboard(
        vocabularies=vocabularies,
        row_type=CompareRow,
        rows=rows,
        limit=0,
        columns=COLUMNS,
        view="compare",
        summary=summary,
        notes=notes if languages else notes + on_defects,
        legend=[LANGUAGE_LEGEND, CAVEAT, *EXPORT_HINTS] if languages else [LEGEND, CAVEAT],
        next_step=_next_step(vocabularies, rows, by_language) if rows else None,
        asides=[summary, scope(languages), *on_defects, *EXPORT_HINTS] if languages else [],
        warnings=warnings,
        noun="vocabularies",
        languages=shares,
        standings=by_language,
    )


def per_language(scoreboard: Scoreboard) -> Result[Any]:
    """Give a row for each language and vocabulary, with one plain value in each field."""
    names = short_names(scoreboard.vocabularies)
    rows = [
        _language_row(name, code, own[code])
        for code in scoreboard.standings[0]
        for name, own in zip(names, scoreboard.standings, strict=True)
    ]
    result: Result[Any] = scoreboard
    return replace(result, row_type=LanguageRow, rows=rows, asides=[result.summary], noun="rows")


def _language_row(name: str, code: str, own: Standing) -> LanguageRow:
    is_blind = own.coverage == "none" and not own.contaminated
    return {
        "vocab": name,
        "language": code,
        "cost": own.cost.tokens if own.cost else None,
        "loses_text": own.cost.loses_text if own.cost else None,
        "contaminated": None if is_blind else own.contaminated,
        "junk": own.junk,
        "tokens_in_language": own.tokens,
        "few_words": own.has_few_words,
        "coverage": own.coverage,
    }


def overview(vocabulary: Vocabulary, audit: Audit, progress: Progress) -> Scoreboard:
    return run([vocabulary], [audit], (), progress)


def _renamed(vocabularies: Sequence[Vocabulary], names: Sequence[str]) -> Iterator[str]:
    """Say which file stands behind a known name that the user did not type."""
    for name, vocabulary in zip(names, vocabularies, strict=True):
        if name == vocabulary.source.known_as and name not in vocabulary.name:
            yield f"{vocabulary.name} is shown as {name}, which has the same tokens."


def _cost_notes(
    vocabularies: Sequence[Vocabulary], rows: Sequence[CompareRow], languages: Sequence[str]
) -> Iterator[str]:
    """Say why a cost is missing or can't be trusted."""
    if lacking := [language_name(code) for code in languages if code not in LANGUAGES]:
        yield f"The cost leaves out {listed(lacking)}, for lack of built-in sentences."
    if len(lacking) == len(languages):
        return
    for name, vocabulary, row in zip(short_names(vocabularies), vocabularies, rows, strict=True):
        if row["cost"] is None:
            yield f"{name} has no cost, because it can't encode text."
        elif row["loses_text"]:
            yield f"The cost of {name} is too low, because some text is dropped or unknown."
        elif vocabulary.guess:
            yield f"The cost of {name} rests on rules that had to be guessed."


def _next_step(
    vocabularies: Sequence[Vocabulary],
    rows: Sequence[CompareRow],
    by_language: Sequence[dict[str, Standing]],
) -> Step:
    """Point to the findings of the cheapest vocabulary or, if it has none, to `cost`."""
    codes = ",".join(by_language[0])
    if not codes and len(rows) > 1:
        return again("weigh cost against spam in your languages", "--language", "LANGUAGES")
    costs = list(map(total_cost, by_language))
    place = costs.index(best) if (best := cheapest(costs)) else 0
    if not any(badness(rows[place])) or by_language[0].keys() - LANGUAGES.keys():
        return step("see what your own text costs", "cost", "FILE", *vocabularies)
    only = ["--language", codes] if codes else []
    return step("read the findings", "suspicious", *only, vocabularies[place])


def _count_defects(vocabulary: Vocabulary, name: str, checkup: Checkup) -> tuple[int, list[str]]:
    """Count the defects that are surely the makers' mistakes, and say what that leaves out."""
    slots = guessed = 0
    for kind, flaw in checkup.defects:
        if flaw.id is None or kind == "beyond-model":
            continue
        if UNUSED_SLOT.fullmatch(vocabulary[flaw.id].data):
            slots += 1
        elif vocabulary.guess and flaw.is_from_rules:
            guessed += 1
    left_out = {"in unused slots": slots, "from rules that had to be guessed": guessed}
    notes = [
        f"Not counted for {name}: {count(number, 'defect')} {where}."
        for where, number in left_out.items()
        if number
    ]
    return len(checkup.defects) - slots - guessed, notes


def _row(
    vocabulary: Vocabulary,
    likely: Sequence[Finding],
    shares: dict[str, tuple[int, int]],
    defect_count: int,
    by_language: dict[str, Standing],
) -> CompareRow:
    contaminated = [finding for finding in likely if finding.category in TRADES]
    inherited = inherited_among(vocabulary, (finding.id for finding in likely))
    worst, share = _worst_language(shares)
    cost = total_cost(by_language)
    return {
        "vocab": vocabulary.name,
        "tokens": len(vocabulary.ordinary_indexes),
        "contaminated": len(contaminated),
        "junk": len(likely) - len(contaminated),
        "inherited": len(inherited),
        "defects": defect_count,
        "worst_language": worst,
        "worst_share": share,
        "by_category": _counted([finding.category for finding in likely]),
        "by_language": {code: found for code, (found, _) in shares.items()},
        "inherited_contaminated": sum(finding.id in inherited for finding in contaminated),
        "by_ancestor": _counted(list(inherited.values())),
        "cost": cost.tokens if cost else None,
        "loses_text": cost.loses_text if cost else None,
        "coverage": {code: own.coverage for code, own in by_language.items()},
        "cost_by_language": {
            code: own.cost.tokens if own.cost else None for code, own in by_language.items()
        },
        "tokens_by_language": {code: own.tokens for code, own in by_language.items()},
        "few_words": any(own.has_few_words for own in by_language.values())
        if by_language
        else None,
    }


def _language_shares(
    vocabulary: Vocabulary, likely: Sequence[Finding]
) -> dict[str, tuple[int, int]]:
    found = [finding for finding in likely if finding.category in TRADES and finding.language]
    sizes = language_sizes(vocabulary, found) if found else {}
    counts = _counted([finding.language or "" for finding in found])
    return {code: (n, sizes[code]) for code, n in counts.items()}


def _worst_language(languages: dict[str, tuple[int, int]]) -> tuple[str | None, float | None]:
    shares = {code: found / size for code, (found, size) in languages.items()}
    large = [code for code, (_, size) in languages.items() if size >= _FEWEST_FOR_A_SHARE]
    worst = max(large or shares, key=shares.__getitem__, default=None)
    return worst, shares[worst] if worst else None


def _counted(names: Sequence[str]) -> dict[str, int]:
    return dict(Counter(names).most_common())


def scope(languages: Sequence[str]) -> str:
    names = listed_languages(languages)
    return f"Only findings in {names} are counted, and not those whose language is unknown."


def badness(row: CompareRow) -> Score:
    """The key that ranks vocabularies. No amount of junk outweighs one contaminated token."""
    return row["contaminated"], row["junk"]


def verdict(rows: Sequence[CompareRow], names: Sequence[str]) -> str:
    """Name the worst and the cleanest of the vocabularies, over all languages together."""
    if not rows:
        return "There is no vocabulary to compare."
    worst, cleanest = max(rows, key=badness), min(rows, key=badness)
    checked = "in the languages that were checked"
    if badness(worst) == badness(cleanest):
        verb = "has" if len(rows) == 1 else "each have"
        return f"{listed(names)} {verb} {amount(badness(worst))} {checked}."

    def those_like(model: CompareRow) -> str:
        alike = [n for n, row in zip(names, rows, strict=True) if badness(row) == badness(model)]
        return f"{listed(alike)} {'is' if len(alike) == 1 else 'are'}"

    def amount_of(model: CompareRow) -> str:
        return amount_among(badness(model), map(badness, rows))

    tied = worst["contaminated"] == cleanest["contaminated"]
    text = (
        f"{those_like(worst)} the worst, with {amount_of(worst)}, and "
        f"{those_like(cleanest)} the cleanest {checked}, with {amount_of(cleanest)}."
    )
    if worst["by_language"] and not tied:
        code, found = next(iter(worst["by_language"].items()))
        text += f" In {names[rows.index(worst)]}, {language_name(code)} has the most ({found:,})."
    return text
