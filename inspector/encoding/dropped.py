"""Finds the characters of a text that no token stands for, not even the unknown one."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from inspector.core import wording
from inspector.core.display import display_text
from inspector.core.utf8 import loose
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.encoding.encoders import encoder_for

Cause = Literal["normalizer", "pattern", "vocabulary"]
Dropped = Counter[tuple[Cause, str]]
"""How often each character is dropped, and by what. Those of several texts can be added up."""

_SENTENCES: dict[Cause, str] = {
    "normalizer": "Drops {chars}, which its normalizer removes ({amount}).",
    "pattern": "Drops {chars}, which its pattern does not match ({amount}).",
    "vocabulary": "Can't spell {chars}, and drops {it} silently ({amount}).",
}


def dropped(vocabulary: Vocabulary, text: str, ids: Sequence[int] | None = None) -> Dropped:
    """Count the characters that encoding loses. Give the text's `ids` if they are at hand.

    White space counts only where the vocabulary means to keep all of it, as byte-level ones do.
    """
    return _finder(vocabulary).find(text, ids)


def describe(lost: Dropped) -> list[str]:
    """Return a sentence for each cause, with the first few characters and the count of all."""
    sentences = []
    for cause, sentence in _SENTENCES.items():
        counts = {char: count for (why, char), count in lost.items() if why == cause}
        if counts:
            amount = wording.count(sum(counts.values()), "character")
            chars = wording.some(list(map(display_text, counts)))
            it = "it" if len(counts) == 1 else "them"
            sentences.append(sentence.format(chars=chars, it=it, amount=amount))
    return sentences


class _Finder:
    """Asks the library about each character once, and about a whole text only where it must."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._encoder = vocabulary, encoder_for(vocabulary)
        has_affixes = bool(vocabulary.spelling.prefix or vocabulary.spelling.suffix)
        self._keeps_space = vocabulary.byte_level and not has_affixes
        self._context_matters = self._encoder.may_skip_text or (
            has_affixes and self._encoder.unknown is None
        )
        self._causes: dict[str, Cause | None] = {}

    def find(self, text: str, ids: Sequence[int] | None) -> Dropped:
        if self._encoder.lossless:
            return Counter()
        chars = set(text)
        for char in chars - self._causes.keys():
            self._causes[char] = self._cause(char)
        lost: Dropped = Counter()
        if any(map(self._causes.get, chars)):
            for char, count in Counter(text).items():
                if cause := self._causes[char]:
                    lost[cause, char] = count
        if self._context_matters:
            lost.update(self._after_normalizing(text, ids))
        return lost

    def _cause(self, char: str) -> Cause | None:
        if not self._counted(char):
            return None
        if self._encoder.normalize(f"a{char}a") == self._encoder.normalize("aa"):
            return "normalizer"
        if self._context_matters:
            return None
        return next((cause for cause, _ in self._after_normalizing(char, None)), None)

    def _after_normalizing(self, text: str, ids: Sequence[int] | None) -> Dropped:
        encoder, vocabulary = self._encoder, self._vocabulary
        if encoder.unknown is not None and not encoder.may_skip_text:
            return Counter()
        ids = encoder.encode(text) if ids is None else ids
        data = {token_id: vocabulary[token_id].data for token_id in set(ids)}
        written = self._counted(loose(b"".join(map(data.__getitem__, ids))))
        normalized = self._counted(encoder.normalize(text))
        if written == normalized:
            return Counter()
        seen = Counter(self._counted(loose(b"".join(p.data for p in encoder.pretokens(text)))))
        lost: Dropped = Counter()
        for char, count in (Counter(normalized) - seen).items():
            lost["pattern", char] = count
        if encoder.unknown is None:
            for char, count in (seen - Counter(written)).items():
                lost["vocabulary", char] = count
        return lost

    def _counted(self, text: str) -> str:
        return text if self._keeps_space else "".join(text.split())


_finder = per_vocabulary(_Finder)
