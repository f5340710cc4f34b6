"""Writing SentencePiece's `.model`."""

from typing import Any

from inspector.core.errors import InspectorError
from inspector.core.progress import Progress
from inspector.core.rules import SentencePieceRules
from inspector.core.vocabulary import Vocabulary
from inspector.writers.draft import Draft, InexactError, assign_placeholders
from inspector.writers.edit import Edit
from inspector.writers.entries import entry_for

_FORMAT = "a .model file"


def write(vocabulary: Vocabulary, edit: Edit, progress: Progress) -> Draft:
    """Edit a copy of the model, for a file that is to give the vocabulary's ids on its own."""
    model = _model_of(vocabulary)
    if not _has_own_ids(vocabulary, model):
        raise InspectorError(
            f"The ids of {vocabulary.name} are not those of its SentencePiece model. "
            "Save the whole folder with --save DIR/, or give a copy of that file alone."
        )
    return Draft(edited(vocabulary, edit))


def edited(vocabulary: Vocabulary, edit: Edit) -> bytes:
    """Return the edited model. Its places need not be the ids, as in XLM-R, unless it grows."""
    model = _model_of(vocabulary)
    if edit.new:
        if not _has_own_ids(vocabulary, model):
            cause = "the files beside it give its pieces other ids"
            raise InexactError(vocabulary, _FORMAT, cause, "Use a tokenizer.json instead.")
        _add_pieces(vocabulary, model, edit)
    if edit.pruned:
        _prune_pieces(vocabulary, model, edit)
    return bytes(model.SerializeToString())


def _model_of(vocabulary: Vocabulary) -> Any:
    from sentencepiece.sentencepiece_model_pb2 import ModelProto

    if not isinstance(vocabulary.rules, SentencePieceRules):
        raise InspectorError(
            f"{vocabulary.name} is not a SentencePiece model. End the file's name in .json."
        )
    model = ModelProto.FromString(vocabulary.rules.proto)
    rules, has_added = vocabulary.rules, "added" in vocabulary.reserved.values()
    spaces_differ = rules.added_first and model.normalizer_spec.add_dummy_prefix
    if rules.nfc or (has_added and (spaces_differ or rules.strip_after_added)):
        cause = "llama.cpp prepares a text for it in a way that sentencepiece can't"
        raise InexactError(vocabulary, _FORMAT, cause, "Use the model's own .model file.")
    return model


def _has_own_ids(vocabulary: Vocabulary, model: Any) -> bool:
    """Whether each piece's place in the model is its id. A config may rename control pieces."""
    entries = vocabulary.entries or ()
    return len(entries) >= len(model.pieces) and all(
        piece.piece == entry or piece.type == piece.CONTROL
        for piece, entry in zip(model.pieces, entries, strict=False)
    )


def _prune_pieces(vocabulary: Vocabulary, model: Any, edit: Edit) -> None:
    """Mark each pruned piece as unused, and rename it, because transformers ignores the mark.

    It keeps its score, because the lowest score sets the cost of an unknown character.
    """
    assert vocabulary.entries is not None
    names = assign_placeholders(edit.emptied, "pruned", taken=vocabulary.data)
    name_of = {vocabulary.entries[vocabulary.index_of(i)]: name for i, name in names.items()}
    for piece in model.pieces:
        if piece.piece in name_of:
            piece.piece, piece.type = name_of[piece.piece].decode(), piece.UNUSED


def _add_pieces(vocabulary: Vocabulary, model: Any, edit: Edit) -> None:
    """Give the new pieces falling scores below all others, so that they merge last."""
    import numpy as np

    score = min(piece.score for piece in model.pieces if piece.type == piece.NORMAL)
    _grow(vocabulary, model, edit)
    for token in edit.new:
        # A score has 32 bits, so below Mistral's -1e9 a step of 1 would be lost.
        score -= max(1, float(np.spacing(np.float32(abs(score)))))
        piece = model.pieces[token.id]
        piece.piece, piece.score = entry_for(vocabulary, token.data), score
        piece.type = piece.NORMAL
    model.trainer_spec.vocab_size = len(model.pieces)


def _grow(vocabulary: Vocabulary, model: Any, edit: Edit) -> None:
    """Append a piece for every id up to the last new one, since a piece's id is its place."""
    added, new_ids = {token.id: token for token in edit.added}, edit.new_ids
    ids = range(len(model.pieces), max(new_ids) + 1)
    gaps = assign_placeholders(set(ids) - added.keys() - new_ids, "unused", vocabulary.data)
    for token_id in ids:
        piece = model.pieces.add()
        if token := added.get(token_id):
            piece.piece = token.content
            piece.type = piece.CONTROL if token.special else piece.USER_DEFINED
        elif token_id in gaps:
            piece.piece, piece.type = gaps[token_id].decode(), piece.UNUSED
