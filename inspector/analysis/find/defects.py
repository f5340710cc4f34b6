"""Entries that a vocabulary wastes, bytes that it lacks, and ids that its model lacks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import starmap
from typing import Any, Literal, NamedTuple, cast, get_args

from inspector.analysis.find import beyond_model, entries, unreachable
from inspector.analysis.find.unreachable import Flaw
from inspector.analysis.result import Result, lazy_rows, rows_of
from inspector.analysis.steps import show_first
from inspector.core import placeholders
from inspector.core.cache import cached_value, code_key, key_of
from inspector.core.errors import InspectorError, check_choice
from inspector.core.progress import Progress, silent
from inspector.core.rules import NoRules
from inspector.core.vocabulary import Token, TokenRow, Vocabulary, per_vocabulary
from inspector.core.wording import count

DefectType = Literal[
    "no-round-trip",
    "never-merged",
    "dead",
    "duplicate",
    "missing-byte",
    "unassigned",
    "beyond-model",
]
TYPES: tuple[DefectType, ...] = get_args(DefectType)

_CHECKS: dict[DefectType, Callable[[Vocabulary, Progress], Iterator[Flaw]]] = {
    "no-round-trip": unreachable.no_round_trip,
    "never-merged": entries.never_merged,
    "dead": unreachable.dead,
    "duplicate": entries.duplicate,
    "missing-byte": entries.missing_byte,
    "unassigned": entries.unassigned,
    "beyond-model": beyond_model.beyond_model,
}


class DefectRow(TokenRow):
    """For a `missing-byte` there is no token, and `id` is None."""

    type: DefectType
    cause: str
    reason: str


class Defect(NamedTuple):
    type: DefectType
    flaw: Flaw


@dataclass
class Checkup:
    defects: list[Defect] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What could not be checked, or rests on a guess."""
    unchecked: list[DefectType] = field(default_factory=list)
    """The types whose check could not run."""


@dataclass(frozen=True, kw_only=True)
class Defects(Result[DefectRow]):
    defects: Sequence[Defect]
    unchecked: Sequence[DefectType]

    @property
    def causes(self) -> dict[tuple[DefectType, str], list[int | None]]:
        """The ids of the defects of each type and cause."""
        ids: dict[tuple[DefectType, str], list[int | None]] = {}
        for kind, flaw in self.defects:
            ids.setdefault((kind, flaw.cause), []).append(flaw.id)
        return ids


def defects(vocabulary: Vocabulary, defect_type: DefectType | None = None) -> list[DefectRow]:
    """Return every defect, or those of one type, by type and then by id."""
    return rows_of(run(vocabulary, [defect_type] if defect_type else ()))


def run(
    vocabulary: Vocabulary,
    types: Sequence[str] = (),
    progress: Progress = silent,
    *,
    strict: bool = True,
) -> Defects:
    """Check for these types, or for all. With `strict`, it is an error if the encoder fails."""
    return _result(vocabulary, check(vocabulary, types, progress, strict=strict))


def overview(vocabulary: Vocabulary, audit: object, progress: Progress) -> Defects:
    return run(vocabulary, (), progress, strict=False)


def check(
    vocabulary: Vocabulary,
    types: Sequence[str] = (),
    progress: Progress = silent,
    *,
    strict: bool = False,
) -> Checkup:
    """Run the checks of these types, or all.

    A check that fails is an error if its type was named, and otherwise a note. With `strict`, a
    failure of the encoder is always an error, since it comes from a bad file or pattern.
    """
    for name in types:
        check_choice("defect type", name, TYPES)
    encoding_type = "no-round-trip" if vocabulary.byte_level else "dead"
    checkup = Checkup()
    for name in (name for name in TYPES if name in types or not types):
        encodes = name == encoding_type and not isinstance(vocabulary.rules, NoRules)
        if encodes and vocabulary.rules.stand_in:
            _skip(checkup, name, f"{vocabulary.guess}.")
            continue
        if name == "beyond-model" and types and beyond_model.model_size(vocabulary) is None:
            _skip(checkup, name, "no config.json with a vocab_size lies beside the vocabulary.")
            continue
        try:
            checkup.defects += [Defect(name, flaw) for flaw in _flaws(vocabulary, name, progress)]
        except InspectorError as error:
            if types or (strict and encodes):
                raise
            _skip(checkup, name, str(error))
        else:
            if encodes:
                checkup.notes += vocabulary.doubts
    return checkup


def _flaws(vocabulary: Vocabulary, name: DefectType, progress: Progress) -> Iterable[Flaw]:
    """Run one check, unless the cache has its result."""
    flaws = _CHECKS[name](vocabulary, progress)
    if name == "beyond-model":  # it reads another file
        return flaws
    key = key_of(name, _key(vocabulary))
    return starmap(Flaw, cached_value("defects", key, lambda: [(*flaw,) for flaw in flaws]))


@per_vocabulary
def _key(vocabulary: Vocabulary) -> str:
    code = code_key("analysis/find", "core", "encoding")
    return key_of(vocabulary.content_key, vocabulary.rules, code)


def defect_row(vocabulary: Vocabulary, defect: Defect) -> DefectRow:
    flaw = defect.flaw
    if flaw.id is None:
        missing = Token(vocabulary, -1, flaw.data)
        row = cast(TokenRow, {**missing.row(), "id": cast(Any, None), "rank": None})
    else:
        row = vocabulary[flaw.id].row()
    reason = flaw.cause if flaw.id in vocabulary.masked else flaw.reason
    return {**row, "type": defect.type, "cause": flaw.cause, "reason": reason}


def _skip(checkup: Checkup, name: DefectType, cause: str) -> None:
    checkup.unchecked.append(name)
    checkup.notes.append(f"Not checked for {name}: {cause}")


def _result(vocabulary: Vocabulary, checkup: Checkup) -> Defects:
    summary = count(len(checkup.defects), "defect")
    if checkup.unchecked:
        summary += f", not checked for {' or '.join(checkup.unchecked)}"
    ids = (defect.flaw.id for defect in checkup.defects)
    return Defects(
        vocabularies=[vocabulary],
        row_type=DefectRow,
        rows=lazy_rows(checkup.defects, partial(defect_row, vocabulary)),
        rows_are="tokens",
        view="defects",
        summary=summary,
        notes=placeholders.notes(vocabulary),
        next_step=show_first(vocabulary, (i for i in ids if i is not None)),
        warnings=checkup.notes,
        noun="defects",
        defects=checkup.defects,
        unchecked=checkup.unchecked,
    )
