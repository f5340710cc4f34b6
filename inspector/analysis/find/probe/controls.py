"""Controls are ordinary tokens. If a model can't repeat those, its other failures mean nothing."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from inspector.analysis.find.probe.grading import Grade
from inspector.analysis.find.probe.prompts import prompts_for
from inspector.core.errors import InspectorError
from inspector.core.scripts import main_script, scripts_of
from inspector.core.vocabulary import Token, Vocabulary
from inspector.core.wording import listed

_FEWEST, _MOST = 20, 60
_FEWEST_IN_A_SCRIPT = 4
_GOLDEN_RATIO = (1 + 5**0.5) / 2
_MAY_FAIL = 0.1
_MAY_FAIL_IN_A_SCRIPT = 0.25


def script_group(text: str) -> str:
    """Return the script whose controls stand for this text. Of several, Latin is the easiest."""
    without_letters = "white space" if text.isspace() else "digits and signs"
    return main_script(scripts_of(text)) or without_letters


def choose_controls(
    vocabulary: Vocabulary, candidates: Sequence[Token], suspects: Collection[int], api: str
) -> list[Token]:
    """Return controls in the candidates' scripts, in about their proportions."""
    asked = {token.id for token in candidates}
    pools = _common_tokens(vocabulary, suspects)

    def pick(script: str, number: int, taken: Collection[int]) -> list[Token]:
        pool = [token_id for token_id in _spread(pools[script]) if token_id not in taken]
        # A query may take in a whole script. Its common tokens then serve as controls too.
        pool = [token_id for token_id in pool if token_id not in asked] or pool
        tokens = map(vocabulary.__getitem__, pool)
        usable = (token for token in tokens if _goes_as_text(token, api))
        return list(islice(usable, number))

    total = min(max(2 * len(candidates), _FEWEST), _MOST)
    shares = Counter(script_group(token.text or "") for token in candidates)
    numbers = {
        script: max(round(total * size / len(candidates)), _FEWEST_IN_A_SCRIPT)
        for script, size in shares.most_common()
    }
    controls = [token for script, number in numbers.items() for token in pick(script, number, ())]
    if pools and len(controls) < _FEWEST:
        largest = max(pools, key=lambda script: len(pools[script]))
        controls += pick(largest, _FEWEST - len(controls), {token.id for token in controls})
    return controls


def _spread(ids: Sequence[int]) -> list[int]:
    """Reorder the ids so that any number of the first are spread evenly over them all.

    A longer run then has the controls of a shorter one, whose answers are kept.
    """
    places = sorted(range(len(ids)), key=lambda place: place * _GOLDEN_RATIO % 1)
    return [ids[place] for place in places]


def _common_tokens(vocabulary: Vocabulary, suspects: Collection[int]) -> dict[str, list[int]]:
    """For each script, the ids of the half of its unsuspected tokens that was learned first."""
    pools: dict[str, list[int]] = defaultdict(list)
    for index in vocabulary.learning_order:
        text, token_id = vocabulary.texts[index], vocabulary.ids[index]
        if text and len(vocabulary.data[index]) > 1 and token_id not in suspects:
            pools[script_group(text)].append(token_id)
    for pool in pools.values():
        del pool[(len(pool) + 1) // 2 :]
    return pools


def _goes_as_text(token: Token, api: str) -> bool:
    prompt = next(prompts_for(token, api), None)
    return prompt is not None and not prompt.frame.as_ids


def failing_scripts(model: str, grades: Mapping[Token, Grade]) -> dict[str, str]:
    """Refuse a model that fails the controls. Return the rate of each script that fails."""
    tested = {token: grade for token, grade in grades.items() if grade.outcome != "untested"}
    if 2 * len(tested) <= len(grades):
        why = Counter(grade.note for grade in grades.values() if grade.note).most_common(1)[0][0]
        raise InspectorError(
            f"Most of the controls could not be asked of {model}, so there are no outcomes: "
            f"{why}. Check the server, or try the other --api."
        )
    failures = [token for token, grade in tested.items() if grade.outcome == "glitch"]
    asked = Counter(script_group(token.text or "") for token in tested)
    failed = Counter(script_group(token.text or "") for token in failures)
    if len(failures) > _MAY_FAIL * len(tested):
        rates = listed([f"{n} of {asked[script]} in {script}" for script, n in failed.items()])
        raise refusal(model, rates, failures[0], tested[failures[0]])
    return {
        script: f"{number} of {asked[script]}"
        for script, number in failed.items()
        if number > _MAY_FAIL_IN_A_SCRIPT * asked[script]
    }


def refusal(model: str, rate: str, token: Token, grade: Grade) -> InspectorError:
    return InspectorError(
        f"{model} fails the controls, which are ordinary tokens ({rate}; it gave "
        f"'{grade.excerpt(token.vocabulary)}' for '{token.display}'), so its other failures "
        "would mean nothing. Try the other --api, other scripts, or a stronger model."
    )
