"""Why a word is, or is not, one token in a text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypedDict

from inspector.analysis.result import Result, guess_warnings, rows_of
from inspector.analysis.steps import step
from inspector.core.display import MASK, display, display_text
from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Token, Vocabulary
from inspector.encoding.dropped import describe, dropped
from inspector.encoding.split import PlacedToken, Split, normalized_ink, split
from inspector.encoding.trace import replay_merges

Outcome = Literal["whole", "absent", "lost", "absorbed", "cut", "other"]


class WhyRow(TypedDict):
    vocab: str
    outcome: Outcome
    winner: int | None
    winner_rank: int | None
    word_id: int | None
    word_rank: int | None
    ids: list[int]
    pieces: list[str]
    reason: str
    notes: list[str]
    """What the vocabulary drops from the text."""


@dataclass(frozen=True)
class _Place:
    """Where the word lies in the normalized text, and the pieces that touch it."""

    split: Split
    start: int
    end: int
    pieces: list[PlacedToken]

    def covers(self, start: int, end: int) -> bool:
        return start <= self.start and self.end <= end


def why(vocabulary: Vocabulary, word: str, text: str | None = None) -> WhyRow:
    """Say what became of the word in the text. The space before it may be part of its token."""
    return rows_of(run([vocabulary], word, text))[0]


def _row(whole: Split, word: str) -> WhyRow:
    place, vocabulary = _locate(whole, word), whole.vocabulary
    token = _token_for(place)
    outcome, winner, reason = _judge(place, token, display_text(word.strip()))
    return {
        "vocab": vocabulary.name,
        "outcome": outcome,
        "winner": winner.id if winner else None,
        "winner_rank": winner.rank if winner else None,
        "word_id": token.id if token else None,
        "word_rank": token.rank if token else None,
        "ids": [piece.id for piece in place.pieces],
        "pieces": [vocabulary[piece.id].display for piece in place.pieces],
        "reason": reason,
        "notes": describe(dropped(vocabulary, place.split.text, place.split.ids)),
    }


def _locate(result: Split, word: str) -> _Place:
    """Find the first place where it stands as a word of its own, or else the first at all."""
    text, vocabulary = result.text, result.vocabulary
    alone = re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text)
    if not word.strip() or word not in text:
        raise InspectorError(f"'{word}' is not in the text. Give a word of it, in the same case.")
    before = len(normalized_ink(vocabulary, text[: alone.start() if alone else text.index(word)]))
    size = len(normalized_ink(vocabulary, word))
    start = bisect_right(result.inked, before) - 1
    end = max(bisect_left(result.inked, before + size), start)
    touching = [piece for piece in result.pieces if piece.start < end and piece.end > start]
    return _Place(result, start, end, touching)


def _token_for(place: _Place) -> Token | None:
    vocabulary, seen = place.split.vocabulary, place.split.seen
    data = seen[place.start : place.end]
    if vocabulary.spelling.prefix:
        found = vocabulary.find(data, continuation=place.start not in place.split.cuts)
    else:
        after_space = seen[: place.start].endswith(b" ")
        found = (vocabulary.find(b" " + data) if after_space else []) + vocabulary.find(data)
        found += vocabulary.find(data + b" ") if vocabulary.spelling.suffix else []
    found.sort(key=lambda token: token.id not in [piece.id for piece in place.pieces])
    return next((token for token in found if token.kind != "special" and data), None)


def _judge(place: _Place, token: Token | None, word: str) -> tuple[Outcome, Token | None, str]:
    vocabulary, cuts = place.split.vocabulary, place.split.cuts
    is_cut = any(place.start < cut < place.end for cut in cuts)
    if place.start == place.end:
        return "absent", None, f"{word} is dropped before it reaches the model."
    if token is None:
        reason = f"There is no token {word}"
        if others := vocabulary.find(b" " + place.split.seen[place.start : place.end]):
            reason += f", but there is {_named(others[0])} for when a space comes first"
        return (
            "absent",
            None,
            reason + (", and its pre-tokenizer cuts the word." if is_cut else "."),
        )
    if [piece.id for piece in place.pieces] == [token.id]:
        return "whole", None, f"{word} is one token here: {_named(token)}."
    if is_cut:
        return "cut", None, f"{_named(token)} is a token, but the pre-tokenizer cuts it here."
    if rival := _first_merge_across(place):
        return "lost", rival, f"{_named(rival)} merged first, and took a part of {_named(token)}."
    if len(place.pieces) == 1:
        host = vocabulary[place.pieces[0].id]
        return "absorbed", host, f"{_named(token)} is inside the longer token {_named(host)}."
    how = {"BPE": "the merges inside it", "Unigram": "higher scores"}.get(vocabulary.model)
    pieces = " ".join(
        MASK if p.id in vocabulary.masked else display(place.split.seen[p.start : p.end])
        for p in place.pieces
    )
    return (
        "other",
        None,
        f"{_named(token)} is a token, but {how or 'longer matches'} lead to {pieces}.",
    )


def _first_merge_across(place: _Place) -> Token | None:
    """Return the first merge across an edge of the word, unless the word was complete by then."""
    result = place.split
    if result.vocabulary.merges is None:
        return None
    number = bisect_right(result.cuts, place.start) - 1
    offset = result.cuts[number]
    spaced = result.vocabulary.find(b" " + result.seen[place.start : place.end])
    moves = replay_merges(result.vocabulary, result.pretokens[number]).moves
    for move in (move for move in moves if move.how == "merge"):
        start, end = move.start + offset, move.end + offset
        joint = (move.joint or 0) + offset
        if place.covers(start, joint) or place.covers(joint, end):
            return None
        outside = result.seen[start : place.start] if start < place.start < end else b""
        if start < place.end < end or (outside and not (spaced and outside == b" ")):
            return result.vocabulary[move.id]
    return None


def _named(token: Token) -> str:
    rank = "" if token.rank is None else f", rank {token.rank}"
    return f"{token.display} (id {token.id}{rank})"


def run(vocabularies: Sequence[Vocabulary], word: str, text: str | None) -> Result[WhyRow]:
    rows = [
        _row(split(vocabulary, word if text is None else text), word) for vocabulary in vocabularies
    ]
    notes = [f"{row['vocab']}: {note}" for row in rows for note in row["notes"]]
    return Result(
        vocabularies=vocabularies,
        row_type=WhyRow,
        rows=rows,
        rows_are="texts" if len(rows) == 1 else None,
        limit=0,
        view="why",
        next_step=step("see each merge", "tokenize", "TEXT", *vocabularies, "--trace"),
        warnings=[*guess_warnings(vocabularies), *notes],
    )
