"""Evidence from a Unigram vocabulary, whose scores are its tokens' frequencies in training."""

from collections.abc import Iterable

import numpy as np
from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto

from inspector.analysis.origin.evidence import (
    FIRST_RANK,
    Evidence,
    is_letters,
    largest,
    speller,
    weight_of_each,
)
from inspector.analysis.origin.references import END, Reference
from inspector.core.vocabulary import Vocabulary

_TOKENS = 20_000
_UNKNOWN, _END, _FIRST = 0, 1, 2
"""The ids of the unknown piece, of the end of a word, and of the first real piece."""
_END_PIECE = "\uffff"


def scored_pieces(vocabulary: Vocabulary, trained: range) -> dict[str, float]:
    """The score of each text token, highest first, but for those after the trained ids."""
    scores, texts = vocabulary.scores or (), vocabulary.texts
    return {
        text: scores[index]
        for index in (vocabulary.learning_order if scores else ())
        if (text := texts[index]) and END not in text and _END_PIECE not in text
        if vocabulary.ids[index] not in vocabulary.byte_pieces
        if vocabulary.ids[index] < trained.stop or len(text) == 1
    }


def evidence_from_scores(pieces: dict[str, float], references: Iterable[Reference]) -> Evidence:
    """Encode each reference, and count its pieces. The rarest letters serve as the leftovers."""
    tokens = [text.encode() for text in pieces]
    common = min(len(tokens) * 3 // 4, _TOKENS)
    processor, spell = _processor(pieces), speller(tokens[:common])
    used = [rank for rank in range(FIRST_RANK, common) if is_letters(tokens[rank])]
    rare = [rank for rank, text in enumerate(pieces) if rank >= common and _is_letter(text)]
    columns, leftovers = [], []
    for reference in references:
        ids = np.array(processor.encode(spell(reference).replace(END, _END_PIECE)))
        counts = np.bincount(ids, weight_of_each(ids == _END, reference), _FIRST + len(tokens))
        columns.append(counts[_FIRST:][used])
        # A run of unknown characters counts as one, so they are weighed as several leftovers.
        missing = np.concatenate([counts[_FIRST:][rare], np.full(10, counts[_UNKNOWN])])
        leftovers.append(largest(np.sort(missing)[::-1]))
    frequencies = np.exp(np.array(list(pieces.values())))
    return Evidence(
        tokens=[tokens[rank] for rank in used],
        expected=frequencies[used],
        counts=np.stack(columns, axis=1),
        letters_left=np.stack(leftovers, axis=1),
        signs_left=np.zeros((0, len(columns))),
        threshold=frequencies[common],
    )


def _is_letter(text: str) -> bool:
    return len(text) == 1 and text.isalpha()


def _processor(pieces: dict[str, float]) -> SentencePieceProcessor:
    """A model of these pieces that changes nothing in a text, whatever file they came from."""
    model = ModelProto()
    model.pieces.add(piece=_END_PIECE * 2, type=ModelProto.SentencePiece.UNKNOWN)
    model.pieces.add(piece=_END_PIECE, score=-1)
    for text, score in pieces.items():
        model.pieces.add(piece=text, score=score)
    for code in range(1, 128):  # a line end or a sign that it lacks says nothing of a language
        if chr(code) not in pieces and not chr(code).isalpha():
            model.pieces.add(piece=chr(code), score=-30)
    model.normalizer_spec.add_dummy_prefix = False
    model.normalizer_spec.remove_extra_whitespaces = False
    model.normalizer_spec.escape_whitespaces = False
    return SentencePieceProcessor(model_proto=model.SerializeToString())
