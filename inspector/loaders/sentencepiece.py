"""SentencePiece's `.model`, and the building of a vocabulary from scored pieces."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from inspector.core.columns import Model
from inspector.core.merges import RankedMerges
from inspector.core.rules import NoRules, Rules, SentencePieceRules
from inspector.core.spelling import Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, limits
from inspector.loaders.file import File

NORMAL, UNKNOWN, CONTROL, USER_DEFINED, UNUSED, BYTE = range(1, 7)
_MODEL_TYPES: dict[int, Model] = {1: "Unigram", 2: "BPE", 3: "WordLevel", 4: "WordLevel"}


def sniff(file: File) -> bool:
    """Recognise the protobuf: it starts with field 1, a piece, whose own field 1 is its text."""
    head = file.head
    if len(head) < 5 or head[0] != 0x0A or head[2] != 0x0A:
        return False
    return head[1] - head[3] in (2, 4, 7, 9) and head[4 + head[3] : 5 + head[3]] in b"\x15\x18\x0a"


def load(file: File) -> Vocabulary:
    from google.protobuf.message import DecodeError

    content, proto = file.read(), _new_proto()
    try:
        proto.ParseFromString(content)
    except DecodeError as error:
        raise limits.CutOffError("its SentencePiece model does not parse") from error
    # The settings follow the pieces, so a file cut between two pieces still parses.
    if not proto.HasField("trainer_spec") or not proto.HasField("normalizer_spec"):
        raise limits.CutOffError("its SentencePiece model has no settings after the pieces")
    limits.check_count(len(proto.pieces))
    entries, scores, types = [], [], []
    for piece in proto.pieces:
        entries.append(piece.piece)
        scores.append(piece.score)
        types.append(piece.type)
    if not set(map(type, entries)) <= {str}:
        raise limits.damaged("a piece is not UTF-8")
    return from_pieces(
        "sentencepiece",
        _MODEL_TYPES[proto.trainer_spec.model_type],
        entries,
        scores,
        types,
        SentencePieceRules(content),
    )


def reserved_by_type(types: Sequence[int]) -> dict[int, Literal["special", "added"]]:
    return {
        token_id: "added" if kind == USER_DEFINED else "special"
        for token_id, kind in enumerate(types)
        if kind in (UNKNOWN, CONTROL, USER_DEFINED, UNUSED)
    }


def from_pieces(
    file_format: str,
    model: Model,
    entries: Sequence[str],
    scores: Sequence[float],
    types: Sequence[int],
    rules: Rules,
) -> Vocabulary:
    if any(map(math.isnan, scores)):
        raise limits.damaged("a piece's score is not a number")
    spelling = Spelling(byte_pieces=BYTE in types, space="▁")
    reserved = reserved_by_type(types)
    vocabulary = build.from_entries(
        file_format, model, entries, spelling, rules, reserved, scores=scores
    )
    if model != "BPE":
        return vocabulary
    # sentencepiece merges through an unused piece, though it never ends on one.
    merging = (token_id for token_id, kind in enumerate(types) if kind in (NORMAL, UNUSED))
    order = sorted(merging, key=scores.__getitem__, reverse=True)
    data = [entries[token_id].replace("▁", " ").encode() for token_id in order]
    return replace(vocabulary, merges=RankedMerges(order, data, by_character=True))


def assemble_rules(
    model: Model,
    entries: Sequence[str],
    scores: Sequence[float],
    types: Sequence[int],
    **normalizer: Any,
) -> Rules:
    """Rebuild the `.model` file of these pieces, with the given normalizer settings."""
    if UNKNOWN not in types:
        return NoRules("it marks no piece as the unknown one, which SentencePiece needs")
    proto = _new_proto()
    for entry, score, kind in zip(entries, scores, types, strict=True):
        proto.pieces.add(piece=entry, score=score, type=kind if NORMAL <= kind <= BYTE else NORMAL)
    proto.trainer_spec.model_type = 2 if model == "BPE" else 1
    proto.trainer_spec.byte_fallback = BYTE in types
    for name, value in normalizer.items():
        setattr(proto.normalizer_spec, name, value)
    return SentencePieceRules(proto.SerializeToString())


def without_dummy_prefix(rules: SentencePieceRules) -> SentencePieceRules:
    """Return rules that put no space before the text."""
    proto = _new_proto()
    proto.ParseFromString(rules.proto)
    proto.normalizer_spec.add_dummy_prefix = False
    return replace(rules, proto=proto.SerializeToString())


def _new_proto() -> Any:
    from sentencepiece.sentencepiece_model_pb2 import ModelProto

    return ModelProto()
