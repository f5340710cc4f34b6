"""What a run will ask: the candidates that can be asked about, and their controls."""

from dataclasses import dataclass

from inspector.analysis.find.probe.candidates import Candidates, obstacle
from inspector.analysis.find.probe.controls import choose_controls
from inspector.analysis.find.probe.grading import Grade, untested
from inspector.core.errors import InspectorError
from inspector.core.progress import Progress, tracked
from inspector.core.vocabulary import Token, Vocabulary


@dataclass(frozen=True)
class Plan:
    asked: list[Token]
    controls: list[Token]
    left_out: dict[int, Grade]


def make_plan(
    vocabulary: Vocabulary, candidates: Candidates, api: str, most: int | None, progress: Progress
) -> Plan:
    asked: list[Token] = []
    left_out: dict[int, Grade] = {}
    for token_id in tracked(candidates.ids, "Writing prompts", progress, 64):
        token = vocabulary[token_id]
        why = "past the limit of --tokens" if len(asked) == most else obstacle(token, api)
        if why:
            left_out[token_id] = untested(why)
        else:
            asked.append(token)
    controls = choose_controls(vocabulary, asked, candidates.suspects, api) if asked else []
    if asked and not controls:
        raise InspectorError(
            f"{vocabulary.name} has no ordinary tokens for controls. Give a model's vocabulary."
        )
    return Plan(asked, controls, left_out)
