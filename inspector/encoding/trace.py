"""How each pre-token became its tokens. The library gives the ids; this only explains them."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Literal, NamedTuple

from inspector.core.bpe import MergeStep, S, replay
from inspector.core.merge_list import replay_ranked
from inspector.core.merges import ListedMerges, RankedMerges
from inspector.core.rules import PipelineRules
from inspector.core.spelling import byte_piece
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.encoding.encoders import encoder_for
from inspector.encoding.library import PreToken
from inspector.encoding.split import Split

How = Literal["merge", "whole", "added", "longest-match", "score", "unknown"]


class Move(NamedTuple):
    """One step, which makes a token from the bytes `start` to `end` of its pre-token."""

    how: How
    id: int
    start: int
    end: int
    joint: int | None = None
    """For a merge, where its two parts meet."""
    rank: int | None = None
    score: float | None = None


@dataclass(frozen=True)
class History:
    """What happened to one pre-token."""

    data: bytes
    moves: list[Move]
    ids: list[int]


def trace(split: Split) -> list[History]:
    """Return the history of each pre-token."""
    vocabulary = split.vocabulary
    if vocabulary.merges is None:
        return _read_off(split)
    histories = {pretoken: replay_merges(vocabulary, pretoken) for pretoken in set(split.pretokens)}
    return [histories[pretoken] for pretoken in split.pretokens]


def _read_off(split: Split) -> list[History]:
    """Read the moves off the result: WordPiece and Unigram pick each token in one move."""
    vocabulary, unknown = split.vocabulary, encoder_for(split.vocabulary).unknown
    last = len(split.pretokens)
    histories = []
    for number, group in groupby(
        split.pieces, lambda p: min(bisect_right(split.cuts, p.start), last)
    ):
        offset, pretoken, moves = split.cuts[number - 1], split.pretokens[number - 1], []
        for token_id, start, end in group:
            how: How = "unknown" if token_id == unknown else "longest-match"
            score = None
            if token_id == pretoken.added:
                how = "added"
            elif vocabulary.scores is not None and token_id != unknown:
                how, score = "score", vocabulary.scores[vocabulary.index_of(token_id)]
            moves.append(Move(how, token_id, start - offset, end - offset, score=score))
        histories.append(History(pretoken.data, moves, [move.id for move in moves]))
    return histories


def replay_merges(vocabulary: Vocabulary, pretoken: PreToken) -> History:
    """Return the history of one pre-token in a vocabulary that has merges."""
    data, merges = pretoken.data, vocabulary.merges
    if pretoken.added is not None:
        return History(data, [Move("added", pretoken.added, 0, len(data))], [pretoken.added])
    if isinstance(merges, ListedMerges):
        moves, ids = _replay_list(vocabulary, merges, data)
        whole = merges.id_of.get("".join(vocabulary.spelling.symbols(data)))
    else:
        assert merges is not None
        moves, ids = _replay_ranks(vocabulary, merges, data)
        whole = merges.order[merges.place_of[data]] if data in merges.place_of else None
    looked_up = encoder_for(vocabulary).whole_first and whole not in vocabulary.reserved
    if looked_up and whole is not None and ids != [whole]:
        return History(data, [Move("whole", whole, 0, len(data))], [whole])
    return History(data, moves, ids)


def _replay_list(
    vocabulary: Vocabulary, merges: ListedMerges, data: bytes
) -> tuple[list[Move], list[int]]:
    """Replay as tokenizers does: it replaces the symbols that it lacks, and then merges."""
    id_of, unknown = merges.id_of, encoder_for(vocabulary).unknown
    rules = vocabulary.rules
    assert isinstance(rules, PipelineRules)
    fused = rules.settings["model"].get("fuse_unk")
    units = [bytes([b]) for b in data] if vocabulary.byte_level else _characters(data)
    spelled = merges.end_word(vocabulary.spelling.symbols(data))
    symbols: list[str] = []
    starts: list[int] = []
    for symbol, unit, start in zip(spelled, units, _offsets(units), strict=False):
        if symbol in id_of:
            stand_ins = [symbol]
        elif pieces := _byte_fallback(rules, id_of, unit):
            stand_ins = pieces
        elif unknown is None or (fused and symbols[-1:] == [""]):
            stand_ins = []
        else:
            stand_ins = [""]  # the unknown token, which merges with nothing
        symbols += stand_ins
        starts += range(start, start + len(stand_ins))
    result, steps = replay(symbols, merges.join)
    moves = [
        Move("merge", id_of[step.merged], *span, rank=int(step.priority))
        for step, span in zip(steps, _spans(steps, [*starts, len(data)]), strict=True)
    ]
    ids = (id_of.get(symbol, unknown) if symbol else unknown for symbol in result)
    return moves, [token_id for token_id in ids if token_id is not None]


def _byte_fallback(rules: PipelineRules, id_of: dict[str, int], character: bytes) -> list[str]:
    """Return the byte pieces that stand in for a character with no token, if any do."""
    pieces = list(map(byte_piece, character))
    usable = rules.drops_missing_bytes or all(piece in id_of for piece in pieces)
    return pieces if usable and rules.settings["model"].get("byte_fallback") else []


def _replay_ranks(
    vocabulary: Vocabulary, merges: RankedMerges, data: bytes
) -> tuple[list[Move], list[int]]:
    """Replay as tiktoken and sentencepiece do: they merge, and then replace what they lack."""
    order, place_of = merges.order, merges.place_of
    result, steps = replay_ranked(vocabulary, merges, data)
    moves = []
    for step, span in zip(steps, _spans(steps, _offsets(merges.symbols(data))), strict=True):
        token_id = order[place_of[step.merged]]
        moves.append(Move("merge", token_id, *span, rank=merges.rank(token_id, step.merged)))
    parts = {step.merged: (step.left, step.right) for step in steps}
    unknown, ids = encoder_for(vocabulary).unknown, []
    for symbol in result:
        if symbol in place_of:
            ids += _without_unused(vocabulary, merges, symbol, parts)
        elif byte_ids := _byte_piece_ids(vocabulary):
            ids += [byte_ids[byte] for byte in symbol if byte in byte_ids]
        elif unknown is not None and ids[-1:] != [unknown]:
            ids.append(unknown)
    return moves, ids


def _without_unused(
    vocabulary: Vocabulary,
    merges: RankedMerges,
    symbol: bytes,
    parts: dict[bytes, tuple[bytes, bytes]],
) -> list[int]:
    """Return a symbol's ids. sentencepiece takes an unused piece apart again if it is left over."""
    ids, waiting = [], [symbol]
    while waiting:
        if (place := merges.place_of.get(symbol := waiting.pop())) is None:
            continue
        if merges.order[place] in vocabulary.reserved and symbol in parts:
            waiting += reversed(parts[symbol])
        else:
            ids.append(merges.order[place])
    return ids


def _spans(steps: list[MergeStep[S]], offsets: Sequence[int]) -> list[tuple[int, int, int]]:
    """The start, end and joint of each merge in bytes, from the offsets of the first symbols."""
    after = list(range(1, len(offsets) + 1))
    spans = []
    for step in steps:
        joint = after[step.start]
        after[step.start] = after[joint]
        spans.append((offsets[step.start], offsets[after[joint]], offsets[joint]))
    return spans


def _offsets(units: list[bytes]) -> list[int]:
    return [0, *accumulate(map(len, units))]


def _characters(data: bytes) -> list[bytes]:
    return [char.encode() for char in data.decode("utf-8", "replace")]


@per_vocabulary
def _byte_piece_ids(vocabulary: Vocabulary) -> dict[int, int]:
    return {vocabulary[token_id].data[0]: token_id for token_id in vocabulary.byte_pieces}
