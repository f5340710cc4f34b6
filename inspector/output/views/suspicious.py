"""Findings: a count of each category, and then the tokens or their families."""

from collections.abc import Iterator, Sequence

from inspector.analysis.find import suspicious
from inspector.analysis.find.finding_rows import FamilyRow, FindingRow
from inspector.analysis.find.suspicious import Findings
from inspector.contamination.findings import Finding
from inspector.core.display import MASK
from inspector.core.vocabulary import Token, Vocabulary
from inspector.core.wording import some
from inspector.output.lines import Line, Span, bar, dim, flow, line, table, with_details
from inspector.output.lines import width as line_width
from inspector.output.table import finding_label, heading
from inspector.output.views.tokens import named, with_joint

_BEFORE_TOKEN = 43
"""The width of the columns before the token, with ids of six digits."""


def draw(result: Findings, width: int) -> Iterator[Line]:
    yield from heading(result, width)
    yield from _categories(result.vocabulary, result.findings)
    if result.row_type is FamilyRow:
        yield from _families(result.rows, width)
    else:
        yield from _findings(result.vocabulary, result.rows, width)


def _categories(vocabulary: Vocabulary, findings: Sequence[Finding]) -> Iterator[Line]:
    if findings:
        yield []
        yield from table(
            ("category", ">tokens", "", "by script"),
            (
                (
                    Span(category, category),
                    f"{scripts.total():,}",
                    bar(scripts.total() / len(findings), 12, category),
                    some([f"{name} {n:,}" for name, n in scripts.most_common()], 3),
                )
                for category, scripts in suspicious.tally(vocabulary, findings).items()
            ),
        )


def _findings(vocabulary: Vocabulary, rows: Sequence[FindingRow], width: int) -> Iterator[Line]:
    cells = (
        (
            row["id"],
            row["rank"],
            finding_label(row),
            f"{row['score']:.2f}",
            row["language"] or "",
            _token(vocabulary[row["id"]], width - _BEFORE_TOKEN),
        )
        for row in rows
    )
    headings = (">id", ">rank", "category", ">score", "lang", "token")
    return with_details(table(headings, cells), list(map(_details, rows)), width)


def _token(token: Token, room: int) -> Line:
    """Draw the token with its last merge marked, if there is room for that."""
    marked = with_joint(token)
    return marked if line_width(marked) <= room else line(named(token))


def _details(row: FindingRow) -> list[str]:
    details = list(row["reasons"])
    if row["gloss"] and not any(row["gloss"] in reason for reason in details):
        details.insert(0, f"gloss: {row['gloss']}")
    if row["inherited_from"]:
        details.append(f"inherited from {row['inherited_from']}")
    if row["note"]:
        details.append(f"your note: {row['note']}")
    return details


def _families(rows: Sequence[FamilyRow], width: int) -> Iterator[Line]:
    if not rows:
        return
    yield []
    cells = (
        (
            row["count"],
            finding_label(row),
            line(row["family"] or MASK, "  ", dim(_gist(row, width))),
        )
        for row in rows
    )
    yield from table((">tokens", "category", "family, and its meaning or evidence"), cells)


def _gist(row: FamilyRow, width: int) -> str:
    whole = row["gloss"] or row["reasons"][0]
    words = next(flow(whole.split(" "), max(width - 26 - 2 * len(row["family"]), 20)))
    gist = "".join(span.text for span in words)
    return gist if gist == whole else gist + " …"
