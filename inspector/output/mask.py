"""The mask: the one place where explicit text is kept from becoming output.

It has two halves. A front end hands each analysis `Audit.masked()`, a view of the vocabulary in
which explicit tokens are blank wherever they are drawn or quoted. It then passes the result through
`Mask.apply`, which hides explicit words in free text, such as a snippet or what the user typed.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, TypeVar

import regex

from inspector.analysis.result import Result, Row, lazy_rows
from inspector.contamination.findings import CATEGORIES
from inspector.core.display import MASK
from inspector.core.utf8 import whole_characters
from inspector.review.audit import Audit

AnyResult = TypeVar("AnyResult", bound=Result[Any])

_OWN_TEXT = ("hex", "text", "display")
_NOT_FREE_TEXT = frozenset(
    (
        *_OWN_TEXT,
        *("left_text", "right_text", "family", "reasons", "gloss", "finding_gloss"),  # by the view
        *("vocab", "file", "note"),  # programs match on these, or read them back
    )
)
_SHORT = 6
"""A shorter word of a script with spaces is hidden only where it stands alone: not in "Essex"."""


class Mask:
    def __init__(self, audits: Iterable[Audit]) -> None:
        self._audits = list(audits)
        self._views = [audit.masked() for audit in self._audits]
        self.hide = lru_cache(maxsize=1 << 16)(self._hide)

    def apply(self, result: AnyResult) -> AnyResult:
        """Return the result with no explicit token or word in its rows and sentences."""
        return replace(
            result,
            rows=lazy_rows(result.rows, self._masked_row),
            summary=self.hide(result.summary),
            notes=list(map(self.hide, result.notes)),
            warnings=list(map(self.hide, result.warnings)),
        )

    def _masked_row(self, row: Row) -> Row:
        masked: dict[str, Any] = self._hide_within(row)
        if (row.get("id"), row.get("hex")) in self._explicit_tokens:
            masked |= dict.fromkeys(_OWN_TEXT, "")
        return masked

    def _hide_within(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.hide(value)
        if isinstance(value, list):
            return list(map(self._hide_within, value))
        if isinstance(value, dict):
            return {k: v if k in _NOT_FREE_TEXT else self._hide_within(v) for k, v in value.items()}
        return value

    def _hide(self, text: str) -> str:
        return self._explicit_words.sub(MASK, text)

    @cached_property
    def _explicit_tokens(self) -> set[tuple[int, str]]:
        return {(i, view[i].data.hex()) for view in self._views for i in view.masked}

    @cached_property
    def _explicit_words(self) -> regex.Pattern[str]:
        texts = {whole_characters(view[i].data) for view in self._views for i in view.masked}
        texts.update(term for audit in self._audits for term in audit.explicit_terms())
        words = {text.strip().lower() for text in texts} - {"", *CATEGORIES}
        alone = {word for word in words if len(word) < _SHORT and word != word.upper()}
        pattern = rf"(?i){_any_of(words - alone)}|(?<!\p{{Cased}}){_any_of(alone)}(?!\p{{Cased}})"
        return regex.compile(pattern)


def _any_of(words: Iterable[str]) -> str:
    longest_first: Sequence[str] = sorted(words, key=len, reverse=True)
    return f"(?:{'|'.join(map(regex.escape, longest_first)) or '(?!)'})"
