"""SentencePiece's `.vocab` listing: a piece, a tab and a score on each line."""

import re
from dataclasses import replace

from inspector.core.columns import Model
from inspector.core.source import Source
from inspector.core.spelling import byte_piece
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import limits, sentencepiece
from inspector.loaders.file import File
from inspector.loaders.sentencepiece import BYTE, CONTROL, NORMAL, UNKNOWN, USER_DEFINED

_LINE = re.compile(r"(.+)\t(-?\d{1,30}(?:\.\d+)?(?:[eE][-+]?\d\d?)?) *", re.DOTALL)
_BYTES = frozenset(map(byte_piece, range(256)))
_CONTROL = re.compile(r"<.+>|\[.+\]")


def sniff(file: File) -> bool:
    """Recognise scored lines. Scores are 0 or less, which tells them from word counts."""
    lines = file.first_lines[:1000]
    scores = [float(match[2]) for line in lines if (match := _LINE.fullmatch(line))]
    return 2 * len(scores) > len(lines) and max(scores) <= 0


def load(file: File) -> Vocabulary:
    entries, scores, start = [], [], ""
    for number, line in enumerate(file.lines(), 1):
        if match := _LINE.fullmatch(start + line):
            entries.append(match[1])
            scores.append(float(match[2]))
            start = ""
        elif not line and len(start) < 64:  # a piece of line feeds is written as it is
            start += "\n"
        else:
            raise limits.damaged(f"line {number} is not a piece, a tab and a score")
    model: Model = "BPE" if all(score.is_integer() for score in scores) else "Unigram"
    types = list(map(_type_of, entries, scores))
    if model == "BPE" and -1 in scores and types[first := scores.index(-1) - 1] == USER_DEFINED:
        types[first] = NORMAL  # the first merge scores 0, as reserved pieces do
    rules = sentencepiece.assemble_rules(model, entries, scores, types, add_dummy_prefix=True)
    return replace(
        sentencepiece.from_pieces("sentencepiece.vocab", model, entries, scores, types, rules),
        guess="a listing holds no normalizer, so using none is a guess; the .model file is exact",
        source=Source(
            notices=("A .vocab listing marks no piece types, so the reserved pieces are inferred.",)
        ),
    )


def _type_of(entry: str, score: float) -> int:
    if score != 0:
        return NORMAL
    if entry in _BYTES:
        return BYTE
    if entry in ("<unk>", "[UNK]"):
        return UNKNOWN
    return CONTROL if _CONTROL.fullmatch(entry) else USER_DEFINED
