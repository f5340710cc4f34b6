"""Tells the vocabularies and texts for which the fast paths of a scan are exact."""

from collections.abc import Iterator

import unicodedata2

from inspector.core.rules import PATTERNS, PipelineRules, TiktokenRules, steps_of
from inspector.core.utf8 import NEVER_IN_UTF8
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.encoding.encoders import encoder_for

_PLAIN_STEPS = ("Sequence", "NFC", "Split", "Digits", "ByteLevel")


@per_vocabulary
def is_plain(vocabulary: Vocabulary) -> bool:
    """Whether it is byte-level BPE whose tokens, joined, are the text itself (after any NFC)."""
    match rules := vocabulary.rules:
        case TiktokenRules():
            plain = rules.pattern in PATTERNS.values() and not rules.nfkc
        case PipelineRules():
            plain = _is_plain_pipeline(vocabulary, rules)
        case _:
            return False
    single = {data[0] for data in ordinary_data(vocabulary) if len(data) == 1}
    return plain and single.union(NEVER_IN_UTF8).issuperset(range(256))


def _is_plain_pipeline(vocabulary: Vocabulary, rules: PipelineRules) -> bool:
    steps = list(steps_of(rules.settings))
    return (
        vocabulary.byte_level
        and not rules.repairs_text
        and rules.settings.get("version") != "2.0"
        and not (vocabulary.spelling.prefix or vocabulary.spelling.suffix)
        and any(step.get("type") == "ByteLevel" for step in steps)
        and all(step.get("type") in _PLAIN_STEPS for step in steps)
        and all(step.get("behavior", "Isolated") == "Isolated" for step in steps)
        and not any(step.get("add_prefix_space") for step in steps)
    )


def ordinary_data(vocabulary: Vocabulary) -> Iterator[bytes]:
    return map(vocabulary.data.__getitem__, vocabulary.ordinary_indexes)


@per_vocabulary
def _composes(vocabulary: Vocabulary) -> bool:
    rules = vocabulary.rules
    if isinstance(rules, PipelineRules):
        return any(step.get("type") == "NFC" for step in steps_of(rules.settings))
    return isinstance(rules, TiktokenRules) and rules.nfc


def is_normalized(vocabulary: Vocabulary, text: str) -> bool:
    """Whether a plain vocabulary's normalizer leaves the text as it is."""
    return (
        not _composes(vocabulary) or text.isascii() or unicodedata2.normalize("NFC", text) == text
    )


def may_drop_text(vocabulary: Vocabulary) -> bool:
    return not (encoder_for(vocabulary).lossless or is_plain(vocabulary))
