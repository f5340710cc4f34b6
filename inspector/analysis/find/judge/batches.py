"""Deal tokens into requests, and shuffle controls in among them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from random import Random

from inspector.analysis.find.judge.controls import Control, all_controls
from inspector.analysis.find.judge.prompt import room_for_reply, spelled, write_prompt
from inspector.core.scripts import scripts_of
from inspector.core.vocabulary import Token
from inspector.server.questions import Message, Question

BATCH_SIZE = 50
"""With its reply, a request then fits a context of 4,096 tokens."""
OPENING_BATCHES = 4
"""The model must pass the controls of this many before it is sent the others."""
_CONTROLS_OF_A_KIND = 3
"""A batch has this many clean controls, and as many that are spam or junk."""
_SPACE = "␣"


@dataclass(frozen=True)
class Batch:
    items: Sequence[Token | Control]

    @property
    def texts(self) -> list[str]:
        return [item.text if isinstance(item, Control) else spelled(item) for item in self.items]

    @property
    def prompt(self) -> str:
        return write_prompt(self.texts)

    def question(self, api: str) -> Question:
        room = room_for_reply(self.texts)
        if api == "chat":
            return Question(messages=(Message("user", self.prompt),), max_tokens=room, whole=True)
        # A model that only completes text would write on after its answer.
        return Question(f"{self.prompt}\nThe answer:\n\n", max_tokens=room, stop="\n\n", whole=True)


def make_batches(tokens: Sequence[Token], size: int = BATCH_SIZE) -> list[Batch]:
    """Divide the tokens into batches, each with its controls.

    The same tokens always give the same batches, so that kept answers can be used again.
    """
    groups = [tokens[start : start + size] for start in range(0, len(tokens), size)]
    uses: Counter[Control] = Counter()
    batches = []
    for place, group in enumerate(groups):
        # A short run needs as many controls as the opening of a long one.
        number = ceil(_CONTROLS_OF_A_KIND * OPENING_BATCHES / min(len(groups), OPENING_BATCHES))
        random = Random(b"".join(token.data for token in group))
        controls = _fitting_controls(group, uses, random, is_opening=place < OPENING_BATCHES)
        chosen = [control for control in controls if control.is_clean][:number]
        chosen += [control for control in controls if not control.is_clean][:number]
        uses.update(chosen)
        items: list[Token | Control] = [*group, *(_disguised(c, group, random) for c in chosen)]
        random.shuffle(items)
        batches.append(Batch(items))
    return batches


def _fitting_controls(
    tokens: Sequence[Token], uses: Counter[Control], random: Random, *, is_opening: bool
) -> list[Control]:
    """Order the controls: those in the tokens' scripts first, and of them the least used.

    The opening repeats none, so that a model is not refused for one mistake made four times.
    """
    texts = {spelled(token).lstrip(_SPACE) for token in tokens}
    scripts = {script for token in tokens for script in token.scripts}

    def misfit(control: Control) -> tuple[bool, bool, int, float]:
        is_foreign = scripts.isdisjoint(scripts_of(control.text))
        return is_opening and control in uses, is_foreign, uses[control], random.random()

    return sorted((control for control in all_controls() if control.text not in texts), key=misfit)


def _disguised(control: Control, tokens: Sequence[Token], random: Random) -> Control:
    """Start the control with a space as often as the tokens of its script start with one."""
    scripts = set(scripts_of(control.text))
    alike = [token for token in tokens if scripts.intersection(token.scripts)] or tokens
    if spelled(random.choice(alike)).startswith(_SPACE):
        return control._replace(text=_SPACE + control.text)
    return control
