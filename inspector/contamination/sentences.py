"""Reasons in English. A sentence is made from a reason's fields, and is never parsed."""

from typing import TYPE_CHECKING

from inspector.core.display import MASK, display_text, printable
from inspector.languages.names import language_name

if TYPE_CHECKING:
    from inspector.contamination.findings import Reason

_EVERYDAY = "{quote}, an everyday word that any vocabulary may hold"
_SURPRISE = "{times} times rarer in ordinary {language} than its rank implies"
_FLAGGED = "{cited} of the {0} tokens with {term} are flagged"
_COMPANY = "{cited} of the {0} surprising {language} tokens"

_WORDING = {
    ("trade term", ""): "{quote}",
    ("trade term", "ambiguous"): "{quote}, unless it is part of another word here",
    ("trade term", "common"): "{quote}, which ordinary text has too",
    ("trade term", "everyday"): _EVERYDAY,
    ("topic word", "everyday"): _EVERYDAY,
    ("topic word", "phrase"): "{quote}, in a longer text that is no dictionary word",
    ("compound", ""): "it is in no word list, and ends in {quote}",
    ("cut term", ""): "it is in no word list, and is most of {quote}",
    ("fan-out", ""): "{term} is no dictionary word, yet {cited} longer tokens hold it",
    ("fan-out", "word"): (
        "{cited} of the {0} tokens with {term} are surprising phrases that no other vocabulary has"
    ),
    ("family", ""): (
        "{term} is no dictionary word, and {cited} of the {0} tokens that hold it are flagged, "
        "such as {example}"
    ),
    ("spread", ""): "it is a surprising phrase, and " + _FLAGGED,
    ("keyword stuffing", ""): "it strings together {0} words of one kind, such as {quote}",
    ("keyword stuffing", "flagged"): "{quote}, and " + _FLAGGED.replace("{term}", "it"),
    (
        "keyword stuffing",
        "trade",
    ): "{quote}, in a surprising phrase, and {cited} other tokens are of this trade",
    ("keyword stuffing", "odd"): "{quote}, in a very surprising phrase",
    ("company", ""): "it is surprising, and " + _COMPANY + " here are spam",
    ("company", "spaced"): "it starts with a space, and " + _COMPANY + " that do are spam",
    ("mojibake", "replacement"): (
        "holds U+FFFD, which a decoder leaves in place of bytes that it can't read"
    ),
    ("mojibake", "misread"): "the UTF-8 of {term}, read as {source}",
    ("mojibake", "legacy"): "the Windows-1251 of {term}, read as Latin-1",
    ("mojibake", "lead"): "{term} is how UTF-8 looks as {source}",
    (
        "mojibake",
        "control",
    ): "holds a C1 control, which is Windows-1252 punctuation read as Latin-1",
    ("rank surprise", ""): _SURPRISE + ", and no other vocabulary has it",
    ("rank surprise", "coined"): _SURPRISE + ", holds no word, and no other vocabulary has it",
    ("rank surprise", "agrees"): _SURPRISE,
    ("merge chain", ""): (
        "one of {0} tokens learned within {1} ranks of each other on the way to {example}, "
        "which is in no word list"
    ),
    ("identifier", ""): (
        "camelCase that is in no word list, where only {0:.2%} of tokens are camelCase"
    ),
    ("piece", ""): "every longer token that holds it is flagged, such as {example}",
    ("fragment", ""): (
        "{cited} of the {0} whole tokens that hold these bytes are flagged, such as {example}"
    ),
    ("review", ""): "confirmed by a person",
}


def sentence(reason: "Reason", *, hide: bool = False) -> str:
    """Return the reason as one line. With `hide` it quotes no term, meaning or token."""
    term = MASK if hide else display_text(reason.term)
    gloss = f"listed under {reason.category}" if hide else reason.gloss
    detail = _WORDING[reason.signal, reason.variant].format(
        *reason.figures,
        term=term,
        quote=f"{term} ({printable('; '.join(filter(None, (gloss, reason.source))))})",
        example=MASK if hide else reason.example,
        source=reason.source,
        cited=len(reason.cited),
        language=language_name(reason.language),
        times=_roughly(reason.figures[0]) if reason.figures else "",
    )
    return f"{reason.signal}: {detail}"


def _roughly(number: float) -> str:
    return "over a million" if number > 1e6 else f"{float(f'{number:.2g}'):,.0f}"
