"""Ask a served model to repeat tokens, and say which of them are glitches."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from inspector.analysis.find.asking import check_arguments, reuse_notes
from inspector.analysis.find.embedding_scores import score
from inspector.analysis.find.probe.candidates import Candidates, choose_candidates
from inspector.analysis.find.probe.controls import failing_scripts, script_group
from inspector.analysis.find.probe.dry_run import rehearse
from inspector.analysis.find.probe.grading import (
    GLITCH_BELOW,
    OUTCOMES,
    WEAK_BELOW,
    Grade,
    Outcome,
    untested,
)
from inspector.analysis.find.probe.plan import Plan, make_plan
from inspector.analysis.find.probe.rows import ProbeRow, probe_rows, untested_notes
from inspector.analysis.find.probe.tokenizer import another_tokenizer, check_tokenizer
from inspector.analysis.find.probe.trial import MISCOUNTED, Trial
from inspector.analysis.query.grammar import parse
from inspector.analysis.result import Result, guess_warnings, rows_of
from inspector.analysis.steps import EXPORT, Step, step
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Token, Vocabulary
from inspector.core.wording import count, listed
from inspector.encoding.encoders import encoder_for
from inspector.review.audit import Audit
from inspector.server.client import Client, connect
from inspector.server.settings import PARALLEL, TIMEOUT, Server
from inspector.sources.network import Network
from inspector.writers.original import has_original

_MAY_BE_MISCOUNTED = 0.1
_MOST_IDS_TO_TYPE = 30


@dataclass(frozen=True, kw_only=True)
class Probe(Result[ProbeRow]):
    grades: Mapping[int, Grade]
    """Every candidate's, worst first. Their replies are not masked."""

    @property
    def failures(self) -> list[tuple[int, Grade]]:
        return [item for item in self.grades.items() if item[1].outcome in ("glitch", "weak")]


def probe(
    vocabulary: Vocabulary,
    query: str = "",
    *,
    server: str | None = None,
    model: str | None = None,
    api: str | None = None,
    tokens: int | None = None,
    all: bool = False,
    dry_run: bool = False,
    weights: str | os.PathLike[str] | None = None,
    unused: Iterable[int] = (),
    parallel: int = PARALLEL,
    timeout: float = TIMEOUT,
    fresh: bool = False,
    mask: bool = False,
    audit: Audit | None = None,
) -> list[ProbeRow]:
    """Return a row for each token that the model at the URL `server` fails to repeat.

    With `all`, every token of the query has a row. Needs the extra `server`.
    """
    check_arguments(server, tokens, dry_run=dry_run)
    chosen = None if server is None else Server(server, model, api, parallel, timeout, fresh)
    audit = audit or Audit(vocabulary)
    view = audit.masked() if mask else vocabulary
    scores = None
    if weights is not None:
        scores = score(vocabulary, os.fspath(weights), list(unused), Network())
    candidates = choose_candidates(audit, parse(query), scores)
    if dry_run or chosen is None:
        return rows_of(rehearse(view, candidates, api, tokens))
    return rows_of(run(view, candidates, chosen, most=tokens, every_row=all))


def run(
    vocabulary: Vocabulary,
    candidates: Candidates,
    server: Server,
    *,
    most: int | None = None,
    every_row: bool = False,
    progress: Progress = silent,
) -> Probe:
    """Ask about at most `most` of the candidates. The rows are the glitches, or `every_row`."""
    encoder_for(vocabulary)  # refuses a vocabulary that can't encode, before anything is sent
    with connect(server, progress=progress) as client:
        checked = check_tokenizer(client, vocabulary)
        plan = make_plan(vocabulary, candidates, client.api, most, progress)
        controls, asked, warnings = _ask(client, vocabulary, plan) if plan.asked else ({}, {}, [])
    if not checked:
        warnings.append(
            "The server gives no counts of tokens, so it is not certain that its tokenizer is this "
            "vocabulary. If it is another, the outcomes mean nothing."
        )
    if client.api == "chat" and not server.api and not urlsplit(server.url).path.strip("/"):
        warnings.append("At this address only chat works. For completions, try it with /v1.")
    grades = dict(sorted((asked | plan.left_out).items(), key=lambda item: _badness(item[1])))
    outcomes = Counter(grade.outcome for grade in grades.values())
    of_controls = Counter(grade.outcome for grade in controls.values())
    glitches = [token_id for token_id, grade in grades.items() if grade.outcome == "glitch"]
    summary = (
        f"{client.model} fails to repeat {_rate(outcomes, 'candidate')}, "
        f"and {_rate(of_controls, 'control')}."
    )
    if not plan.asked:
        summary = f"There is no token to ask {client.model} about."
    return Probe(
        vocabularies=[vocabulary],
        row_type=ProbeRow,
        rows=probe_rows(vocabulary, list(grades) if every_row else glitches, grades),
        rows_are="tokens",
        view="probe",
        summary=summary,
        asides=[summary],
        notes=[
            f"The candidates are {candidates.source}. Outcomes: "
            f"{listed([f'{outcomes[outcome]:,} {outcome}' for outcome in OUTCOMES])}.",
            *([_method(client.api, grades.values())] if plan.asked else []),
            *untested_notes(grades.values()),
            *reuse_notes(client),
        ],
        next_step=_next_step(vocabulary, glitches, every_row=every_row),
        warnings=[*([] if checked else guess_warnings([vocabulary])), *warnings],
        about={
            "model": client.model,
            "api": client.api,
            "tokenizer_checked": checked,
            "candidates": {outcome: outcomes[outcome] for outcome in OUTCOMES},
            "controls": {outcome: of_controls[outcome] for outcome in OUTCOMES},
        },
        noun="tokens",
        grades=grades,
    )


def _next_step(vocabulary: Vocabulary, glitches: list[int], *, every_row: bool) -> Step | None:
    if not glitches:
        return None
    if len(glitches) <= _MOST_IDS_TO_TYPE:
        query = f"id:{','.join(map(str, sorted(glitches)))}"
    elif every_row:
        return Step(
            "Next, to save the glitches alone, replace --all with",
            ("-o", "glitches.csv"),
            is_whole=False,
        )
    else:
        query = f"id:@{EXPORT}"
    if has_original(vocabulary):
        return step("prune the glitches", "prune", query, vocabulary, "--save", "DIR/")
    return step("ban the glitches", "ban", query, vocabulary, "--for", "ENGINE")


def _ask(
    client: Client, vocabulary: Vocabulary, plan: Plan
) -> tuple[dict[Token, Grade], dict[int, Grade], list[str]]:
    """Return the grades of the controls and of the candidates, and warnings."""
    trial = Trial(client, plan.controls)
    controls = trial.grade_controls()
    _check_counts(client, vocabulary, controls)
    failing = failing_scripts(client.model, controls)
    grades = {
        token: untested(f"the model fails the controls in {script}")
        for token in plan.asked
        if (script := script_group(token.text or "")) in failing
    }
    asked = trial.grade([t for t in plan.asked if t not in grades], "Asking about the candidates")
    _check_counts(client, vocabulary, asked)
    warnings = [
        f"The model fails {rate} controls in {script}, so those candidates have no outcome."
        for script, rate in failing.items()
    ]
    covered = {script_group(t.text or "") for t, g in controls.items() if g.outcome != "untested"}
    if bare := sorted({script_group(token.text or "") for token in asked} - covered):
        warnings.append(
            f"There are no controls in {listed(bare)}, so a failure there may be due to the script."
        )
    return controls, {token.id: grade for token, grade in (grades | asked).items()}, warnings


def _check_counts(client: Client, vocabulary: Vocabulary, grades: Mapping[Token, Grade]) -> None:
    """Refuse a tokenizer that differs in just these tokens, as a pruned copy does."""
    differing = [token for token, grade in grades.items() if grade.note == MISCOUNTED]
    if len(differing) > _MAY_BE_MISCOUNTED * len(grades):
        evidence = (
            f"it cuts the prompts of {len(differing):,} of {count(len(grades), 'token')} "
            f"otherwise, such as that of {differing[0].id}"
        )
        raise another_tokenizer(client, vocabulary, evidence)


def _badness(grade: Grade) -> tuple[int, float]:
    return OUTCOMES.index(grade.outcome), 1 if grade.probability is None else grade.probability


def _rate(outcomes: Counter[Outcome], noun: str) -> str:
    return f"{outcomes['glitch']:,} of {count(outcomes.total() - outcomes['untested'], noun)}"


def _method(api: str, grades: Iterable[Grade]) -> str:
    if any(grade.probability is not None for grade in grades):
        return (
            f"Asked through {api}. A glitch is repeated with a probability under {GLITCH_BELOW} "
            f"after both of two prompts, and a weak token under {WEAK_BELOW}."
        )
    return (
        f"Asked through {api}, without probabilities. A glitch is repeated after neither of two "
        "prompts, and a weak token after only one."
    )
