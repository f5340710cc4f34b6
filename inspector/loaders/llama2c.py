"""llama2.c's `tokenizer.bin`: the pieces and scores of a SentencePiece BPE model.

The file starts with the length of the longest piece. Each piece is a score, a length and its bytes.
"""

import struct

from inspector.core.spelling import byte_piece
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import limits, sentencepiece
from inspector.loaders.file import File
from inspector.loaders.limits import CutOffError
from inspector.loaders.sentencepiece import BYTE, CONTROL, NORMAL, UNKNOWN

_LONGEST = struct.Struct("<I")
_PIECE = struct.Struct("<fI")
_TYPES = {"<unk>": UNKNOWN, "<s>": CONTROL, "</s>": CONTROL}
_BYTE_IDS = slice(3, 259)


def sniff(file: File) -> bool:
    """Recognise the first piece, which is always `<unk>`."""
    return file.head[8:17] == b"\x05\0\0\0<unk>"


def load(file: File) -> Vocabulary:
    entries, scores = _read_pieces(file.read())
    entries[1:3] = [entry.strip("\n") for entry in entries[1:3]]  # written as "\n<s>\n"
    byte_pieces = list(map(byte_piece, range(256)))
    if entries[_BYTE_IDS] == list(map(chr, range(256))):  # as early exports wrote them
        entries[_BYTE_IDS] = byte_pieces
    entries = [entry.replace(" ", "▁") for entry in entries]
    type_of = _TYPES | dict.fromkeys(byte_pieces, BYTE)
    types = [type_of.get(entry, NORMAL) for entry in entries]
    rules = sentencepiece.assemble_rules(
        "BPE", entries, scores, types, add_dummy_prefix=True, remove_extra_whitespaces=False
    )
    return sentencepiece.from_pieces("llama2.c", "BPE", entries, scores, types, rules)


def _read_pieces(content: bytes) -> tuple[list[str], list[float]]:
    (longest,) = _LONGEST.unpack_from(content)
    entries: list[str] = []
    scores: list[float] = []
    end = _LONGEST.size
    while end < len(content):
        start = end + _PIECE.size
        if start > len(content):
            raise CutOffError(f"it ends inside token {len(entries)}")
        score, size = _PIECE.unpack_from(content, end)
        if not 0 < size <= longest:
            raise limits.damaged(f"token {len(entries)} has a length that the header rules out")
        end = start + size
        if end > len(content):
            raise CutOffError(f"it ends inside token {len(entries)}")
        try:
            entries.append(content[start:end].decode())
        except UnicodeDecodeError as error:
            raise limits.damaged(f"token {len(entries)} is not UTF-8") from error
        scores.append(score)
        limits.check_count(len(entries))
    return entries, scores
