"""Texts on which two tokenizers are compared, and the search for one that they cut differently."""

from collections.abc import Iterable
from typing import NamedTuple

from inspector.analysis.find.check.problems import quoted
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import clipped
from inspector.encoding.encoders import encoder_for
from inspector.languages.parallel import LANGUAGES, parallel_text

PATTERN_TEXTS = (
    "1234567 and 3.14159",
    "I'm sure they'LL say DON'T",
    "'The' \"otter\" (swims)",
    "camelCase HTTPServer iPhone",
    "snake_case a/b//c x+=1 $5",
    "if x:\n\treturn {'a': [1]};\r\n\r\n",
    "two  spaces  42 \n\n\n end   ",
    "नमस्ते दुनिया",
    "中文abc123かな、한글!!!",
)
"""The published patterns disagree on these, and the usual normalizers leave them alone."""


def sentences(language: str) -> list[str]:
    return parallel_text(language).splitlines()


def foreign_sentences() -> list[str]:
    return [text for code in LANGUAGES if code != "en" for text in sentences(code)[:3]]


class Difference(NamedTuple):
    text: str
    first: str
    second: str
    """The pieces of each tokenizer, with bars between them."""


def first_difference(a: Vocabulary, b: Vocabulary, texts: Iterable[str]) -> Difference | None:
    """Return the first text that the two cut differently, or one word of it if that shows it."""
    for text in texts:
        if _pieces(a, text) != _pieces(b, text):
            short = next((w for w in text.split() if _pieces(a, w) != _pieces(b, w)), text)
            return Difference(quoted(short, 30), _shown(a, short), _shown(b, short))
    return None


def _pieces(vocabulary: Vocabulary, text: str) -> list[bytes | None]:
    """Return each token's bytes, and one None for a run of unknown tokens, as some fuse those."""
    encoder = encoder_for(vocabulary)
    pieces: list[bytes | None] = []
    for token_id in encoder.encode(text):
        if token_id != encoder.unknown:
            pieces.append(vocabulary[token_id].data)
        elif pieces[-1:] != [None]:
            pieces.append(None)
    return pieces


def _shown(vocabulary: Vocabulary, text: str) -> str:
    ids = encoder_for(vocabulary).encode(text)
    masked = vocabulary.masking_pieces(ids)
    return clipped("|".join(masked[token_id].display for token_id in ids), 40)
