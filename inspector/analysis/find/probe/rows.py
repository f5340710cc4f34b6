"""The rows of `probe`, and its notes on the tokens that have no outcome."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from inspector.analysis.find.probe.grading import Grade, Outcome
from inspector.analysis.result import token_rows
from inspector.core.vocabulary import Token, TokenRow, Vocabulary
from inspector.core.wording import clipped, count

_LONGEST_REPLY = 200
_MOST_REASONS = 6


class ProbeRow(TokenRow):
    outcome: Outcome
    probability: float | None
    reply: str | None
    at_most: bool
    note: str | None


def probe_rows(
    vocabulary: Vocabulary, ids: Sequence[int], grades: Mapping[int, Grade]
) -> Sequence[ProbeRow]:
    def make_row(token: Token) -> ProbeRow:
        grade = grades[token.id]
        # The reply to an explicit token may be a piece of it, which the mask would not know.
        reply = "" if token.masked and grade.reply else grade.reply
        return {
            **token.row(),
            "outcome": grade.outcome,
            "probability": grade.probability,
            "reply": reply and clipped(vocabulary.hide(reply), _LONGEST_REPLY),
            "at_most": grade.at_most,
            "note": grade.note,
        }

    return token_rows(vocabulary, list(map(vocabulary.index_of, ids)), make_row)


def untested_notes(grades: Iterable[Grade]) -> list[str]:
    reasons = Counter(grade.note for grade in grades if grade.note).most_common(_MOST_REASONS)
    return [f"Untested, {count(number, 'token')}: {why}." for why, number in reasons]
