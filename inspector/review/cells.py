"""Match the cells of a row to a token, allowing for what a spreadsheet does to them.

A spreadsheet takes any cell that looks like a number, a date or a truth value for one, and saves it
in its own way: the hex 0920 comes back as 920, and the text "true" as WAHR.
"""

import re
import sys
from decimal import Decimal
from pathlib import Path

from inspector.core.display import MASK, display, printable
from inspector.core.errors import InspectorError
from inspector.core.utf8 import loose
from inspector.core.vocabulary import Token, Vocabulary
from inspector.review.sheet import SheetRow

_WHOLE_NUMBER = re.compile(
    r"([0-9]{1,18})(?:[.,]00?)?|([0-9]{1,3}(?:[,.'’\s][0-9]{3}){1,5})(?:[.,]00)?"
)
_NUMBER = re.compile(r"([0-9]+(?:[.,][0-9]*)?)(?:[eE]([+-]?[0-9]+))?")
_THOUSANDS = re.compile(r"(?<=[0-9])[,.'’\s](?=[0-9]{3}(?![0-9eE]))")
_DIGITS_KEPT = 15
"""A spreadsheet rounds a number to this many digits."""
_LARGEST = Decimal(sys.float_info.max)
"""LibreOffice puts this in place of any larger number."""
_TRUTH = "true|false|wahr|falsch|vrai|faux|verdadero|falso|vero|waar|onwaar|истина|ложь"
_MAY_BE_CHANGED = re.compile(rf".*\d.*|['\"].*|{_TRUTH}", re.IGNORECASE | re.DOTALL)
"""A text that a spreadsheet may take for a number, a date, a quotation or a truth value."""
_ONLY_A_VALUE = re.compile(rf"[\d\W]*\d[\d\W]*(e[+-]?\d+|[ap]m)?|{_TRUTH}", re.IGNORECASE)
_KEPT_IN_ANY_CODE_PAGE = re.compile(r"[!->@-~]")
"""ASCII, but for the question mark that stands for a lost character."""
_FORMULA_ERROR = re.compile(r"#¿?[A-ZА-Я][A-ZА-Я/0]+[?!]|#N/A|Err:[0-9]{3}")


def token_of(row: SheetRow, vocabulary: Vocabulary, path: Path) -> Token:
    """Return the row's token. A row that was exported from another vocabulary is refused."""
    where = f"{path}, line {row.line}"
    token_id = whole_number(row.cells.get("id", ""))
    if token_id is None:
        raise InspectorError(f"{where} has no whole number in the column 'id'. Fix the row.")
    if token_id not in vocabulary or not _describes(row.cells, vocabulary[token_id]):
        raise InspectorError(
            f"{where} is not token {token_id} of {vocabulary.name}. "
            "Name the vocabulary that the file was exported from with -v."
        )
    return vocabulary[token_id]


def names_its_token(row: SheetRow) -> bool:
    """Return whether the row holds more than an id to check the vocabulary by."""
    return not row.cells.keys().isdisjoint(("hex", "text", "display", "bytes"))


def has_lost_characters(row: SheetRow, token: Token) -> bool:
    """Return whether the row shows that its sheet was opened or saved in an old code page."""
    if token.text is None or token.text.isascii() or _MAY_BE_CHANGED.fullmatch(token.text):
        return False
    return bool(texts := _texts(row.cells)) and texts.isdisjoint(_spellings(token))


def is_unchanged(cell: str, exported: str | None, *, lossy: bool) -> bool:
    """Return whether a cell is what an export and a spreadsheet make of a text, with no edit.

    JSON keeps a text, TSV escapes it, and CSV keeps its line ends. In a `lossy` sheet, only its
    ASCII characters are left to compare.
    """
    if exported is None:
        return False
    words = exported.split()
    forms = (" ".join(words), printable(exported), " ".join(map(printable, words)))
    split = _KEPT_IN_ANY_CODE_PAGE.findall if lossy else str.split
    return split(cell) in map(split, forms)


def is_a_value(text: str) -> bool:
    """Return whether a text is only a number, a date or a truth value, which have many forms."""
    return bool(_ONLY_A_VALUE.fullmatch(text))


def is_formula_error(cell: str) -> bool:
    """Return whether the cell is what is left of a text that began like a formula, as #NAME? is."""
    return bool(_FORMULA_ERROR.fullmatch(cell))


def whole_number(cell: str) -> int | None:
    """Read 4046, also as a spreadsheet may format it: 4046.0, 4,046 or 4 046."""
    match = _WHOLE_NUMBER.fullmatch(cell)
    return int(match[1] or re.sub(r"\D", "", match[2])) if match else None


def _describes(cells: dict[str, str], token: Token) -> bool:
    """Whether the row describes this token: by its hex or text or, if masked, by its length."""
    if whole_number(cells.get("bytes", "")) not in (None, len(token.data)):
        return False
    actual, written = token.data.hex(), cells.get("hex", "").lower().lstrip("'")
    if written == actual:
        return True
    texts = _texts(cells)
    same_text = not texts.isdisjoint(_spellings(token))
    # Many tokens share one rounded hex, so the text must agree too, where it can have survived.
    text = loose(token.data).strip()
    may_differ = not texts or not text.isascii() or bool(_MAY_BE_CHANGED.fullmatch(text))
    if not written:
        return same_text or not texts or bool(_MAY_BE_CHANGED.fullmatch(text))
    if _is_rounded(written, actual):
        return same_text or may_differ
    is_other_hex = re.fullmatch(r"([0-9a-f]{2})+", written) and not _NUMBER.fullmatch(actual)
    return same_text and not is_other_hex


def _texts(cells: dict[str, str]) -> set[str]:
    return {cells[name] for name in ("text", "display") if name in cells} - {MASK}


def _spellings(token: Token) -> set[str]:
    """Return the ways in which exports write a token."""
    text = loose(token.data)
    forms = (text, printable(text), display(token.data, token.continuation))
    return {form.strip() for form in forms}


def _is_rounded(written: str, actual: str) -> bool:
    """Return whether a spreadsheet took the hex for a number: 920 for 0920, 2,00E+06 for 20e5."""
    exact = _number(actual)
    for number in map(_number, (written, _THOUSANDS.sub("", written))):
        if exact is not None and number is not None:
            _, digits, exponent = number.as_tuple()
            last_place = int(exponent) + max(0, len(digits) - _DIGITS_KEPT)
            if abs(number - exact) < Decimal(1).scaleb(last_place):
                return True
    return False


def _number(text: str) -> Decimal | None:
    """Read a number with a decimal point or comma, as a spreadsheet would hold it."""
    if not (match := _NUMBER.fullmatch(text)):
        return None
    exponent = max(-999, min(Decimal(match[2] or 0), 999))  # Decimal has limits too
    return min(Decimal(f"{match[1].replace(',', '.')}e{exponent}"), _LARGEST)
