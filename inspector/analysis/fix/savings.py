"""What new tokens save on text that was held back, and which other languages they change."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypedDict

from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count, listed, percent
from inspector.encoding.encoders import encoder_for
from inspector.languages.parallel import LANGUAGES, parallel_text
from inspector.writers.marks import with_marks_joined

_NEAR = 1.2
"""Within this factor, a count is near the floor, and one floor is near another."""


class LanguageChange(TypedDict):
    language: str
    before: int
    after: int


class Savings:
    def __init__(self, old: Vocabulary, new: Vocabulary, held_back: Sequence[str]) -> None:
        self._new, self._text = new, "".join(held_back)
        self._before, self._after = (len(encoder_for(v).encode(self._text)) for v in (old, new))
        self._floor = _floor(new, self._text)
        self._languages = _changed_languages(old, new)

    def fields(self) -> dict[str, Any]:
        """Return the keys for the top of a JSON export."""
        size = len(self._text.encode())
        counts = {"bytes": size, "before": self._before, "after": self._after, "floor": self._floor}
        return {"held_back": counts if self._before else None, "changed": self._languages}

    def sentence(self) -> str:
        if not self._before:
            return "The text was too short to hold any back, so the saving was not measured."
        if self._after == self._before:
            return f"Text that was held back still takes {count(self._after, 'token')}."
        change = self._after / self._before - 1
        return (
            f"Text that was held back takes {count(self._after, 'token')} instead of "
            f"{self._before:,} ({percent(abs(change))} {'more' if change > 0 else 'fewer'})."
        )

    def notes(self) -> list[str]:
        notes = [self._floor_note()] if self._before else []
        changes = [
            f"{LANGUAGES[change['language']]} ({change['before']:,} to {change['after']:,} tokens)"
            for change in self._languages
        ]
        if not changes:
            return [*notes, f"All {len(LANGUAGES)} built-in languages keep their ids."]
        rest = f"The other {len(LANGUAGES) - len(changes)} keep theirs."
        return [
            *notes,
            f"Built-in languages that get other ids: {listed(changes)}. {rest}",
        ]

    def _floor_note(self) -> str:
        unit = "piece that the pattern cuts it into" if self._new.byte_level else "word"
        note = (
            f"However many tokens you add, that text takes at least {self._floor:,}: "
            f"one for each {unit}."
        )
        if self._after > _NEAR * self._floor:
            return note
        with suppress(InspectorError):  # not every pattern can be changed
            joined = with_marks_joined(self._new)
            if joined and _NEAR * (lower := _floor(joined, self._text)) < self._floor:
                note += (
                    " So the pattern is the limit: it cuts words at their combining marks. "
                    f"--join-marks would lower that to {lower:,}."
                )
        return note


def _floor(vocabulary: Vocabulary, text: str) -> int:
    """Count the pre-tokens. Where no pattern cuts the text, each word counts as one."""
    pretokens = encoder_for(vocabulary).pretokens(text)
    return sum(max(len(pretoken.data.split()), 1) for pretoken in pretokens)


def _changed_languages(old: Vocabulary, new: Vocabulary) -> list[LanguageChange]:
    changes: list[LanguageChange] = []
    for code in LANGUAGES:
        before, after = (encoder_for(v).encode(parallel_text(code)) for v in (old, new))
        if before != after:
            changes.append({"language": code, "before": len(before), "after": len(after)})
    return changes
