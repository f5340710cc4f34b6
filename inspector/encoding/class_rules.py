"""Finds out whether a tokenizer class of transformers 5 cuts text otherwise than its file does."""

from collections.abc import Iterable
from contextlib import suppress

from inspector.core.errors import InspectorError
from inspector.core.rules import PipelineRules
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.library import calling
from inspector.encoding.probes import HARD_TEXTS

_TEXTS = (*HARD_TEXTS, "नमस्ते, Otter  42")  # marks inside a word, and spaces before a digit
_LONGEST_TRIED = 10_000
_STEPS = ("normalizer", "pre_tokenizer")


def text_cut_otherwise(vocabulary: Vocabulary, texts: Iterable[str] = _TEXTS) -> str | None:
    """Return the first text to which the class gives other pre-tokens than the file does."""
    imposed, own = vocabulary.source.class_rules, vocabulary.rules
    if imposed is None or not isinstance(own, PipelineRules):
        return None
    from inspector.encoding.pretokenizer import PreTokenizer

    # If the file's rules don't run, encoding says why.
    with suppress(InspectorError), calling("tokenizers", vocabulary):
        by_file, by_class = (
            PreTokenizer({"version": "1.0"} | {step: rules.settings.get(step) for step in _STEPS})
            for rules in (own, imposed.rules)
        )
        return next((text for text in texts if by_file(text) != by_class(text)), None)
    return None


def class_warnings(vocabulary: Vocabulary, text: str | None = None) -> list[str]:
    """Warn if transformers 5 cuts this text otherwise or, with no text, some text."""
    imposed = vocabulary.source.class_rules
    texts = [text] if text is not None and len(text) <= _LONGEST_TRIED else _TEXTS
    if imposed is None or text_cut_otherwise(vocabulary, texts) is None:
        return []
    return [
        f"transformers 5 may give other ids: its {imposed.tokenizer_class} cuts text by rules of "
        "its own, and Inspector follows tokenizer.json."
    ]
