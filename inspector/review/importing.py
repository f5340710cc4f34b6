"""Bring marks into the review file: from a filled-in export, or from an older vocabulary."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from inspector.contamination.findings import CATEGORIES
from inspector.core.display import printable
from inspector.core.errors import InspectorError
from inspector.core.spreadsheet import name_lines, read_text
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count
from inspector.review.audit import Audit
from inspector.review.cells import names_its_token, token_of
from inspector.review.file import VERDICTS, Mark
from inspector.review.sheet import SheetRow, parse_sheet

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
    filled: dict[int, dict[str, Any]] = {}
    outdated: list[int] = []
    overruled: list[int] = []
    for row in rows:
        token_id = token_of(row, audit.vocabulary, path).id
        values = _values(row, path)
        for key in _detector_fields(values, row, audit, token_id):
            cell, correction = values.pop(key), getattr(audit.mark(token_id), key)
            if correction and not _same(cell, correction) and row.line not in overruled[-1:]:
                overruled.append(row.line)
        if _is_outdated(values, row, audit, token_id):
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
        return old._replace(**{k: v for k, v in values if not _same(v, getattr(old, k))})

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
    if outdated:
        notes.append(
            f"Ignored the category and gloss on {name_lines(outdated)}: the detector no longer "
            "finds these tokens. Confirm them, or give the --lexicon of the export."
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
    for key, choices in (("verdict", VERDICTS), ("category", CATEGORIES)):
        if key not in values:
            continue
        value = _SPELLINGS.get(values[key].lower(), values[key].lower())
        if value not in choices:
            raise InspectorError(
                f"{path}, line {row.line}: '{values[key][:70]}' is no {key}. Leave it empty, or "
                f"choose from: {', '.join(choices)}."
            )
        values[key] = value
    return values


def _detector_fields(
    values: dict[str, Any], row: SheetRow, audit: Audit, token_id: int
) -> set[str]:
    """Return which of `category` and `gloss` are only what the export said, and no correction."""
    fields: set[str] = set()
    if not values.keys() & {"category", "gloss"}:
        return fields  # and the detector need not run
    for finding in filter(None, (audit.detected.get(token_id), audit.finding(token_id))):
        for key, exported in (("category", finding.category), ("gloss", finding.gloss())):
            if key in values and _same(values[key], exported):
                fields.add(key)
    # The reasons quote the gloss of a term, also of one from a lexicon that is not given now.
    if "gloss" in values and f"({values['gloss']};" in row.cells.get("reasons", ""):
        fields.add("gloss")
    return fields


def _is_outdated(values: dict[str, Any], row: SheetRow, audit: Audit, token_id: int) -> bool:
    """Return whether the row describes a finding that is gone, so that we can't see an edit."""
    return (
        bool(values.keys() & {"category", "gloss"})
        and "level" in row.cells
        and values.get("verdict", audit.mark(token_id).verdict) != "confirmed"
        and token_id not in audit.detected
    )


def _same(cell: str, stored: str | None) -> bool:
    """Compare as exports spell text: JSON keeps it, TSV escapes it, and CSV keeps line ends."""
    if stored is None:
        return False
    words = stored.split()
    return cell.split() in (words, printable(stored).split(), list(map(printable, words)))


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
