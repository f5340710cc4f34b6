"""Demand in a Unigram vocabulary, whose scores are its tokens' frequencies in training."""

from collections.abc import Iterable

import numpy as np
from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto

from inspector.analysis.origin.mixture.demand import (
    FIRST_RANK,
    Demand,
    is_code_signs,
    is_letters,
    largest,
    speller,
    weight_of_each,
)
from inspector.analysis.origin.mixture.references import END, Reference
from inspector.core.vocabulary import Vocabulary

_TOKENS = 20_000
_UNKNOWN, _END, _FIRST = 0, 1, 2
"""The ids of the unknown piece, of the end of a word, and of the first real piece."""
_LOWEST_SCORE = -30
_NOT_LETTERS = [chr(code) for code in range(1, 128) if not chr(code).isalpha()]
_END_PIECE = "\uffff"


def scored_pieces(vocabulary: Vocabulary, trained: range) -> dict[str, float]:
    """The log probability of each text token, highest first, less the appended words."""
    scores, texts = vocabulary.scores or (), vocabulary.texts
    return {
        text: min(max(scores[index], _LOWEST_SCORE), 0)
        for index in (vocabulary.learning_order if scores else ())
        if (text := texts[index]) and END not in text and _END_PIECE not in text
        if vocabulary.ids[index] not in vocabulary.byte_pieces
        if vocabulary.ids[index] < trained.stop or len(text) == 1
    }


def demand_from_scores(pieces: dict[str, float], references: Iterable[Reference]) -> Demand:
    """Encode each reference, and count its pieces. The rarest letters serve as the leftovers."""
    tokens = [text.encode() for text in pieces]
    common = min(len(tokens) * 3 // 4, _TOKENS)
    # A line end or a sign that the vocabulary lacks must not count as an unknown letter.
    texts = [*pieces, *(char for char in _NOT_LETTERS if char not in pieces)]
    processor = _processor({text: pieces.get(text, _LOWEST_SCORE) for text in texts})
    spell = speller(tokens[:common])
    used = [rank for rank in range(FIRST_RANK, common) if is_letters(tokens[rank])]
    rare = [rank for rank in range(common, len(texts)) if len(texts[rank]) == 1]
    rare_letters = [rank for rank in rare if texts[rank].isalpha()]
    signs = [rank for rank, text in enumerate(texts[:common]) if is_code_signs(text.encode())]
    rare_signs = [rank for rank in rare if is_code_signs(texts[rank].encode())]
    used += signs
    columns, letters_left, signs_left = [], [], []
    for reference in references:
        ids = np.array(processor.encode(spell(reference).replace(END, _END_PIECE)))
        counts = np.bincount(ids, weight_of_each(ids == _END, reference), _FIRST + len(texts))
        columns.append(counts[_FIRST:][used])
        # A run of unknown characters counts as one, so they are weighed as several leftovers.
        missing = np.concatenate([counts[_FIRST:][rare_letters], np.full(10, counts[_UNKNOWN])])
        letters_left.append(largest(np.sort(missing)[::-1]))
        signs_left.append(counts[_FIRST:][rare_signs])
    frequencies = np.exp(np.array(list(pieces.values())))
    return Demand(
        tokens=[tokens[rank] for rank in used],
        expected=frequencies[used],
        counts=np.stack(columns, axis=1),
        letters_left=np.stack(letters_left, axis=1),
        signs_left=np.stack(signs_left, axis=1),
        threshold=frequencies[common],
    )


def _processor(pieces: dict[str, float]) -> SentencePieceProcessor:
    """A model of these pieces that changes nothing in a text, whatever file they came from."""
    model = ModelProto()
    model.pieces.add(piece=_END_PIECE * 2, type=ModelProto.SentencePiece.UNKNOWN)
    model.pieces.add(piece=_END_PIECE, score=-1)
    for text, score in pieces.items():
        model.pieces.add(piece=text, score=score)
    model.normalizer_spec.add_dummy_prefix = False
    model.normalizer_spec.remove_extra_whitespaces = False
    model.normalizer_spec.escape_whitespaces = False
    return SentencePieceProcessor(model_proto=model.SerializeToString())
