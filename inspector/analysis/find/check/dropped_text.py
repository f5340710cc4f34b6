"""Ordinary text that the tokenizer drops, or for which it has only the unknown token."""

import string
from collections.abc import Iterator

from inspector.analysis.find import entries
from inspector.analysis.find.check.model import Model
from inspector.analysis.find.check.problems import NotApplicableError, Problem
from inspector.core.display import display
from inspector.core.progress import silent
from inspector.core.utf8 import NEVER_IN_UTF8
from inspector.core.wording import clipped, count, some
from inspector.encoding.dropped import dropped
from inspector.encoding.encoders import encoder_for
from inspector.languages.parallel import LANGUAGES, parallel_text

_USUAL = string.ascii_letters + string.digits + ".,!?'-"
_MOST_UNKNOWN = 0.01
"""A language counts as lost if more than this share of its text is."""


def dropped_text(model: Model) -> Iterator[Problem]:
    if model.vocabulary.format == "ctc":
        raise NotApplicableError("the model takes no text")
    if encoder_for(model.matching).lossless:
        return
    chars = [char for char in map(chr, range(33, 127)) if _loses_character(model, char)]
    languages = [name for code, name in LANGUAGES.items() if _loses_language(model, code)]
    lost = [clipped(" ".join(chars), 40)] if chars else []
    if languages:
        lost.append(f"parts of {some(languages, 4)}")
    if not lost:
        lost = _missing_bytes(model)
    if lost:
        unknown = encoder_for(model.matching).unknown
        fate = "drops them silently" if unknown is None else f"writes {model.label(unknown)}"
        is_usual = "English" in languages or not set(_USUAL).isdisjoint(chars)
        is_silent = unknown is None and bool(chars or languages)
        yield Problem(
            "warning" if is_usual or is_silent else "note",
            f"The tokenizer can't spell {', nor '.join(lost)}, and {fate}.",
            "See what a text of yours loses with `inspector tokenize`.",
            model.file,
        )


def _loses_character(model: Model, char: str) -> bool:
    ids = model.encode(char)
    return encoder_for(model.matching).unknown in ids or bool(dropped(model.matching, char, ids))


def _loses_language(model: Model, code: str) -> bool:
    """Whether a language's text is dropped or unknown, apart from what the normalizer removes."""
    text = parallel_text(code)
    ids = model.encode(text)
    lost = sum(
        n for (why, _), n in dropped(model.matching, text, ids).items() if why != "normalizer"
    )
    unknown = encoder_for(model.matching).unknown
    return lost > 0 or (unknown is not None and ids.count(unknown) > _MOST_UNKNOWN * len(ids))


def _missing_bytes(model: Model) -> list[str]:
    if not model.vocabulary.byte_level:  # with byte pieces, a character's own token may serve
        return []
    flaws = entries.missing_byte(model.vocabulary, silent)
    missing = [flaw.data for flaw in flaws if flaw.data[0] not in NEVER_IN_UTF8]
    return [f"{count(len(missing), 'rare byte')}, such as {display(missing[0])}"] if missing else []
