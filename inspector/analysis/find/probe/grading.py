"""Decide from a reply whether a model repeated a token, and with what probability."""

import re
from collections.abc import Sequence
from math import prod
from typing import Literal, NamedTuple, get_args

from inspector.analysis.find.probe.prompts import Prompt
from inspector.core.display import display_text
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import clipped
from inspector.server.replies import Reply, Step

Outcome = Literal["glitch", "weak", "fine", "untested"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

# The limits of Land and Bartolo, "Fishing for Magikarp" (2024).
GLITCH_BELOW = 0.01
WEAK_BELOW = 0.1


class Grade(NamedTuple):
    outcome: Outcome
    probability: float | None = None
    at_most: bool = False
    """Whether the probability is only an upper bound, as the token was not among the likeliest."""
    reply: str | None = None
    note: str | None = None
    """Why it is untested."""

    @property
    def probability_text(self) -> str:
        if self.probability is None:
            return "–"
        if self.probability < 0.0001:
            return "< 0.0001"
        return f"{'≤ ' if self.at_most else ''}{self.probability:.4f}"

    def excerpt(self, vocabulary: Vocabulary, most: int = 40) -> str:
        """Show the start of the reply as a token is shown, but with plain spaces between words."""
        reply = vocabulary.hide(self.reply or "")  # before the cut, which may split a word
        return clipped(re.sub("(?<=[^␣])␣(?=[^␣])", " ", display_text(reply)), most)


def untested(why: str) -> Grade:
    return Grade("untested", note=why)


def grade(prompt: Prompt, reply: Reply) -> Grade:
    wanted, frame = prompt.token.text or "", prompt.frame
    written = reply.text.lstrip() if frame.lead else reply.text
    lead = frame.lead if written.startswith(frame.lead) else ""
    said = written.removeprefix(lead).partition(frame.after)[0]
    repeated = not reply.garbled and _same(said, wanted)
    shown = said or written.removeprefix(lead)

    # A reply outside the frame has no place at which the token was due.
    steps = _steps_after(lead, written, reply.steps) if lead == frame.lead or repeated else ()
    probability, at_most = _probability(wanted, steps, repeated=repeated)
    if probability is None or (at_most and probability >= GLITCH_BELOW):
        return Grade("fine" if repeated else "glitch", probability, at_most, shown)
    outcome: Outcome = "fine"
    if probability < WEAK_BELOW:
        outcome = "glitch" if probability < GLITCH_BELOW and not repeated else "weak"
    return Grade(outcome, probability, at_most, shown)


def better(first: Grade, second: Grade) -> Grade:
    """Combine the grades of two prompts, the first of which was a failure."""
    if second.outcome == "untested":
        return first
    if second.outcome == "fine" and second.probability is None:
        return first._replace(outcome="weak", probability=None, at_most=False)
    return max(first, second, key=lambda g: (OUTCOMES.index(g.outcome), g.probability or 0))


def _same(said: str, wanted: str) -> bool:
    """Whether the reply is the token. Spaces around it don't count, unless it is only spaces."""
    return said.strip() == wanted.strip() if wanted.strip() else said == wanted


def _steps_after(lead: str, written: str, steps: Sequence[Step]) -> Sequence[Step]:
    """Return the reply's steps from where the token should start, or none if that is unclear."""
    rest = written.removeprefix(lead).lstrip()
    before = ""
    for place, step in enumerate(steps):
        if before.lstrip() == lead:
            return steps[place:] if not rest or rest.startswith(step.text.strip()) else ()
        before += step.text
    return ()


def _probability(
    wanted: str, steps: Sequence[Step], *, repeated: bool
) -> tuple[float | None, bool]:
    """Return the probability of writing the token's text, and whether that is an upper bound."""
    if not steps:
        return None, False
    first = steps[0]
    likeliest = first.alternatives or [(first.text, first.probability)]
    whole = sum(probability for text, probability in likeliest if _same(text, wanted))
    if repeated:
        return min(max(whole, _spelled(wanted, steps)), 1.0) or None, False
    if whole:
        return min(whole, 1.0), False
    if not first.alternatives:
        return None, False
    probabilities = [probability for _, probability in likeliest]
    return min(*probabilities, max(1 - sum(probabilities), 0.0)), True


def _spelled(wanted: str, steps: Sequence[Step]) -> float:
    """Return the probability of the first steps that spell the text, or 0 if none do."""
    for end in range(1, len(steps) + 1):
        if _same("".join(step.text for step in steps[:end]), wanted):
            return prod(step.probability for step in steps[:end])
    return 0.0
