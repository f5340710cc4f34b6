"""A list of tokens that an inference engine must not generate, in the form that it takes."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from math import inf
from typing import Any, Literal, NamedTuple

from inspector.analysis.fix import choose
from inspector.analysis.result import warn
from inspector.contamination.findings import TRADES
from inspector.core.errors import InspectorError, check_choice
from inspector.core.files import AnyPath
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count, some
from inspector.loaders.model.config import read_object
from inspector.loaders.model.folder import GENERATION
from inspector.loaders.model.read import settings_of
from inspector.review.audit import Audit

EngineName = Literal["openai", "vllm", "llama.cpp", "transformers"]


class Engine(NamedTuple):
    settings: Callable[[list[int]], dict[str, Any]]
    cap: int = 0
    """The most entries that it takes, or 0 for any number."""


def _logit_bias(ids: list[int]) -> dict[str, Any]:
    return {"logit_bias": {str(token_id): -100 for token_id in ids}}


ENGINES: dict[str, Engine] = {
    "openai": Engine(_logit_bias, 1024),
    "vllm": Engine(_logit_bias, 1024),
    "llama.cpp": Engine(lambda ids: {"logit_bias": [[token_id, False] for token_id in ids]}),
    "transformers": Engine(lambda ids: {"suppress_tokens": ids}),
}

CAVEAT = "A ban stops these tokens, not their text: a model can still spell it with other tokens."


class BanList(NamedTuple):
    settings: dict[str, Any]
    """What to pass to the engine, as JSON or as keyword arguments."""
    summary: str
    warnings: list[str]
    """What was guessed, spared or left out."""

    @property
    def text(self) -> str:
        return json.dumps(self.settings) + "\n"

    @property
    def messages(self) -> list[str]:
        """All that a person should be told with the list."""
        return [self.summary, *self.warnings, CAVEAT]


def ban(
    vocabulary: Vocabulary,
    query: str = choose.DEFAULT_QUERY,
    *,
    engine: EngineName,
    n: int | None = None,
    spare: AnyPath | Iterable[AnyPath] = (),
    field: str | None = None,
    encoding: str | None = None,
    audit: Audit | None = None,
) -> dict[str, Any]:
    """Return the settings that stop an engine from generating the tokens that match.

    They list the `n` most harmful: by default as many as the engine takes, and all for 0.
    Tokens that the built-in sentences or the `spare` files use are left out.
    """
    check_choice("engine", engine, ENGINES)
    audit = audit or Audit(vocabulary)
    texts, ids = choose.find_spare(spare, field, encoding), choose.matching_ids(audit, query)
    result = run(vocabulary, ids, engine, audit, limit=n, spare=texts)
    warn(result.warnings)
    return result.settings


def run(
    vocabulary: Vocabulary,
    ids: Iterable[int],
    engine: str,
    audit: Audit,
    *,
    limit: int | None = None,
    spare: choose.Spare = choose.NO_SPARE,
    progress: Progress = silent,
) -> BanList:
    """Ban these ids, less those that ordinary text uses and those past the limit."""
    check_choice("engine", engine, ENGINES)
    cap, chosen = ENGINES[engine].cap, sorted(set(ids))
    used = choose.used_by_text(vocabulary, spare, progress)
    spared = [token_id for token_id in chosen if token_id in used]
    banned = [token_id for token_id in chosen if token_id not in used]
    notes = [*vocabulary.doubts, *spare.notices]
    if spared:
        notes.append(
            f"Spared {count(len(spared), 'token')} that ordinary text uses: {_ids(spared)}."
        )

    most = cap if limit is None else limit
    if 0 < most < len(banned):
        worst_first = _by_harm(audit, banned)
        banned, left_out = sorted(worst_first[:most]), worst_first[most:]
        cause = f"{engine} takes {cap:,}; -n overrides that" if limit is None else f"-n is {most:,}"
        notes.append(f"Left out the {len(left_out):,} least harmful ({cause}): {_ids(left_out)}.")
    if 0 < cap < len(banned):
        notes.append(f"{engine} may refuse a list of more than {cap:,} entries.")
    if engine == "transformers" and (own := _suppressed_already(vocabulary).difference(banned)):
        notes.append(
            f"This list replaces the model's own suppress_tokens. Add its {count(len(own), 'id')} "
            f"from {GENERATION}: {_ids(sorted(own))}."
        )
    summary = f"Banned {len(banned):,} of {count(len(chosen), 'token')} for {engine}."
    return BanList(ENGINES[engine].settings(banned), summary, notes)


def _suppressed_already(vocabulary: Vocabulary) -> set[int]:
    folder = settings_of(vocabulary).folder
    with suppress(InspectorError, TypeError):  # `check` reports a damaged file
        if folder and (folder / GENERATION).is_file():
            return set(read_object(folder / GENERATION).get("suppress_tokens") or ())
    return set()


def _by_harm(audit: Audit, ids: Sequence[int]) -> list[int]:
    """Sort the ids, worst first. A tie goes to the lower id, which is commoner."""
    sizes = Counter((finding.kin, finding.level) for finding in audit.findings())

    def place(token_id: int) -> tuple[bool, bool, bool, float]:
        if (finding := audit.finding(token_id)) is None:
            return True, True, True, inf
        is_unconfirmed = audit.mark(token_id).verdict != "confirmed"
        # The members of a family vouch for each other, so they share the doubt.
        doubt = (1 - finding.score) / sizes[finding.kin, finding.level]
        return is_unconfirmed, finding.level != "likely", finding.category not in TRADES, doubt

    return sorted(ids, key=place)


def _ids(ids: Sequence[int]) -> str:
    return some(list(map(str, ids)), 10)
