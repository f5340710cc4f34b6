"""Commands that look for faults: `suspicious`, `review`, `defects`, `undertrained`, `report`."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import click

from inspector.analysis import defects as checks
from inspector.analysis import suspicious as found
from inspector.analysis import undertrained as embeddings
from inspector.cli import options
from inspector.cli.ids import parse_ids
from inspector.cli.request import Request
from inspector.contamination.findings import CATEGORIES, DETECTOR_VERSION, LEVELS, Level
from inspector.contamination.review import Mark, Verdict
from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count
from inspector.output.views import findings
from inspector.sources.network import Network

_weights = click.option(
    "--weights", metavar="PATH", help="Safetensors: a file, a folder or a hub id."
)
_unused = click.option(
    "--unused", metavar="IDS", default="", help="Ids never trained, as in 5,177-187."
)


@options.command(
    "suspicious --families",
    "suspicious --category gambling --script Han -o gambling.csv",
    "suspicious -v tokenizer.json --fail-at 1",
)
@click.option(
    "--level", type=options.Choice(LEVELS), default="likely", help="possible includes likely."
)
@click.option(
    "--category",
    "categories",
    type=options.Choice(CATEGORIES),
    multiple=True,
    metavar="CATEGORY",
    help=f"{', '.join(CATEGORIES)}.",
)
@options.script()
@click.option("--families", is_flag=True, help="Group the findings under their stems.")
@options.fail_at()
@options.vocab()
@options.findings()
@options.output(tokens=True)
def suspicious(
    request: Request,
    level: Level,
    categories: Sequence[str],
    script: str | None,
    families: bool,
    fail_at: int | None,
) -> None:
    """Find tokens that betray spam in the training text."""
    vocabulary = request.vocabulary(exact=fail_at is not None)
    audit, view, columns = request.audit(vocabulary), request.view(vocabulary), request.columns
    chosen = found.select(audit, level, categories, script)
    groups = found.group(chosen)
    summary = findings.summary(vocabulary, chosen, level)
    about = {"detector": {"version": DETECTOR_VERSION, "level": level, "findings": len(chosen)}}
    if families:
        grouped = [
            found.family_row(group, request.mask) for group in request.first(groups, 0, "families")
        ]
    else:
        shown = [view.row_of(finding.id) for finding in request.first(chosen, 0, "findings")]
        rows = [found.finding_row(audit, token) for token in view.tokens_at(shown)]
    hints = ["--families groups them."] if len(groups) < len(chosen) and not families else []
    hints += [
        "--level possible adds weaker evidence." if level == "likely" else "A ? marks `possible`."
    ]
    tally = f"{count(len(chosen), 'finding')} in {count(len(groups), 'family', 'families')}."
    request.footnote(" ".join([tally, *hints]))
    request.footnote(found.CAVEAT)
    if families:
        request.emit(
            [vocabulary],
            grouped,
            found.FamilyRow,
            lambda: chain(summary, findings.families(grouped, columns)),
            **about,
        )
    else:
        request.emit(
            [vocabulary],
            rows,
            found.FindingRow,
            lambda: chain(summary, findings.findings(view, rows, columns)),
            **about,
        )
    request.gate(len(chosen), fail_at, count(len(chosen), "finding"))


@options.command("review 181081 185118 --confirm --note 'checked'", "review 4046 --clear", "review")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--confirm", is_flag=True, help="The tokens join the list of findings.")
@click.option("--dismiss", is_flag=True, help="The tokens leave it.")
@click.option("--clear", is_flag=True, help="Forget the verdict and the note.")
@click.option("--note", metavar="TEXT", help="Keep a note with the tokens.")
@options.vocab()
@options.review_file()
@options.mask()
@options.output(tokens=True)
def review(
    request: Request,
    ids: Sequence[str],
    confirm: bool,
    dismiss: bool,
    clear: bool,
    note: str | None,
) -> None:
    """Confirm or dismiss tokens, or list your verdicts."""
    changes = confirm or dismiss or clear or note is not None
    chosen = list(dict.fromkeys(parse_ids(ids)))
    if confirm + dismiss + clear > 1:
        raise InspectorError(
            "A token has one verdict. Give one of --confirm, --dismiss and --clear."
        )
    if changes and not chosen:
        raise InspectorError(
            "No token is named. Give ids, as in `inspector review 4046 --confirm`."
        )
    vocabulary = request.vocabulary(exact=True)
    audit = request.audit(vocabulary)
    verdict: Verdict | None = "confirmed" if confirm else "dismissed" if dismiss else None

    def edit(_: int, old: Mark) -> Mark:
        old = Mark() if clear else old
        return Mark(verdict or old.verdict, old.note if note is None else note or None)

    request.footnote(f"Verdicts are kept in {audit.review_file.path}.")
    if changes:
        audit.change_marks(chosen, edit)
    view = request.view(vocabulary)
    rows = [
        found.review_row(audit, view[i]) for i in request.first(chosen or sorted(audit.marks), 0)
    ]
    request.emit(
        [vocabulary], rows, found.ReviewRow, lambda: findings.verdicts(view, rows, request.columns)
    )


@options.command(
    "defects -v bert-base-chinese", "defects -v tokenizer.json --type dead --fail-at 1"
)
@click.option(
    "--type",
    "types",
    type=options.Choice(checks.TYPES),
    multiple=True,
    metavar="TYPE",
    help=f"{', '.join(checks.TYPES)}.",
)
@options.fail_at()
@options.vocab(encodes=True)
@options.mask()
@options.output(tokens=True)
def defects(request: Request, types: Sequence[str], fail_at: int | None) -> None:
    """Find the entries that a vocabulary wastes."""
    vocabulary = request.vocabulary(exact=fail_at is not None)
    checkup, view = (
        checks.check(vocabulary, types, request.terminal.progress),
        request.view(vocabulary),
    )
    for note in checkup.notes:
        request.terminal.notice(note)
    rows = [
        checks.defect_row(view, defect) for defect in request.first(checkup.defects, noun="defects")
    ]
    request.emit(
        [vocabulary],
        rows,
        checks.DefectRow,
        lambda: findings.defects(view, checkup.defects, rows, request.columns),
    )
    request.gate(len(checkup.defects), fail_at, count(len(checkup.defects), "defect"))


@options.command("undertrained -v openai-community/gpt2", "undertrained -v ./model --unused 3-9")
@_weights
@_unused
@options.vocab()
@options.findings()
@options.output(tokens=True)
def undertrained(request: Request, weights: str | None, unused: str) -> None:
    """Find tokens that the model barely saw, by its embeddings.

    Only the embedding matrix is read, by default from the vocabulary's own repository or folder.
    """
    vocabulary = request.vocabulary(exact=True)
    scores, view = _score(request, vocabulary, weights, unused), request.view(vocabulary)
    shown = request.first(list(scores.by_id), 30, "tokens")
    rows = scores.rows(view, request.audit(vocabulary), len(shown))
    if request.chosen_format != "table":
        request.terminal.notice(
            f"Indicator: {scores.indicator}. Unused tokens: {scores.reference}."
        )
    request.footnote(embeddings.CAVEAT, always=True)
    request.emit(
        [vocabulary],
        rows,
        embeddings.UndertrainedRow,
        lambda: findings.undertrained(view, scores, rows, request.columns),
        indicator=scores.indicator,
        unused=scores.reference,
    )


def _score(
    request: Request, vocabulary: Vocabulary, weights: str | None, unused: str
) -> embeddings.Scores:
    network = Network(request.offline, request.terminal.progress)
    return embeddings.score(
        vocabulary, weights, parse_ids([unused]), network, request.terminal.notice
    )


@options.command("report -o audit.html", "report -v cl100k -v o200k --mask -o compared.html")
@click.option("-o", "--output", "page", type=options.FILE, required=True, help="The page to write.")
@_weights
@_unused
@options.vocab(several=True, encodes=True)
@options.findings()
def report(request: Request, page: Path, weights: str | None, unused: str) -> None:
    """Write an audit as one self-contained HTML page.

    --weights adds the under-trained tokens of the first vocabulary.
    """
    from inspector.output.report.page import write_report

    if page.suffix.lower() not in (".html", ".htm"):
        raise InspectorError(f"A report is a web page. End the name {page} in .html.")
    vocabularies = request.vocabularies(exact=weights is not None)
    audits = list(map(request.audit, vocabularies))
    request.check_not_an_input(page)
    scores = _score(request, vocabularies[0], weights, unused) if weights else None
    write_report(page, audits, mask=request.mask, scores=scores, progress=request.terminal.progress)
    request.terminal.notice(f"Wrote {page}.")
