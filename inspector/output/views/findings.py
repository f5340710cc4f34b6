"""What is wrong with a vocabulary: contamination, verdicts, defects and under-trained tokens."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log1p

from inspector.analysis.audit import suspicious
from inspector.analysis.audit.defects import Defect, DefectRow
from inspector.analysis.audit.suspicious import FamilyRow, FindingRow, ReviewRow
from inspector.analysis.audit.undertrained import Scores, UndertrainedRow
from inspector.analysis.compare.distributions import histogram
from inspector.contamination.findings import Finding
from inspector.core.display import MASK
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count
from inspector.output.lines import Line, Span, bar, dim, flow, line, percent, prose, table
from inspector.output.views.tokens import finding_label, named, seam, title

_INDENT = " " * 8


def summary(vocabulary: Vocabulary, findings: Sequence[Finding], level: str) -> Iterator[Line]:
    share = percent(len(findings) / max(len(vocabulary.ordinary_indexes), 1))
    levels = "likely" if level == "likely" else "likely or possible"
    yield title(vocabulary, f"{count(len(findings), levels + ' finding')}, {share} of its tokens")
    if findings:
        yield []
        yield from table(
            ("category", ">tokens", "", "by script"),
            (
                (
                    Span(category, category),
                    f"{scripts.total():,}",
                    bar(scripts.total() / len(findings), 12, category),
                    ", ".join(f"{name} {n:,}" for name, n in scripts.most_common(3))
                    + ", …" * (len(scripts) > 3),
                )
                for category, scripts in suspicious.tally(vocabulary, findings).items()
            ),
        )


def _with_details(
    lines: Iterator[Line], details: Sequence[Sequence[str]], columns: int
) -> Iterator[Line]:
    """A table in which each row is followed by its sentences."""
    if not details:
        return
    yield []
    yield next(lines)
    for drawn, sentences in zip(lines, details, strict=True):
        yield drawn
        for sentence in sentences:
            yield from prose(sentence, columns, "dim", first=_INDENT)


def findings(vocabulary: Vocabulary, rows: Sequence[FindingRow], columns: int) -> Iterator[Line]:
    cells = ((r["id"], r["rank"], finding_label(r), seam(vocabulary[r["id"]])) for r in rows)
    details = [r["reasons"] + ([f"your note: {r['note']}"] if r["note"] else []) for r in rows]
    return _with_details(table((">id", ">rank", "category", "token"), cells), details, columns)


def families(rows: Sequence[FamilyRow], columns: int) -> Iterator[Line]:
    if not rows:
        return
    yield []
    cells = (
        (
            row["count"],
            finding_label(row),
            line(row["family"] or MASK, "  ", dim(_gist(row, columns))),
        )
        for row in rows
    )
    yield from table((">tokens", "category", "family, and its meaning or evidence"), cells)


def _gist(row: FamilyRow, columns: int) -> str:
    whole = row["gloss"] or row["reasons"][0]
    words = next(flow(whole.split(" "), max(columns - 26 - 2 * len(row["family"]), 20)))
    gist = "".join(span.text for span in words)
    return gist if gist == whole else gist + " …"


def verdicts(vocabulary: Vocabulary, rows: Sequence[ReviewRow], columns: int) -> Iterator[Line]:
    reviewed = sum(bool(row["verdict"] or row["note"]) for row in rows)
    yield title(vocabulary, count(reviewed, "reviewed token"))
    cells = ((row["id"], row["verdict"], named(vocabulary[row["id"]])) for row in rows)
    notes = [[row["note"]] if row["note"] else [] for row in rows]
    yield from _with_details(table((">id", "verdict", "token"), cells), notes, columns)


def defects(
    vocabulary: Vocabulary, found: Sequence[Defect], rows: Sequence[DefectRow], columns: int
) -> Iterator[Line]:
    yield title(vocabulary, count(len(found), "defect"))
    if not found:
        return
    cells = []
    for kind, total in Counter(defect.type for defect in found).items():
        causes = Counter(defect.flaw.cause for defect in found if defect.type == kind).most_common()
        parts = [("", *cause) for cause in causes] if len(causes) > 1 else []
        for name, cause, n in [(kind, "" if parts else causes[0][0], total), *parts]:
            cells.append((Span(name, "warn"), f"{n:,}", percent(n / len(vocabulary)), cause))
    yield []
    yield from table(("type", ">count", ">share", "cause"), cells)
    listed = table(
        (">id", "type", "token"),
        ((r["id"], r["type"], r["display"] or MASK * bool(r["bytes"])) for r in rows),
    )
    yield from _with_details(listed, [[row["reason"]] for row in rows], columns)


def undertrained(
    vocabulary: Vocabulary, scores: Scores, rows: Sequence[UndertrainedRow], columns: int
) -> Iterator[Line]:
    yield title(vocabulary, f"{count(len(scores.by_id), 'text token')} scored by {scores.tensor}")
    yield from prose(scores.indicator, columns, first=dim("indicator  "))
    yield from prose(scores.reference, columns, first=dim("unused     "))
    yield []
    bins = histogram(scores.by_id.values(), 12)
    most = log1p(max((b.size for b in bins), default=1))
    yield from table(
        (">score from", ">tokens", "log scale"),
        ((f"{b.low:.3f}", f"{b.size:,}", bar(log1p(b.size) / most, 40)) for b in bins),
    )
    yield []
    yield from table(
        (">score", ">id", "finding", "token"),
        (
            (f"{r['score']:.6f}", r["id"], finding_label(r), named(vocabulary[r["id"]]))
            for r in rows
        ),
    )
