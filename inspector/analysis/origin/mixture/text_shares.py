"""The share of one language's training text that lay inside some tokens, or why it is unknown."""

import io
from collections import defaultdict
from collections.abc import Set
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inspector.analysis.origin.ancestry.blocks import find_blocks
from inspector.analysis.origin.ancestry.inheritance import inherited_among
from inspector.analysis.origin.ancestry.relatives import ancestors
from inspector.analysis.origin.mixture.estimate import NoUsableOrderError, check_usable
from inspector.analysis.origin.mixture.references import CODE, Floats
from inspector.analysis.origin.mixture.token_bytes import TokenBytes, token_bytes
from inspector.analysis.origin.mixture.token_counts import Numbers, token_counts
from inspector.analysis.origin.writing import writing_of
from inspector.core.cache import cached, code_key, key_of
from inspector.core.placeholders import pruned_ids
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.languages.names import WRITTEN_IN
from inspector.languages.spaced import usage
from inspector.writers import pruned_record

_WHOLE_TEXT = 1.15
"""A language's text is so many times the bytes in its tokens: it has digits and punctuation too."""
_MARGIN, _MARGIN_OF_FEW = 1.5, 1.7
"""A range reaches from the estimate divided by this to the estimate times this."""
_FEW = 10
_FEWEST_OWN = 300
"""A language with fewer tokens of its own has too little evidence of its size."""
_LEAST_BESIDE_ENGLISH = 0.01
"""Foreign names in English text pass for French, Italian and more: up to 0.4% of it for each."""
_MOST_APPENDED = 0.1
_MOST_UNCLEAR = 0.6
"""Tokens of unclear language are shared out like the clear ones, up to this part of those."""
_MOST_DROPPED = 0.05
_LEAST_STANDING = 0.3
"""Below this part of its merges, a token's count is a small difference of two rough numbers."""


class Figure(NamedTuple):
    share: float
    low: float
    high: float


class ChosenText:
    """The training text that lay inside some chosen tokens, by language.

    `labels` has the language that each index is known by, or "". A label decides for a finding, and
    for a token that the word lists can't explain. `chosen` and `findings` are indexes.
    """

    def __init__(
        self, vocabulary: Vocabulary, chosen: Numbers, labels: NDArray[np.str_], findings: Set[int]
    ) -> None:
        self._vocabulary, self._chosen, self._labels = vocabulary, chosen, labels.copy()
        self._bytes, self._is_appended = _weighed(vocabulary)
        self._goes_by_label = np.ones(len(vocabulary), bool)
        self._goes_by_label[self._bytes.indexes] = False
        self._goes_by_label[[index for index in findings if labels[index]]] = True
        self._sizes = self._language_sizes()
        self._unclear: list[int] = []
        """The chosen tokens that may belong to any language of their script."""
        for index in chosen[self._goes_by_label[chosen]].tolist():
            self._settle(index, index in findings)

    @cached_property
    def languages(self) -> NDArray[np.str_]:
        """The language that has most of each chosen token, or `code`, or ""."""
        return self._main_languages()[self._chosen]

    def share_of(self, language: str) -> Figure | str:
        """Estimate the share of a language's bytes that lay in the tokens, or say why not."""
        chosen, weights = self._chosen, self._weights(language)
        is_own = weights > 0.5
        own, matches = np.flatnonzero(is_own), chosen[is_own[chosen]]
        appended = (self._is_appended[some].sum() / max(len(some), 1) for some in (own, matches))
        if max(appended) > _MOST_APPENDED:
            return "the tokens were appended in a block of their own, which can't be weighed"
        if language not in self._bytes.known_languages:
            return "Inspector has no word list to tell how much text it had"
        if language not in self._sizes:
            return f"under {_FEWEST_OWN} tokens were learned from that language"
        beside_english = self._sizes.get("en", 0) if language in WRITTEN_IN["Latin"] else 0
        if self._sizes[language] < _LEAST_BESIDE_ENGLISH * beside_english:
            return "there was too little such text to tell it from the foreign names in English"
        standing = self._bytes.standing * weights
        inside, is_few = float(standing[chosen].sum()), len(matches) < _FEW
        if is_few and inside <= _LEAST_STANDING * (self._bytes.made * weights)[chosen].sum():
            return "these few tokens were mostly steps on the way to longer ones"
        if (unclear := self._unclear_parts.get(language, 0)) > _MOST_UNCLEAR:
            return "too many of the tokens are no known words, so their language is unclear"
        share = min(inside * (1 + unclear) / (float(standing.sum()) * _WHOLE_TEXT), 1)
        margin = _MARGIN_OF_FEW if is_few else _MARGIN
        parts = share, share / margin, min(share * margin, 1)
        return Figure(*(float(f"{part:.3g}") for part in parts))

    def _main_languages(self) -> NDArray[np.str_]:
        table, languages = self._bytes, self._labels.astype("U4")
        rising = np.argsort(table.shares)
        rising = rising[~self._goes_by_label[table.indexes[rising]]]
        languages[table.indexes[rising]] = table.languages[rising]  # the last one written stays
        return languages

    def _language_sizes(self) -> dict[str, float]:
        """Return the bytes of each language from which enough tokens were learned."""
        languages, table = self._main_languages(), self._bytes
        own = {code: (languages == code) & table.is_learned for code in table.known_languages}
        return {
            code: float(table.standing[its].sum())
            for code, its in own.items()
            if its.sum() >= _FEWEST_OWN
        }

    def _settle(self, index: int, is_finding: bool) -> None:
        """Correct a label by how much text each language had.

        `dana` is commonest in Croatian, but it is Indonesian where there was next to no Croatian.
        """
        if is_finding and self._labels[index] in self._sizes:
            return
        word = (self._vocabulary.texts[index] or "").strip()
        uses = usage(word) if word.isalpha() else {}
        if amounts := {
            code: uses[code] * self._sizes[code] for code in uses if code in self._sizes
        }:
            self._labels[index] = max(amounts, key=amounts.__getitem__)
        elif not self._labels[index]:
            self._unclear.append(index)

    def _weights(self, language: str) -> Floats:
        """Return the part of each token's bytes that belongs to the language."""
        table = self._bytes
        its = table.languages == language
        by_lists = np.bincount(table.indexes[its], table.shares[its], len(self._labels))
        return np.where(self._goes_by_label, self._labels == language, by_lists)

    @cached_property
    def _unclear_parts(self) -> dict[str, float]:
        """For each language, the unclear bytes of its script, divided by the clear ones."""
        standing, texts = self._bytes.standing, self._vocabulary.texts
        unclear: defaultdict[str, float] = defaultdict(float)
        for index in self._unclear:
            unclear[writing_of(texts[index])] += standing[index]
        parts: dict[str, float] = {}
        for script in unclear.keys() & WRITTEN_IN.keys():
            codes = [*WRITTEN_IN[script], *([CODE] if script == "Latin" else [])]
            clear = standing[self._chosen[np.isin(self.languages, codes)]].sum()
            parts |= dict.fromkeys(codes, unclear[script] / clear if clear else inf)
        return parts


@per_vocabulary
def _weighed(vocabulary: Vocabulary) -> tuple[TokenBytes, NDArray[np.bool_]]:
    """Return the bytes inside each token, and which tokens were appended. It takes seconds."""
    check_usable(vocabulary)
    _check_whole(vocabulary)

    def compute() -> bytes:
        is_ordinary = ~np.isin(vocabulary.ids, list(vocabulary.reserved))
        is_appended = _appended(vocabulary) & is_ordinary
        is_trained = is_ordinary & ~is_appended
        saved = io.BytesIO()
        np.savez(saved, *token_bytes(vocabulary, token_counts(vocabulary, is_trained)), is_appended)
        return saved.getvalue()

    code = code_key("analysis/origin", "core", "encoding")
    key = key_of(vocabulary.content_key, vocabulary.rules, ancestors(vocabulary), code)
    *table, is_appended = np.load(io.BytesIO(cached("token-bytes", key, compute))).values()
    return TokenBytes(*table), is_appended


def _appended(vocabulary: Vocabulary) -> NDArray[np.bool_]:
    """Mark the tokens of appended blocks, and new ones that were given an ancestor's ids."""
    ids, is_appended = np.array(vocabulary.ids), np.zeros(len(vocabulary), bool)
    for block in find_blocks(vocabulary, ancestors(vocabulary)):
        if block["kind"] == "appended":
            is_appended |= (block["first_id"] <= ids) & (ids <= block["last_id"])
    if ancestors(vocabulary):
        is_appended |= ~np.isin(ids, list(inherited_among(vocabulary, vocabulary.ids)))
    return is_appended


def _check_whole(vocabulary: Vocabulary) -> None:
    """Refuse a vocabulary that lost tokens, since their counts would go to their parents."""
    records = (file.with_name(pruned_record.NAME) for file in vocabulary.source.files)
    if pruned_ids(vocabulary) or any(record.is_file() for record in records):
        raise NoUsableOrderError(vocabulary, "it was pruned, so only the original can tell")
    for ancestor in ancestors(vocabulary):
        if ancestor.only_theirs > _MOST_DROPPED * ancestor.shared:
            cause = f"it keeps only a part of {ancestor.relative}, so only that one can tell"
            raise NoUsableOrderError(vocabulary, cause)
