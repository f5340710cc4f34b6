"""Tokens that the tokenizer's own rules keep it from emitting. The library is asked about each."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import regex

from inspector.core.display import display, display_text
from inspector.core.progress import Progress, tracked
from inspector.core.rules import LongestMatchRules, PipelineRules, TiktokenRules
from inspector.core.utf8 import loose
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.encoding.encoders import encoder_for
from inspector.encoding.library import Encoder

_NORMALIZED, _CUT = "the normalizer changes it", "the pre-tokenizer cuts it"
_ALONE = "## + one"
_BATCH = 4096
_HAN = regex.compile(r"\p{Han}")
_LEADS = ("a", "1", "!", "一")
"""What may stand before a continuation: a word of any kind that a pre-tokenizer tells apart."""


class Flaw(NamedTuple):
    id: int | None
    cause: str
    """Shared by many tokens, so that they can be counted by it."""
    reason: str
    data: bytes = b""

    @property
    def is_from_rules(self) -> bool:
        """Whether it comes from how a text is prepared and cut, and not from tokens or merges."""
        return self.cause.startswith((_NORMALIZED, _CUT, _ALONE))


def no_round_trip(vocabulary: Vocabulary, progress: Progress) -> Iterator[Flaw]:
    """Yield the tokens whose own text encodes otherwise. Another context may still give them."""
    if not vocabulary.byte_level or vocabulary.spelling.suffix or vocabulary.rules.stand_in:
        return
    encoder = encoder_for(vocabulary)
    for token_id, text, ids in _encoded_otherwise(vocabulary, progress):
        pretokens = encoder.pretokens(text)
        seen = b"".join(pretoken.data for pretoken in pretokens)
        if seen == b" " + text.encode():  # the tokenizer puts a space before every text
            continue
        if seen != text.encode() and _unnormalized(vocabulary).encode(text) == [token_id]:
            cause = _NORMALIZED
        elif any(pretoken.added is not None for pretoken in pretokens):
            cause = "an added token is inside it"
        elif len(pretokens) > 1 or len(_unnormalized(vocabulary).pretokens(text)) > 1:
            cause = _CUT
        else:
            cause = "other merges come first"
        result = " ".join(map(str, ids[:12])) or "nothing"
        if len(ids) > 12:
            result += " …"
        yield Flaw(token_id, cause, f"{cause}: its text encodes as {result}")


def _encoded_otherwise(
    vocabulary: Vocabulary, progress: Progress
) -> Iterator[tuple[int, str, list[int]]]:
    """Yield the id and text of each token that its text does not give, and what that gives."""
    encoder, texts = encoder_for(vocabulary), vocabulary.texts
    for start in range(0, len(texts), _BATCH):
        progress("Encoding each token", start, len(texts))
        stretch = texts[start : start + _BATCH]
        token_ids = compress(vocabulary.ids[start : start + _BATCH], stretch)
        batch = list(filter(None, stretch))
        for token_id, text, ids in zip(token_ids, batch, encoder.encode_batch(batch), strict=True):
            if ids != [token_id]:
                yield token_id, text, ids


@per_vocabulary
def _unnormalized(vocabulary: Vocabulary) -> Encoder:
    """Return the encoder without its normalizer, to tell whether that is the cause of a flaw."""
    rules = vocabulary.rules
    if isinstance(rules, TiktokenRules) and (rules.nfc or rules.nfkc):
        vocabulary = replace(vocabulary, rules=replace(rules, nfc=False, nfkc=False))
    elif isinstance(rules, PipelineRules) and rules.settings.get("normalizer"):
        settings = rules.settings | {"normalizer": None}
        vocabulary = replace(vocabulary, rules=replace(rules, settings=settings))
    return encoder_for(vocabulary)


def dead(vocabulary: Vocabulary, progress: Progress) -> Iterator[Flaw]:
    """Yield the tokens that no text at all gives."""
    rules = vocabulary.rules
    if vocabulary.byte_level or rules.stand_in or isinstance(rules, LongestMatchRules):
        return
    encoder = encoder_for(vocabulary)
    if vocabulary.model not in ("WordPiece", "WordLevel") or not isinstance(rules, PipelineRules):
        yield from _with_rewritten_character(vocabulary, encoder)
        return
    most = rules.settings["model"].get("max_input_chars_per_word") or float("inf")
    for token in map(
        vocabulary.at, tracked(vocabulary.ordinary_indexes, "Trying each token", progress)
    ):
        text = token.text or ""
        leads = _LEADS if token.continuation else ("",)
        if len(text) + token.continuation > most:
            yield Flaw(token.id, "too long", f"words of more than {most} characters are unknown")
        elif not any(_stays_whole(encoder, lead + text) for lead in leads):
            yield Flaw(token.id, *_why_not_whole(encoder, text, token.continuation))


def _stays_whole(encoder: Encoder, text: str) -> bool:
    return [pretoken.data for pretoken in encoder.pretokens(text)] == [text.encode()]


def _why_not_whole(encoder: Encoder, text: str, continuation: bool) -> tuple[str, str]:
    words = [pretoken.data for pretoken in encoder.pretokens(text)]
    if not text or b"".join(words) != text.encode():
        result = display(b" ".join(words)) or "nothing"
        return _NORMALIZED, f"its text becomes {result} before the model sees it"
    if len(words) > 1:
        return _CUT, f"it is cut into {' '.join(map(display, words))}"
    what = "CJK character" if _HAN.match(text) else "punctuation mark"
    if not continuation:
        return _CUT, "it never stands as a word of its own"
    return f"{_ALONE} {what}", f"each {what} is made a word of its own, so it never continues one"


def _with_rewritten_character(vocabulary: Vocabulary, encoder: Encoder) -> Iterator[Flaw]:
    """Yield the tokens with a character that survives neither alone nor between letters."""

    def survives(char: str) -> bool:
        contexts = (char, f"q{char}q")
        return any(char in loose(p.data) for text in contexts for p in encoder.pretokens(text))

    gone = frozenset(char for char in vocabulary.alphabet - {" ", "▁"} if not survives(char))
    for token in map(vocabulary.at, vocabulary.indexes_with(gone)):
        if token.id not in vocabulary.byte_pieces:
            char = min(gone.intersection(token.text or ""))
            reason = f"{display_text(char)} (U+{ord(char):04X}) never reaches the model"
            yield Flaw(token.id, _NORMALIZED, reason)
