"""CTranslate2's vocabulary: a JSON list of tokens, or a token on each line. The place is the id."""

import re
from collections.abc import Sequence

from inspector.core.vocabulary import Vocabulary
from inspector.loaders import limits, vocab_txt, word_list
from inspector.loaders.file import File

_PIECE = re.compile(r"[▁Ġ].*|.+@@", re.DOTALL)
"""A token with a mark that WordPiece does not use."""
_USUAL_MARKERS = vocab_txt.MARKERS | {"<unk>", "<pad>", "<blank>", "</s>", "<|endoftext|>"}


def sniff(file: File) -> bool:
    """Recognise a list of tokens by their marks, which a list of words or of texts lacks."""
    if not file.is_json:
        lines = [line.rstrip(" ") for line in file.first_lines]
        return vocab_txt.MARKERS.isdisjoint(lines) and _are_words(lines) and _are_pieces(lines)
    if not isinstance(file.json, list):
        return False
    texts = [item for item in file.json if isinstance(item, str)]
    marked = not _USUAL_MARKERS.isdisjoint(texts) or _are_pieces(texts)
    return marked and _are_words(texts)


def load(file: File) -> Vocabulary:
    tokens = file.json if file.is_json else _lines(file)
    limits.check_count(len(tokens))
    for place, token in enumerate(tokens):
        if not isinstance(token, str):
            raise limits.damaged(f"item {place} of its list is not text")
    entries = dict(enumerate(tokens))
    return word_list.from_words("token-list", entries, word_list.marked_ids(entries))


def _lines(file: File) -> list[str]:
    """Split the file into lines.

    A token may end in a carriage return, so that counts as a line end only if the first line has
    one.
    """
    if "\r" in file.head_text.partition("\n")[0]:
        lines = file.lines()
    else:
        text = file.text().rstrip("\n ")
        limits.check_count(text.count("\n"))
        lines = text.split("\n")
    return [line.rstrip(" ") or line for line in lines]  # these lists spell a space with a mark


def _are_words(texts: Sequence[str]) -> bool:
    phrases = sum(re.search(r"\S[ \t]+\S", text) is not None for text in texts)
    return 10 * phrases <= len(texts)


def _are_pieces(texts: Sequence[str]) -> bool:
    return 20 * sum(_PIECE.fullmatch(text) is not None for text in texts) > len(texts)
