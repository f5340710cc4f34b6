"""Reasons in English. A sentence is made from a reason's fields, and is never parsed."""

from typing import TYPE_CHECKING

from inspector.core.display import MASK, display_text, printable
from inspector.languages.names import language_name

if TYPE_CHECKING:
    from inspector.contamination.findings import Reason

_SURPRISE = "{times} times rarer in ordinary {language} than its {place} implies"

_WORDING = {
    ("trade term", ""): "{quote}",
    ("trade term", "ambiguous"): "{quote}, unless it is part of another word here",
    ("topic word", "everyday"): "{quote}, an everyday word that any vocabulary may hold",
    ("trade term", "everyday"): "{quote}, an everyday word that any vocabulary may hold",
    ("topic word", "phrase"): "{quote}, in a phrase that is no dictionary word",
    ("fan-out", ""): "{term} is no dictionary word, yet {0} longer tokens hold it",
    ("family", ""): (
        "{term} is no dictionary word, and {0} of the {1} tokens that hold it were already "
        "flagged, such as {example}"
    ),
    ("spread", ""): "{0} of the {1} tokens with {term} were already flagged",
    ("keyword stuffing", ""): "{example}",
    (
        "keyword stuffing",
        "flagged",
    ): "{example}, and {0} of the {1} tokens with it were already flagged",
    (
        "keyword stuffing",
        "company",
    ): "{example}, in a vocabulary with {0} other tokens of this trade",
    ("mojibake", "replacement"): (
        "holds U+FFFD, which a decoder leaves in place of bytes that it can't read"
    ),
    ("mojibake", "misread"): "the UTF-8 of {term}, read as {source}",
    ("mojibake", "lead"): "{term} is how UTF-8 looks as Windows-1252",
    (
        "mojibake",
        "control",
    ): "holds a C1 control, which is Windows-1252 punctuation read as Latin-1",
    ("rank surprise", ""): _SURPRISE,
    ("rank surprise", "company"): _SURPRISE
    + ", and most such tokens here are spam by other evidence",
    ("merge chain", ""): (
        "one of {0} tokens learned within {1} ranks of each other on the way to {example}, "
        "which is in no word list"
    ),
    ("identifier", ""): (
        "camelCase that is in no word list, where only {0:.2%} of tokens are camelCase"
    ),
    ("piece", ""): "every longer token that holds it is flagged, such as {example}",
    ("fragment", ""): (
        "{0} of the {1} whole tokens that hold these bytes are flagged, such as {example}"
    ),
    ("review", ""): "confirmed by a person",
}


def sentence(reason: "Reason", *, hide: bool = False) -> str:
    """Return the reason as one line. With `hide` it quotes no term, meaning or token."""
    term = MASK if hide else display_text(reason.term)
    gloss = f"{reason.gloss}; " if reason.gloss and not hide else ""
    detail = _WORDING[reason.signal, reason.variant].format(
        *reason.figures,
        term=term,
        quote=f"{term} ({printable(gloss + reason.source)})",
        example=MASK if hide else reason.example,
        source=reason.source,
        place=reason.source,
        language=language_name(reason.language),
        times=_roughly(reason.figures[0]) if reason.figures else "",
    )
    return f"{reason.signal}: {detail}"


def _roughly(number: float) -> str:
    return "over a million" if number > 1e6 else f"{float(f'{number:.2g}'):,.0f}"
