"""Everything that is known about one token."""

import base64
import operator
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import TypedDict

import unicodedata2

from inspector.analysis.find.finding_rows import FindingFacts, finding_facts
from inspector.analysis.look.fragments import FragmentFacts, fragment_facts
from inspector.analysis.query.match import loose_texts
from inspector.analysis.result import Result, rows_of
from inspector.analysis.steps import Step, step
from inspector.core.display import display, display_text
from inspector.core.errors import InspectorError, nearest
from inspector.core.lineage import children
from inspector.core.progress import Progress, silent
from inspector.core.scripts import block_of, script_of
from inspector.core.spelling import Spelling
from inspector.core.utf8 import loose, whole_characters
from inspector.core.vocabulary import Token, TokenRow, Vocabulary
from inspector.languages.identify import gloss, romanise
from inspector.review.audit import Audit

_CONTROL_NAMES = {
    "\0": "NULL",
    "\t": "TAB",
    "\n": "LINE FEED",
    "\r": "CARRIAGE RETURN",
    "\x1b": "ESCAPE",
}
_NAMELESS = {"Cc": "control", "Co": "private use", "Cn": "unassigned"}


class CodePoint(TypedDict):
    code: int
    display: str
    name: str
    category: str
    script: str
    block: str


class Gloss(TypedDict):
    word: str
    meaning: str


class TokenFacts(TokenRow, FragmentFacts):
    spelling: str | None
    score: float | None
    parents: str | None
    code_points: list[CodePoint]
    gloss: list[Gloss]
    children: list[int]


class ShowRow(TokenFacts, FindingFacts):
    romanised: str


def show(
    vocabulary: Vocabulary, token: Token | int | str | bytes, *, audit: Audit | None = None
) -> ShowRow:
    """One token in full, given by id, by its text or the file's spelling of it, or by its bytes."""
    return rows_of(run(vocabulary, token, audit or Audit(vocabulary)))[0]


def romanised(token: Token) -> str:
    return "" if token.masked else romanise(whole_characters(token.data))


def token_facts(token: Token, progress: Progress = silent) -> TokenFacts:
    vocabulary = token.vocabulary
    index, text = vocabulary.index_of(token.id), whole_characters(token.data)
    text = "" if token.masked else text
    return {
        **token.row(),
        **fragment_facts(token),
        "spelling": None if token.masked or not vocabulary.entries else vocabulary.entries[index],
        "score": None if vocabulary.scores is None else vocabulary.scores[index],
        "parents": vocabulary.parents_origin,
        "code_points": [code_point(char) for char in text],
        "gloss": [{"word": word, "meaning": meaning} for word, meaning in gloss(text)],
        "children": [child.id for child in children(token, progress)],
    }


def code_point(char: str) -> CodePoint:
    category = unicodedata2.category(char)
    name = unicodedata2.name(char, "") or _CONTROL_NAMES.get(char)
    return {
        "code": ord(char),
        "display": display_text(char),
        "name": name or f"<{_NAMELESS.get(category, 'no name')}>",
        "category": category,
        "script": script_of(char),
        "block": block_of(char),
    }


def look_up(vocabulary: Vocabulary, wanted: str | bytes) -> Token:
    """Find a token by its bytes, or by its text, its spelling in the file or its display."""
    if isinstance(wanted, str) and vocabulary.entries and wanted in vocabulary.entries:
        return vocabulary.at(vocabulary.entries.index(wanted))
    readings = _readings(wanted) if isinstance(wanted, str) else [wanted]
    for data in readings:
        if found := vocabulary.find(data):
            return found[0]
    text = loose(readings[0]).strip()
    alike = [t for t in loose_texts(vocabulary) if t.lstrip()[:2] == text[:2] or (t and t in text)]
    close = (vocabulary.find(t)[0] for t in nearest(text, alike))
    listed = ", ".join(f"{token.id} {token.display}" for token in close if not token.masked)
    remedy = f"Nearest: {listed}." if listed else "`inspector tokenize` shows how it is split."
    raise InspectorError(
        f"{vocabulary.name} has no token with the text {display(readings[0])}. {remedy}"
    )


def _readings(text: str) -> list[bytes]:
    readings = [text.encode("utf-8", "surrogateescape")]
    spaced = readings[0].replace("␣".encode(), b" ").replace("▁".encode(), b" ")
    readings.append(re.sub(rb"\\x([0-9a-f]{2})", lambda m: bytes.fromhex(m[1].decode()), spaced))
    with suppress(ValueError):
        readings += Spelling(byte_table=True).decode([text]).data
        readings.append(base64.b64decode(text, validate=True))
    return readings


@dataclass(frozen=True, kw_only=True)
class Shown(Result[ShowRow]):
    audit: Audit


def run(vocabulary: Vocabulary, token: Token | int | str | bytes, audit: Audit) -> Shown:
    if isinstance(token, str | bytes):
        found = look_up(vocabulary, token)
    else:
        found = vocabulary[token.id if isinstance(token, Token) else operator.index(token)]
    found = vocabulary.masking_pieces([found.id])[found.id]
    return Shown(
        vocabularies=[found.vocabulary],
        row_type=ShowRow,
        rows=[{**token_facts(found), **finding_facts(audit, found), "romanised": romanised(found)}],
        rows_are="tokens",
        view="detail",
        next_step=_next_step(found, audit),
        audit=audit,
    )


def _next_step(token: Token, audit: Audit) -> Step | None:
    vocabulary = token.vocabulary
    if audit.finding(token.id):
        return step("list its family", "search", f"family:#{token.id}", vocabulary)
    if token.masked or not token.data:
        return None
    word = (token.text or "").strip()
    query = word if word.isalnum() else f"hex:{token.data.hex()}"
    return step("list the tokens that hold it", "search", query, vocabulary)
