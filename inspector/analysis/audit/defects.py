"""Entries that a vocabulary wastes, and bytes that it lacks."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple, cast, get_args

import unicodedata2

from inspector.analysis.audit import unreachable
from inspector.analysis.audit.unreachable import Flaw
from inspector.analysis.result import Result, lazy_rows
from inspector.core.display import display
from inspector.core.errors import InspectorError, check_choice
from inspector.core.progress import Progress, silent, tracked
from inspector.core.utf8 import NEVER_IN_UTF8
from inspector.core.vocabulary import Token, TokenRow, Vocabulary
from inspector.core.wording import count

DefectType = Literal[
    "no-round-trip", "never-merged", "dead", "duplicate", "missing-byte", "unassigned"
]
TYPES: tuple[DefectType, ...] = get_args(DefectType)


class DefectRow(TokenRow):
    """For a `missing-byte` there is no token, and `id` is None."""

    type: DefectType
    cause: str
    reason: str


class Defect(NamedTuple):
    type: DefectType
    flaw: Flaw


@dataclass(frozen=True)
class Checkup:
    defects: list[Defect]
    notes: list[str]
    """What could not be checked, or rests on a guess."""


def defects(vocabulary: Vocabulary, defect_type: DefectType | None = None) -> list[DefectRow]:
    """Every defect, or those of one type, by type and then by id."""
    return list(run(vocabulary, [defect_type] if defect_type else ()).rows)


def check(
    vocabulary: Vocabulary, types: Sequence[str] = (), progress: Progress = silent
) -> Checkup:
    """A check that can't run is an error if it was asked for, and otherwise a note."""
    for name in types:
        check_choice("defect type", name, TYPES)
    found, notes = [], []
    for name in (name for name in TYPES if name in types or not types):
        try:
            found += [Defect(name, flaw) for flaw in _CHECKS[name](vocabulary, progress)]
        except InspectorError as error:
            if types:
                raise
            notes.append(f"Not checked for {name}: {error}")
    if vocabulary.guess and (not types or {"no-round-trip", "dead"}.intersection(types)):
        notes.append(f"Not certain: {vocabulary.guess}.")
    return Checkup(found, notes)


def defect_row(vocabulary: Vocabulary, defect: Defect) -> DefectRow:
    flaw = defect.flaw
    if flaw.id is None:
        ghost = Token(vocabulary, -1, flaw.data)
        row = cast(TokenRow, {**ghost.row(), "id": cast(Any, None), "rank": None})
    else:
        row = vocabulary[flaw.id].row()
    reason = flaw.cause if flaw.id in vocabulary.masked else flaw.reason
    return {**row, "type": defect.type, "cause": flaw.cause, "reason": reason}


def _never_merged(vocabulary: Vocabulary, progress: Progress) -> Iterator[Flaw]:
    if (merges := vocabulary.merges) is None:
        return
    for token in map(
        vocabulary.at, tracked(vocabulary.ordinary_indexes, "Replaying merges", progress)
    ):
        if token.id not in vocabulary.byte_pieces and not merges.builds(token.id, token.data):
            reason = "merging its own symbols stops short of it"
            if vocabulary.parents_origin == "published" and token.rank is None:
                reason = "the merge list has no merge that makes it"
            yield Flaw(token.id, "no merging builds it", reason)


def _duplicate(vocabulary: Vocabulary, progress: Progress) -> Iterator[Flaw]:
    """Of each group, all but the one that an encoder would use."""
    groups: defaultdict[tuple[bytes, bool], list[int]] = defaultdict(list)
    for index in vocabulary.ordinary_indexes:
        token_id = vocabulary.ids[index]
        groups[vocabulary.data[index], token_id in vocabulary.continuations].append(token_id)
    flaws = []
    for ids in (ids for ids in groups.values() if len(ids) > 1):
        used = max(ids, key=lambda i: (i not in vocabulary.byte_pieces, i))
        for spare in (i for i in ids if i != used):
            cause = (
                "byte piece of a character" if spare in vocabulary.byte_pieces else "listed twice"
            )
            flaws.append(Flaw(spare, cause, f"has the same bytes as id {used}"))
    yield from sorted(flaws)


def _missing_byte(vocabulary: Vocabulary, progress: Progress) -> Iterator[Flaw]:
    if not vocabulary.byte_level and not vocabulary.byte_pieces:
        return
    present = {vocabulary.data[index] for index in vocabulary.ordinary_indexes}
    for byte in (bytes([n]) for n in range(256)):
        if byte not in present:
            harmless = byte[0] in NEVER_IN_UTF8
            cause = "byte that UTF-8 never has" if harmless else "byte that text can have"
            effect = "which no valid text needs" if harmless else "so text with it can't be encoded"
            yield Flaw(None, cause, f"no token is the byte {display(byte)}, {effect}", byte)


def _unassigned(vocabulary: Vocabulary, progress: Progress) -> Iterator[Flaw]:
    unassigned = frozenset(c for c in vocabulary.alphabet if unicodedata2.category(c) == "Cn")
    for index in vocabulary.indexes_with(unassigned):
        code = ord(min(unassigned.intersection(vocabulary.texts[index] or "")))
        reason = f"U+{code:04X} is no character in Unicode {unicodedata2.unidata_version}"
        yield Flaw(vocabulary.ids[index], "unassigned code point", reason)


_CHECKS: dict[DefectType, Callable[[Vocabulary, Progress], Iterator[Flaw]]] = {
    "no-round-trip": unreachable.no_round_trip,
    "never-merged": _never_merged,
    "dead": unreachable.dead,
    "duplicate": _duplicate,
    "missing-byte": _missing_byte,
    "unassigned": _unassigned,
}


@dataclass(frozen=True, kw_only=True)
class Defects(Result[DefectRow]):
    defects: Sequence[Defect]


def run(vocabulary: Vocabulary, types: Sequence[str] = (), progress: Progress = silent) -> Defects:
    checkup = check(vocabulary, types, progress)
    return Defects(
        vocabularies=[vocabulary],
        row_type=DefectRow,
        rows=lazy_rows(checkup.defects, partial(defect_row, vocabulary)),
        view="defects",
        summary=count(len(checkup.defects), "defect"),
        warnings=checkup.notes,
        noun="defects",
        defects=checkup.defects,
    )


def overview(vocabulary: Vocabulary, audit: object, progress: Progress) -> Defects:
    return run(vocabulary, (), progress)
