"""A vocabulary's findings in a few plain sentences."""

from collections import Counter
from collections.abc import Iterator

from inspector.analysis.audit.suspicious import tally
from inspector.contamination.findings import MEANINGS
from inspector.core.wording import count, percent
from inspector.output.report.data import ReportData


def sentences(dossier: ReportData) -> list[str]:
    parts = (_contamination, _coverage, _defects, _cost)
    return list(filter(None, (" ".join(part(dossier)) for part in parts)))


def _contamination(dossier: ReportData) -> Iterator[str]:
    total, likely = dossier.info["ordinary"], dossier.likely
    if likely:
        categories = tally(dossier.vocabulary, likely)
        (first, largest), *others = categories.items()
        script, most = sum(categories.values(), Counter[str]()).most_common(1)[0]
        yield (
            f"{len(likely):,} of its {total:,} tokens ({percent(len(likely) / max(total, 1))}) "
            "likely came from spam or other junk in the tokenizer's training text."
        )
        if script in dossier.scripts and 2 * most > len(likely) > 1:
            yield f"Of those, {most:,} are in {script} script{' (Chinese)' * (script == 'Han')}."
        then = f", then {MEANINGS[others[0][0]]} ({others[0][1].total():,})" if others else ""
        yield f"The largest kind is {MEANINGS[first]} ({largest.total():,}){then}."
    else:
        yield f"None of its {total:,} tokens is a likely sign of spam in the training text."
    if weaker := len(dossier.possible):
        yield f"Weaker evidence marks {count(weaker, 'other token')} as possible."
    verdicts = Counter(mark.verdict for mark in dossier.audit.marks.values())
    if verdicts["confirmed"] or verdicts["dismissed"]:
        yield (
            f"The auditor confirmed {verdicts['confirmed']:,} and dismissed "
            f"{verdicts['dismissed']:,}, and these counts follow those verdicts."
        )


def _coverage(dossier: ReportData) -> Iterator[str]:
    if top := next(iter(dossier.scripts.values()), None):
        yield (
            f"It has tokens in {count(len(dossier.scripts), 'script')}; {top['script']} takes "
            f"{percent(top['share'])} of the vocabulary."
        )
    if fragments := dossier.info["fragments"]:
        yield f"It holds {count(fragments, 'byte fragment')}: tokens that are not whole characters."


def _defects(dossier: ReportData) -> Iterator[str]:
    if worst := max(dossier.causes, key=lambda cause: cause.size, default=None):
        defects = count(len(dossier.checkup.defects), "defect")
        yield f"It has {defects}. The commonest cause, with {worst.size:,}: {worst.cause}."
    elif not dossier.checkup.notes:
        yield "No entry is wasted."


def _cost(dossier: ReportData) -> Iterator[str]:
    spelled = [row for row in dossier.costs.values() if row["premium"]]
    if len(spelled) > 1:
        dearest = max(spelled, key=lambda row: row["tokens"])
        yield (
            f"On a short sample, {dearest['language']} costs the most: "
            f"{dearest['premium']:.1f} times the tokens of English"
            f"{', and some of it cannot be spelled at all' * bool(dearest['unknown'])}."
        )
