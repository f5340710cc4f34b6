"""What the dictionaries of fairseq and Marian share: they look up pieces, and don't split text."""

from typing import Literal

from inspector.core.rules import pipeline
from inspector.core.source import Source
from inspector.core.spelling import Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, tokenizer_classes


def from_words(
    file_format: str,
    entries: dict[int, str],
    special: set[int],
    unknown: str,
    notices: tuple[str, ...] = (),
) -> Vocabulary:
    """Build a vocabulary that cuts text at white space and looks up each word, as its tool does."""
    words = [entry for token_id, entry in entries.items() if token_id not in special]
    spelling = Spelling()
    if any(word.startswith("▁") for word in words):
        spelling, splitter = Spelling(space="▁"), "SentencePiece model"
    elif any(word.endswith("@@") and word.strip("@") for word in words):
        spelling, splitter = Spelling(joiner="@@"), "BPE codes"
    else:
        splitter = "word splitter"
    reserved: dict[int, Literal["special", "added"]] = dict.fromkeys(special, "special")
    model = {"type": "WordLevel", "unk_token": unknown}
    rules = pipeline(model, pre_tokenizer={"type": "WhitespaceSplit"})
    vocabulary = build.from_entries(
        file_format, "WordLevel", entries, spelling, rules, reserved, source=Source(notices=notices)
    )
    return tokenizer_classes.with_stand_in(
        vocabulary,
        f"the file only looks up pieces and lacks the {splitter} that would cut a text into them, "
        "so cutting at white space is a guess",
    )
