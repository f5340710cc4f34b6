"""Identifiers: where a vocabulary has seen next to no source code, camelCase came from a dump.

Brand names such as YouTube are in the word lists or in other vocabularies, and are cleared.
"""

import re
from itertools import compress, count, filterfalse

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Category, Reason, Signal
from inspector.contamination.thresholds import THRESHOLDS

IDENTIFIER = Signal(
    "identifier",
    0.3,
    "camelCase that is in no word list, where only {share:.2%} of tokens are camelCase",
)

_CAMEL_CASE = re.compile(r" ?[A-Za-z]*[a-z][A-Z][A-Za-z]*")
_HANDLE = re.compile(r"^ ?The[A-Z]|(Fan|Bot|Guy|Girl|Gamer|Redditor)([A-Z]|$)")
_METHOD = re.compile(r" ?(get|set|to|on|is|has|add)[A-Z]")
_NAME = re.compile(r" [A-Z][a-z]+[A-Z][A-Za-z][a-z]*| ?Ma?c[A-Z][a-z]+| ?[a-z]{1,3}[A-Z][a-z]+")
"""A brand in running text, a surname, or a name after a Bantu or Irish prefix, as in isiXhosa."""


def run(evidence: Evidence) -> None:
    texts, indexes = evidence.texts, _camel_case(evidence)
    share = len(indexes) / max(len(texts), 1)
    methods = sum(bool(_METHOD.match(texts[index])) for index in indexes)
    if share > THRESHOLDS.code_camel_share or methods >= THRESHOLDS.code_methods:
        return
    suspects = [index for index in indexes if _is_suspect(evidence, index)]
    if len(suspects) > THRESHOLDS.most_identifiers:
        # Among so many are brands and sites, which stand in running text, after a space.
        suspects = [index for index in suspects if not texts[index].startswith(" ")]
    for index in suspects:
        category = category_by_shape(texts[index])
        evidence.post(index, Reason(IDENTIFIER, category, "possible", share=share))


def _is_suspect(evidence: Evidence, index: int) -> bool:
    text = evidence.texts[index]
    is_name = _NAME.fullmatch(text) and not _HANDLE.search(text)
    if is_name or len(text.strip()) < THRESHOLDS.identifier_length:
        return False
    return evidence.is_unknown(index)


def category_by_shape(text: str) -> Category:
    """Guess what a string is: a handle is one lower-case run, or names a kind of person."""
    return "username" if _HANDLE.search(text) or text.strip().islower() else "dump"


def _camel_case(evidence: Evidence) -> list[int]:
    texts = evidence.texts
    mixed = filterfalse(str.istitle, filterfalse(str.islower, filter(str.isascii, texts)))
    found = set(filter(_CAMEL_CASE.fullmatch, mixed))
    indexes = compress(count(), map(found.__contains__, texts)) if found else ()
    return [index for index in indexes if index not in evidence.added]
