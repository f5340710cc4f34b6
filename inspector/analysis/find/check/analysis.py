"""Run every check on a model, and list the problems, worst first."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypedDict

from inspector.analysis.find.check import bad_tokens, special_tokens
from inspector.analysis.find.check.config_files import config
from inspector.analysis.find.check.copies import copies
from inspector.analysis.find.check.dropped_text import dropped_text
from inspector.analysis.find.check.embedding_rows import beyond_model
from inspector.analysis.find.check.model import Model
from inspector.analysis.find.check.pattern import pattern
from inspector.analysis.find.check.problems import SEVERITIES, NotApplicableError, Problem, Severity
from inspector.analysis.find.check.start_token import start_token
from inspector.analysis.find.check.stop_token import stop_token
from inspector.analysis.find.check.template import template
from inspector.analysis.find.embedding_scores import score, undertrained_ids
from inspector.analysis.result import Column, Result, rows_of
from inspector.analysis.steps import Step, step
from inspector.contamination.coverage import blind_spots
from inspector.core.errors import InspectorError, UnavailableError
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count, listed
from inspector.loaders.model.copies import copies_beside
from inspector.review.audit import Audit
from inspector.sources.network import Network

Check = Callable[[Model], Iterable[Problem]]

# Among problems of one severity, those of an earlier check come first.
_OF_FILES: dict[str, Check] = {
    "config": config,
    "stop-token": stop_token,
    "template": template,
    "start-token": start_token,
    "special-token": special_tokens.special_token,
    "added-ids": special_tokens.added_ids,
    "beyond-model": beyond_model,
    "copies": copies,
    "pattern": pattern,
    "pad-token": special_tokens.pad_token,
    "dropped-text": dropped_text,
}


class CheckRow(TypedDict):
    vocab: str
    check: str
    severity: Severity
    message: str
    fix: str
    file: str | None
    ids: list[int]


@dataclass(frozen=True, kw_only=True)
class Checked(Result[CheckRow]):
    errors: int
    undertrained: Sequence[int] | None
    """The ids that stand out, or None without weights."""
    failed: Sequence[str]
    """The checks that had something to look at, and could not run."""
    files: Sequence[Path]
    """The files of the model that were read."""


def check(
    vocabulary: Vocabulary,
    weights: str | os.PathLike[str] | None = None,
    *,
    offline: bool = False,
    audit: Audit | None = None,
) -> list[CheckRow]:
    """Return the problems of the model that a vocabulary was loaded from, worst first.

    Weights in its folder are read. `weights` names others: a file, a folder or a hub id.
    """
    path = None if weights is None else os.fspath(weights)
    return rows_of(run(vocabulary, audit or Audit(vocabulary), path, Network(offline)))


def overview(vocabulary: Vocabulary, audit: Audit, progress: Progress) -> Checked:
    """Check the files that are at hand. Nothing is downloaded."""
    return run(vocabulary, audit, None, Network(True, progress))


def run(vocabulary: Vocabulary, audit: Audit, weights: str | None, network: Network) -> Checked:
    model, outcome = _model(vocabulary, weights, network), _Outcome()
    untrained: list[int] | None = None
    if weights is not None:  # the user asked for these, so a failure is an error
        untrained = score(vocabulary, weights, [], network).standing_out
    for done, (name, run_check) in enumerate(_OF_FILES.items()):
        network.progress("Checking the model", done, len(_OF_FILES))
        outcome.run(name, partial(run_check, model))
    outcome.run("contamination", partial(bad_tokens.contamination, model, audit))
    try:
        untrained = _from_own_weights(model) if untrained is None else untrained
    except NotApplicableError as reason:
        outcome.skipped["undertrained"] = str(reason)
    else:
        outcome.run("undertrained", partial(bad_tokens.undertrained, model, untrained))
    return _result(vocabulary, model, outcome, untrained)


class _Outcome:
    def __init__(self) -> None:
        self.problems: dict[str, list[Problem]] = {}
        self.skipped: dict[str, str] = {}
        self.failed: dict[str, str] = {}

    def run(self, name: str, run_check: Callable[[], Iterable[Problem]]) -> None:
        try:
            self.problems[name] = list(run_check())
        except NotApplicableError as reason:
            self.skipped[name] = str(reason)
        except InspectorError as error:
            self.failed[name] = str(error)


def _model(vocabulary: Vocabulary, weights: str | None, network: Network) -> Model:
    if vocabulary.source.repository is None:
        return Model(vocabulary, weights=weights)
    from inspector.sources import whole_model

    return Model(*whole_model.fetch(vocabulary, network), weights)


def _from_own_weights(model: Model) -> list[int]:
    """Read the weights that are in the model's folder or in a cache."""
    folder = model.settings.folder
    if not (model.vocabulary.source.repository or (folder and any(folder.glob("*.safetensors")))):
        raise NotApplicableError("no safetensors")
    try:
        return undertrained_ids(model.vocabulary)
    except UnavailableError as error:
        raise NotApplicableError("the weights are not downloaded") from error
    except InspectorError as error:
        raise NotApplicableError(error.cause) from error


def _result(
    vocabulary: Vocabulary, model: Model, outcome: _Outcome, untrained: list[int] | None
) -> Checked:
    rows = [
        CheckRow(
            vocab=vocabulary.name,
            check=name,
            severity=problem.severity,
            message=problem.message,
            fix=problem.fix,
            file=problem.file,
            ids=list(dict.fromkeys(problem.ids)),
        )
        for name, problems in outcome.problems.items()
        for problem in problems
    ]
    rows.sort(key=lambda row: SEVERITIES.index(row["severity"]))
    counts = Counter(row["severity"] for row in rows)
    amounts = [count(counts[severity], severity) for severity in SEVERITIES if counts[severity]]
    passed = [name for name, problems in outcome.problems.items() if not problems]
    warnings = [f"Could not check {name}: {why}" for name, why in outcome.failed.items()]
    if not model.has_all_files:
        warnings.append("Only the model's cached files were checked. The hub may have more.")
    has_spam = "contamination" not in passed
    files = model.vocabulary.source.files
    return Checked(
        vocabularies=[vocabulary],
        row_type=CheckRow,
        rows=rows,
        limit=0,
        columns=(Column("severity"), Column("check"), Column("message"), Column("fix")),
        view="check",
        summary=", ".join(amounts if counts["error"] else ["no errors", *amounts]),
        notes=[*_coverage(passed, outcome.skipped), *blind_spots([vocabulary], found=has_spam)],
        next_step=_next_step(model, counts["error"], untrained),
        warnings=warnings,
        about={"checked": list(outcome.problems), "not_checked": outcome.skipped | outcome.failed},
        noun="problems",
        errors=counts["error"],
        undertrained=untrained,
        failed=list(outcome.failed),
        files=[*files, *model.settings.files, *copies_beside(files)],
    )


def _coverage(passed: list[str], skipped: Mapping[str, str]) -> list[str]:
    """Say which checks found nothing, and which had nothing to look at."""
    by_reason: dict[str, list[str]] = {}
    for name, reason in skipped.items():
        by_reason.setdefault(reason, []).append(name)
    left_out = [f"{listed(names)} ({reason})" for reason, names in by_reason.items()]
    lists = {"Passed": passed, "Not checked": left_out}
    return [f"{title}: {', '.join(names)}." for title, names in lists.items() if names]


def _next_step(model: Model, errors: int, untrained: list[int] | None) -> Step:
    vocabulary = model.vocabulary
    repository = vocabulary.source.repository
    if errors:
        return step("fix the errors, and run", "check", "--fail-at", 1, vocabulary)
    if untrained and model.settings.generates and not model.was_pruned:
        weights = ["--weights", model.weights] if model.weights else []
        probe = ["--server", "URL", *weights]
        return step("serve it, and see if it stumbles on those tokens", "probe", vocabulary, *probe)
    if untrained is None and repository and vocabulary.format != "gguf":
        return step("look for under-trained tokens", "check", "--weights", repository, vocabulary)
    if vocabulary.source.by_name:  # it is not the user's to fix
        return step("look for spam", "suspicious", "--families", vocabulary)
    return step("keep errors out in CI", "check", "--fail-at", 1, vocabulary)
