"""Writing SentencePiece's `.model`."""

from collections.abc import Set

from inspector.core.errors import InspectorError
from inspector.core.progress import Progress
from inspector.core.rules import SentencePieceRules
from inspector.core.vocabulary import Vocabulary
from inspector.writers.draft import Draft, InexactError, assign_placeholders


def write(vocabulary: Vocabulary, pruned: Set[int], progress: Progress) -> Draft:
    """Copy the model, with placeholders for the pruned pieces.

    A piece is renamed as well as marked unused, because transformers ignores the mark. It keeps
    its score, because the lowest score sets the cost of an unknown character.
    """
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
        raise InexactError(vocabulary, "a .model file", cause, "Use the model's own .model file.")
    entries = vocabulary.entries or ()
    if [piece.piece for piece in model.pieces] != list(entries[: len(model.pieces)]):
        raise InspectorError(
            f"The ids of {vocabulary.name} are not those of its SentencePiece model. "
            "Copy that file to a folder of its own, and give the copy."
        )
    for token_id, name in assign_placeholders(pruned, "pruned", taken=vocabulary.data).items():
        piece = model.pieces[token_id]
        piece.piece, piece.type = name.decode(), piece.UNUSED
    return Draft(model.SerializeToString())
