"""The detector's findings: choose some, and list them by token or by family."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, get_args

from inspector.analysis.find.finding_rows import (
    FamilyRow,
    FindingRow,
    family_row,
    finding_row,
)
from inspector.analysis.look.fragments import scripts_of_fragment
from inspector.analysis.origin.ancestry.inheritance import inherited_among
from inspector.analysis.result import Result, Row, lazy_rows, rows_of, token_rows
from inspector.analysis.steps import Step, show_first, step
from inspector.contamination.coverage import blind_spots
from inspector.contamination.findings import (
    CATEGORIES,
    DETECTOR_VERSION,
    LEVELS,
    TRADES,
    Category,
    Finding,
    Level,
)
from inspector.core.arguments import check_vocabulary
from inspector.core.errors import check_choice
from inspector.core.progress import Progress
from inspector.core.scripts import main_script, parse_script
from inspector.core.vocabulary import Token, Vocabulary
from inspector.core.wording import count, percent
from inspector.languages.names import listed_languages, parse_language, unrecognised
from inspector.review.audit import Audit

CAVEAT = "Findings are evidence about the tokenizer's training text, not the model's."

Sort = Literal["id", "score"]
SORTS: tuple[Sort, ...] = get_args(Sort)


def suspicious(
    vocabulary: Vocabulary,
    *,
    level: Level = "likely",
    category: Category | None = None,
    script: str | None = None,
    language: str | None = None,
    since: Vocabulary | None = None,
    sort: Sort = "id",
    mask: bool = False,
    audit: Audit | None = None,
) -> list[FindingRow]:
    """Return every finding, by id or surest first. The level `possible` includes `likely`.

    With `since`, only the findings whose bytes that older vocabulary lacks are returned.
    """
    audit = audit or Audit(vocabulary)
    view = audit.masked() if mask else vocabulary
    categories = [category] if category else []
    languages = [language] if language else []
    chosen = select(audit, level, categories, script, languages=languages, since=since, sort=sort)
    return rows_of(run(view, audit, chosen, level, languages=languages, since=since))


def families(
    vocabulary: Vocabulary,
    *,
    level: Level = "likely",
    mask: bool = False,
    audit: Audit | None = None,
) -> list[FamilyRow]:
    """Return the findings grouped under their stems, largest family first."""
    audit = audit or Audit(vocabulary)
    view = audit.masked() if mask else vocabulary
    return rows_of(run(view, audit, select(audit, level), level, by_family=True))


def select(
    audit: Audit,
    level: Level,
    categories: Sequence[str] = (),
    script: str | None = None,
    *,
    languages: Sequence[str] = (),
    since: Vocabulary | None = None,
    sort: Sort = "id",
) -> list[Finding]:
    """Return the findings that pass every filter. An empty filter passes all."""
    check_choice("level", level, LEVELS)
    check_choice("order", sort, SORTS)
    for category in categories:
        check_choice("category", category, CATEGORIES)
    scripts = set(parse_script(script)) if script else set()
    codes = set(map(parse_language, languages))
    chosen = [
        finding
        for finding in audit.findings()
        if level in (finding.level, "possible")
        and (not categories or finding.category in categories)
        and (not codes or finding.language in codes)
        and (not scripts or scripts.intersection(_scripts(audit.vocabulary[finding.id])))
    ]
    if since is not None:
        check_vocabulary(since)
        old = set(since.identities)
        chosen = [f for f in chosen if audit.vocabulary[f.id].identity not in old]
    if sort == "score":
        chosen.sort(key=lambda finding: -finding.score)
    return chosen


def group(findings: Iterable[Finding], sort: Sort = "id") -> list[list[Finding]]:
    """Return the members of each family: the largest first, or by `score` the surest."""
    members: defaultdict[tuple[str, Category], list[Finding]] = defaultdict(list)
    for finding in findings:
        members[finding.kin].append(finding)
    groups = sorted(members.values(), key=len, reverse=True)
    if sort == "score":
        groups.sort(key=lambda family: -max(member.score for member in family))
    return groups


def language_sizes(vocabulary: Vocabulary, findings: Sequence[Finding]) -> Counter[str]:
    """Count each language's tokens. A finding counts for the language that the detector gave it."""
    from inspector.languages.identify import token_languages

    codes = token_languages(vocabulary)
    sizes = Counter(filter(None, codes))
    sizes.subtract(filter(None, (codes[vocabulary.index_of(f.id)] for f in findings)))
    sizes.update(filter(None, (finding.language for finding in findings)))
    return sizes


def tally(vocabulary: Vocabulary, findings: Sequence[Finding]) -> dict[Category, Counter[str]]:
    """Count the findings of each category by their main script, largest category first."""
    counts: defaultdict[Category, Counter[str]] = defaultdict(Counter)
    for finding in findings:
        counts[finding.category][main_script(_scripts(vocabulary[finding.id])) or "no script"] += 1
    return dict(sorted(counts.items(), key=lambda item: -item[1].total()))


def _scripts(token: Token) -> tuple[str, ...]:
    return scripts_of_fragment(token.data) if token.kind == "fragment" else token.scripts


@dataclass(frozen=True, kw_only=True)
class Findings(Result[Any]):
    """The rows are `FindingRow`s, or `FamilyRow`s."""

    findings: Sequence[Finding]


def run(
    vocabulary: Vocabulary,
    audit: Audit,
    chosen: Sequence[Finding],
    level: Level,
    *,
    by_family: bool = False,
    languages: Sequence[str] = (),
    since: Vocabulary | None = None,
    sort: Sort = "id",
) -> Findings:
    """List the findings that `select` chose with this `level`, `languages`, `since` and `sort`."""
    rows: Sequence[Row]
    groups = group(chosen, sort)
    if by_family:
        rows = lazy_rows(groups, partial(family_row, mask=vocabulary.mask is not None))
    else:
        indexes = [vocabulary.index_of(finding.id) for finding in chosen]
        rows = token_rows(vocabulary, indexes, partial(finding_row, audit))
    ancestors = Counter(inherited_among(vocabulary, (finding.id for finding in chosen)).values())
    has_spam = any(finding.category in TRADES for finding in chosen)
    detector = {
        "version": DETECTOR_VERSION,
        "level": level,
        "findings": len(chosen),
        "own": len(chosen) - ancestors.total(),
        "inherited": ancestors.total(),
    }
    return Findings(
        vocabularies=[vocabulary],
        row_type=FamilyRow if by_family else FindingRow,
        rows=rows,
        rows_are="families" if by_family else "tokens",
        limit=0,
        view="suspicious",
        summary=_summary(vocabulary, chosen, level, languages, since, ancestors),
        notes=blind_spots([vocabulary], map(parse_language, languages), found=has_spam),
        legend=[_hints(len(chosen), len(groups), level, by_family), CAVEAT],
        next_step=_next_step(vocabulary, chosen, languages),
        warnings=[*_missing_verdicts(audit), *unrecognised(languages)],
        about={"detector": detector},
        noun="families" if by_family else "findings",
        findings=chosen,
    )


def _summary(
    vocabulary: Vocabulary,
    chosen: Sequence[Finding],
    level: Level,
    languages: Sequence[str],
    since: Vocabulary | None,
    ancestors: Counter[str],
) -> str:
    found = len(chosen)
    summary = count(found, "likely finding" if level == "likely" else "likely or possible finding")
    if since is not None:
        summary += f" that {since.name} lacks"
    total, whose = len(vocabulary.ordinary_indexes), "its"
    if codes := list(dict.fromkeys(map(parse_language, languages))):
        sizes = language_sizes(vocabulary, chosen)
        total = sum(sizes[code] for code in codes)
        whose = f"its {listed_languages(codes)}"
    summary += f", {percent(found / max(total, 1))} of {whose} tokens"
    if ancestors:
        inherited = ", ".join(f"{n:,} from {name}" for name, n in ancestors.most_common())
        summary += f" ({found - ancestors.total():,} its own; inherited: {inherited})"
    return summary


def _hints(findings: int, groups: int, level: Level, by_family: bool) -> str:
    hints = [f"{count(findings, 'finding')} in {count(groups, 'family', 'families')}."]
    if groups < findings and not by_family:
        hints.append("--families groups them.")
    hints.append("--level possible adds more." if level == "likely" else "A ? marks `possible`.")
    if findings:
        hints.append("Meanings are model-written: `inspector show ID` adds a dictionary's.")
    return " ".join(hints)


def _next_step(vocabulary: Vocabulary, chosen: Sequence[Finding], languages: Sequence[str]) -> Step:
    if any(finding.category in TRADES and finding.level == "likely" for finding in chosen):
        only = ["--language", ",".join(languages)] if languages else []
        purpose = "see how much of the text was spam"
        return step(purpose, "mixture", "--of", "is:contaminated", *only, vocabulary)
    first = show_first(vocabulary, (finding.id for finding in chosen))
    return first or step("look for wasted entries", "defects", vocabulary)


def _missing_verdicts(audit: Audit) -> list[str]:
    if not audit.review or audit.marks:
        return []
    lack = "has none for this vocabulary's digest" if audit.review.exists() else "is missing"
    return [f"No verdicts apply: {audit.review.name} {lack}."]


def overview(vocabulary: Vocabulary, audit: Audit, progress: Progress) -> Result[Any]:
    return run(vocabulary, audit, select(audit, "likely"), "likely", by_family=True)
