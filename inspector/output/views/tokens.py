"""The ways to draw a token, which the views share."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from inspector.core.display import JOINT, beside_joint, compiled, display_text
from inspector.core.utf8 import loose
from inspector.core.vocabulary import Token, Vocabulary
from inspector.core.wording import count
from inspector.output.lines import Line, Span, bold, dim, joined, line

if TYPE_CHECKING:
    from inspector.analysis.look.fragments import FragmentFacts

SQUARE_ROOT_BARS = "Bars grow with the square root of the count."

_COLOURS = 4


def title(vocabulary: Vocabulary, text: str) -> Line:
    return line(bold(vocabulary.name), dim(" · "), text)


def named(token: Token) -> Span:
    return Span(token.display, "", token.id)


def highlighted(token: Token, spans: Iterable[tuple[int, int]]) -> Line:
    """Draw a token with these spans of its text highlighted. An accent stays with its letter."""
    text, spans = loose(token.data), list(spans)
    if token.masked or not spans:
        return [named(token)]
    graphemes = groupby(
        compiled(r"\X").finditer(text),
        lambda g: any(start < g.end() and g.start() < end for start, end in spans),
    )
    return line(
        "##" if token.continuation else "",
        *(
            Span(display_text("".join(g[0] for g in run)), "match" if hit else "")
            for hit, run in graphemes
        ),
    )


def with_joint(token: Token) -> Line:
    """Draw a token with its last merge marked. A merge inside a character is shown after it."""
    whole = Span(beside_joint(token.display), "", token.id)
    if token.masked or (parents := token.parents) is None:
        return [whole]
    halves = merged(named(parents[0]), named(parents[1]))
    if token.text is not None and (parents[0].text is None or any(p.masked for p in parents)):
        return line(whole, "  ", dim("("), halves, dim(")"))
    return halves


def merged(left: Span, right: Span) -> Line:
    """Draw the two parts of a merge, and the joint between them."""
    left, right = (part._replace(text=beside_joint(part.text)) for part in (left, right))
    return [left, Span(JOINT, "seam"), right]


def piece(text: str, place: int, link: int | None = None) -> Span:
    return Span(text, f"piece{place % _COLOURS}", link)


def coloured(pieces: Sequence[str]) -> Line:
    return joined(piece(text, place) for place, text in enumerate(pieces))


def head_range(facts: "FragmentFacts") -> str:
    """Describe the characters that a fragment can start, as in `U+0900–U+093F Devanagari`."""
    if facts["first"] is None or facts["last"] is None:
        return ""
    blocks, scripts = facts["blocks"], facts["range_scripts"]
    block = " or ".join(blocks) if len(blocks) <= 2 else count(len(blocks), "block")
    script = scripts[0] if len(scripts) == 1 else count(len(scripts), "script")
    stray = len(blocks) > 4 and len(scripts) == 1  # as the one kana among the emoji is
    where = block if not scripts or script == block or stray else f"{block}, {script}"
    return f"U+{facts['first']:04X}–U+{facts['last']:04X} {where or 'unassigned'}"
