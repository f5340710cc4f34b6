"""Have a served model read tokens, and give its answers as a sheet for `review --from`."""

from collections import Counter
from dataclasses import dataclass

from inspector.analysis.find.asking import check_arguments, reuse_notes
from inspector.analysis.find.judge.candidates import Candidates, choose_candidates
from inspector.analysis.find.judge.dry_run import rehearse
from inspector.analysis.find.judge.hearing import Hearing
from inspector.analysis.find.judge.prompt import LABELS
from inspector.analysis.find.judge.rows import masking_adult, sheet_rows
from inspector.analysis.find.review import ReviewRow
from inspector.analysis.query.grammar import parse
from inspector.analysis.result import Result, rows_of
from inspector.analysis.steps import EXPORT, step
from inspector.contamination.findings import TRADES
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count, some
from inspector.review.audit import Audit
from inspector.server.client import connect
from inspector.server.settings import PARALLEL, TIMEOUT, Server

_MOST_REASONS = 6


@dataclass(frozen=True, kw_only=True)
class Judged(Result[ReviewRow]):
    @property
    def ids(self) -> list[int]:
        """The ids of the confirmed tokens only, since a list of ids can't hold verdicts."""
        return [row["id"] for row in self.rows if row["verdict"] == "confirmed"]


def judge(
    vocabulary: Vocabulary,
    query: str = "",
    *,
    server: str | None = None,
    model: str | None = None,
    api: str | None = None,
    tokens: int | None = None,
    dry_run: bool = False,
    parallel: int = PARALLEL,
    timeout: float = TIMEOUT,
    fresh: bool = False,
    mask: bool = False,
    audit: Audit | None = None,
) -> list[ReviewRow]:
    """Return a row for each token that the model at the URL `server` calls spam or junk.

    It reads the tokens of the query, or else the 5,000 least explained. Each finding that it reads
    has a row too. Nothing is stored. Needs the extra `server`.
    """
    check_arguments(server, tokens, dry_run=dry_run)
    chosen = None if server is None else Server(server, model, api, parallel, timeout, fresh)
    audit = audit or Audit(vocabulary)
    view = audit.masked() if mask else vocabulary
    candidates = choose_candidates(audit, parse(query), tokens)
    if dry_run or chosen is None:
        return rows_of(rehearse(view, candidates))
    return rows_of(run(view, audit, candidates, chosen))


def run(
    vocabulary: Vocabulary,
    audit: Audit,
    candidates: Candidates,
    server: Server,
    progress: Progress = silent,
) -> Judged:
    with connect(server, ("chat", "completions"), progress) as client:
        hearing = Hearing(client)
        hearing.hear(candidates.tokens)
    answers, tally = hearing.answers, hearing.tally
    vocabulary = masking_adult(vocabulary, answers)
    rows = sheet_rows(vocabulary, audit, answers, client.model)
    labels = Counter(answer.label for answer in answers.values())
    spam = sum(labels[trade] for trade in TRADES)
    verdicts = Counter(row["verdict"] for row in rows)
    summary = (
        f"{client.model} read {count(len(answers), 'token')}, and calls {spam:,} spam and "
        f"{verdicts['confirmed'] - spam:,} junk."
    )
    if findings := sum(audit.finding(token_id) is not None for token_id in answers):
        summary += f" It calls {verdicts['dismissed']:,} of {count(findings, 'finding')} clean."
    if tally.total:
        summary += f" It got {tally.total - tally.wrong:,} of {tally.total:,} controls right."
    notes = [*candidates.notes, *reuse_notes(client)]
    if rows:
        notes.append("These are a model's opinions, and none is stored.")
    importing = step("check the sheet, and import it", "review", "--from", EXPORT, vocabulary)
    return Judged(
        vocabularies=[vocabulary],
        row_type=ReviewRow,
        rows=rows,
        rows_are="tokens",
        view="judge",
        summary=summary,
        asides=[summary],
        notes=notes,
        next_step=importing if rows else None,
        warnings=_unanswered_warnings(hearing.unanswered),
        about={
            "model": client.model,
            "labels": {label: labels[label] for label in LABELS},
            "controls": tally._asdict(),
            "unanswered_ids": sorted(hearing.unanswered),
        },
        noun="tokens",
    )


def _unanswered_warnings(unanswered: dict[int, str]) -> list[str]:
    warnings = []
    for why, number in Counter(unanswered.values()).most_common(_MOST_REASONS):
        ids = some(
            [str(token_id) for token_id in sorted(unanswered) if unanswered[token_id] == why]
        )
        warnings.append(f"No answer for {count(number, 'token')} ({ids}) in two tries: {why}.")
    return warnings
