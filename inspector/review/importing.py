"""Bring marks into the review file: from a filled-in export, or from an older vocabulary."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from inspector.contamination.findings import CATEGORIES, Finding
from inspector.core.display import MASK, printable
from inspector.core.errors import InspectorError
from inspector.core.spreadsheet import name_lines, read_text
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count
from inspector.review.audit import Audit
from inspector.review.cells import (
    has_lost_characters,
    is_a_value,
    is_formula_error,
    is_unchanged,
    names_its_token,
    token_of,
)
from inspector.review.file import VERDICTS, Mark
from inspector.review.sheet import SheetRow, parse_sheet

_Same = Callable[[str, str | None], bool]

_SPELLINGS = {"confirm": "confirmed", "dismiss": "dismissed"}


class Changed(NamedTuple):
    ids: list[int]
    """The tokens whose marks changed."""
    notes: list[str]


def import_sheet(audit: Audit, path: Path, exported_fields: Collection[str]) -> Changed:
    """Save what the user filled in, or nothing if any row is wrong. An empty cell changes nothing.

    `exported_fields` are the columns that exports have. Any other is named as ignored.
    """
    if (sheet := parse_sheet(read_text(path), path, ["id"])) is None:
        raise InspectorError(
            f"{path} has no heading with the column 'id'. Give an export of `suspicious` (without "
            "--families), `search` or `review`, as CSV or JSON Lines."
        )
    rows = sheet.rows
    tokens = [token_of(row, audit.vocabulary, path) for row in rows]
    garbled = [row.line for row, t in zip(rows, tokens, strict=True) if has_lost_characters(row, t)]
    same = partial(is_unchanged, lossy=bool(garbled))
    filled: dict[int, dict[str, Any]] = {}
    outdated: list[int] = []
    overruled: list[int] = []
    for row, token in zip(rows, tokens, strict=True):
        token_id = token.id
        values = _values(row, path)
        for key in _detector_fields(values, audit, token_id, same):
            cell, correction = values.pop(key), getattr(audit.mark(token_id), key)
            if correction and not same(cell, correction) and row.line not in overruled[-1:]:
                overruled.append(row.line)
        if _is_outdated(values, row, audit, token_id, same):
            outdated.append(row.line)
            values = {key: values[key] for key in ("verdict", "note") if key in values}
        earlier = filled.setdefault(token_id, {})
        if any(earlier.get(key, value) != value for key, value in values.items()):
            raise InspectorError(
                f"{path}, line {row.line} contradicts an earlier row for token {token_id}. "
                "Keep one of them."
            )
        earlier |= values

    def edit(token_id: int, old: Mark) -> Mark:
        values = filled[token_id].items()
        return old._replace(**{k: v for k, v in values if not same(v, getattr(old, k))})

    ids = sorted(i for i in filled if edit(i, audit.mark(i)) != audit.mark(i))
    before = audit.change_marks(ids, edit) if ids else {}
    notes = [f"Read {count(len(rows), 'row')} of {path}, and changed {count(len(ids), 'token')}."]
    if replaced := sum(before[i].verdict not in (None, audit.mark(i).verdict) for i in ids):
        notes.append(f"That replaced {count(replaced, 'earlier verdict')}.")
    columns = dict.fromkeys(name for row in rows for name in row.cells)
    if unknown := [name for name in columns if name not in {*exported_fields, *Mark._fields}]:
        notes.append(
            f"Ignored the columns {', '.join(map(repr, unknown))}. "
            f"The ones to fill in are {', '.join(Mark._fields)}."
        )
    if garbled:
        notes.append(
            f"The text on {name_lines(garbled)} is garbled: the sheet was opened or saved in an "
            "old code page. Check any note or gloss that is not in English, and save as CSV UTF-8."
        )
    if outdated:
        notes.append(
            f"Ignored the category and gloss on {name_lines(outdated)}: the detector no longer "
            "says the same of these tokens. Confirm them, or give the --lexicon of the export."
        )
    if overruled:
        notes.append(
            f"Kept your corrections for {name_lines(overruled)}, where the file has the detector's "
            "category or gloss. --clear removes a correction."
        )
    if unchecked := [row.line for row in rows if not names_its_token(row)]:
        notes.append(
            f"Took the ids on {name_lines(unchecked)} for those of {audit.vocabulary.name}: "
            "there is no hex or text to check them by."
        )
    return Changed(ids, list(map(printable, notes)))


def _values(row: SheetRow, path: Path) -> dict[str, Any]:
    """Return the fields of a mark that the row holds."""
    values = {key: row.cells[key] for key in Mark._fields if key in row.cells}
    for key, value in values.items():
        if is_formula_error(value):
            raise InspectorError(
                f"{path}, line {row.line}: the {key} is {value}, since the spreadsheet took it for "
                "a formula. Type it again after an apostrophe."
            )
    for key, choices in (("verdict", VERDICTS), ("category", CATEGORIES)):
        if key not in values:
            continue
        value = _SPELLINGS.get(values[key].lower(), values[key].lower())
        if value not in choices:
            raise InspectorError(
                f"{path}, line {row.line}: '{values[key][:70]}' is not a {key}. Leave it empty, "
                f"or choose from: {', '.join(choices)}."
            )
        values[key] = value
    return values


def _detector_fields(values: dict[str, Any], audit: Audit, token_id: int, same: _Same) -> set[str]:
    """Return which of `category` and `gloss` still hold the detector's value, unedited."""
    if not values.keys() & {"category", "gloss"}:
        return set()  # and the detector need not run
    return {
        key
        for finding in _findings(audit, token_id)
        for key, exported in (("category", finding.category), ("gloss", finding.gloss()))
        if key in values
        and (same(values[key], exported) or (is_a_value(exported) and is_a_value(values[key])))
    }


def _is_outdated(
    values: dict[str, Any], row: SheetRow, audit: Audit, token_id: int, same: _Same
) -> bool:
    """Whether the finding has changed since the export, so that edits can't be told apart."""
    if not values.keys() & {"category", "gloss"} or "level" not in row.cells:
        return False
    if values.get("verdict", audit.mark(token_id).verdict) == "confirmed":
        return False
    findings, reasons = _findings(audit, token_id), row.cells.get("reasons", MASK)
    if MASK in reasons:
        return not findings
    return not any(same(reasons, "; ".join(finding.sentences())) for finding in findings)


def _findings(audit: Audit, token_id: int) -> list[Finding]:
    """Return what an export may have said of a token: before the verdicts, and with them."""
    return list(filter(None, (audit.detected.get(token_id), audit.finding(token_id))))


def carry(audit: Audit, old: Vocabulary) -> Changed:
    """Copy the marks of an older vocabulary to the same tokens here, whatever their ids.

    A token that has a verdict here is left alone, and so is each field that is already filled in.
    """
    new, marks = audit.vocabulary, audit.review_file.marks(old)
    if not marks:
        path = audit.review_file.path
        return Changed([], [f"Nothing to carry: {path} has no verdicts on {old.name}."])
    carried: dict[int, Mark] = {}
    by_identity: dict[bytes, Mark] = {}
    for old_id, mark in marks.items():
        by_identity.setdefault(old[old_id].identity, mark)
    for token_id, identity in zip(new.ids, new.identities, strict=True):
        if identity in by_identity:
            carried[token_id] = by_identity[identity]
    kept = {new[token_id].identity for token_id in carried}
    missing = sum(old[old_id].identity not in kept for old_id in marks)

    def edit(token_id: int, own: Mark) -> Mark:
        filled = {key: value for key, value in own._asdict().items() if value is not None}
        return own if own.verdict else carried[token_id]._replace(**filled)

    ids = sorted(i for i in carried if edit(i, audit.mark(i)) != audit.mark(i))
    if ids:
        audit.change_marks(ids, edit)
    notes = [f"Carried {len(ids):,} of {count(len(marks), 'reviewed token')} from {old.name}."]
    if missing:
        notes.append(f"{new.name} lacks {missing:,} of them.")
    if reviewed := len(carried) - len(ids):
        notes.append(f"Left {reviewed:,} as already reviewed in {new.name}.")
    return Changed(ids, notes)
