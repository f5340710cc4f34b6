"""What the formats share that only list pieces and their ids, and don't split text."""

import re
from collections.abc import Mapping

from inspector.core.columns import Reserved
from inspector.core.rules import NoRules, pipeline
from inspector.core.source import Source
from inspector.core.spelling import BYTE_PIECE, BYTE_TABLE, Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, tokenizer_classes

_MARKER = re.compile(r"<(?=[^<>]*[A-Za-z0-9])[^<>\s]{1,80}>|\[[A-Z]{3,}\]|madeupword\d{4}")
_UNKNOWN_NAMES = ("<unk>", "<UNK>", "[UNK]", "UNK")


def marked_ids(entries: Mapping[int, str]) -> set[int]:
    """Return the ids of the entries that look special, such as `<blk>`, `[CLS]` and padding."""
    return {i for i, e in entries.items() if _MARKER.fullmatch(e) and not BYTE_PIECE.fullmatch(e)}


def from_words(
    file_format: str, entries: dict[int, str], special: set[int], notices: tuple[str, ...] = ()
) -> Vocabulary:
    """Build a vocabulary that cuts text at white space and looks up each word, as its tool does."""
    spelling, splitter = _spelling([e for i, e in entries.items() if i not in special])
    reserved: Reserved = dict.fromkeys(special, "special")
    names = set(entries.values())
    unknown = next((name for name in _UNKNOWN_NAMES if name in names), None)
    lacks = f"lacks the {splitter} that would cut a text into them"
    model = {"type": "WordLevel", "unk_token": unknown}
    rules = pipeline(model, pre_tokenizer={"type": "WhitespaceSplit"})
    can_look_up = unknown is not None and not spelling.byte_table
    vocabulary = build.from_entries(
        file_format,
        "WordLevel",
        entries,
        spelling,
        rules if can_look_up else NoRules(f"the file only lists pieces and {lacks}"),
        reserved,
        source=Source(notices=notices),
    )
    return tokenizer_classes.with_stand_in(
        vocabulary,
        f"the file only looks up pieces and {lacks}, so cutting at white space is a guess",
    )


def _spelling(words: list[str]) -> tuple[Spelling, str]:
    """Infer the spelling from the marks, and name what would split text for such a list."""
    if _in_table(words):
        return Spelling(byte_table=True), "merges"
    if any(word.startswith("▁") for word in words):
        return Spelling(space="▁", byte_pieces=True), "SentencePiece model"
    if any(word.endswith("@@") and word.strip("@") for word in words):
        return Spelling(joiner="@@"), "BPE codes"
    if 20 * sum(word.startswith("##") for word in words) > len(words):
        return Spelling(prefix="##"), "WordPiece rules"
    return Spelling(), "word splitter"


def _in_table(words: list[str]) -> bool:
    """Whether the words are spelled in GPT-2's byte table. Added tokens among them are not."""
    spaced = [word for word in words if word.startswith("Ġ")]
    return 20 * len(spaced) > len(words) and set("".join(spaced)) <= set(BYTE_TABLE)
