r"""Changing a pattern so that it keeps combining marks, `\p{M}`, with their letters.

Many patterns take only `\p{L}` for a letter. They cut a Hindi word at every vowel sign, and no
token can reach across a cut.
"""

import re
from dataclasses import replace
from typing import Any

from inspector.core.errors import InspectorError
from inspector.core.rules import Json, PipelineRules, TiktokenRules
from inspector.core.vocabulary import Vocabulary
from inspector.writers.patterns import GPT2_AS_PUBLISHED

_PART = re.compile(r"\\p\{L\}|\\.|\[\^?\]?|\]", re.DOTALL)


def with_marks_joined(vocabulary: Vocabulary) -> Vocabulary | None:
    """Return the vocabulary with such a pattern, or None if its own cuts no letter from a mark."""
    rules = vocabulary.rules
    if isinstance(rules, TiktokenRules):
        rules = replace(rules, pattern=join_marks(rules.pattern))
    elif isinstance(rules, PipelineRules) and (step := rules.settings.get("pre_tokenizer")):
        steps = _joined_steps(step)
        step = steps[0] if len(steps) == 1 else {"type": "Sequence", "pretokenizers": steps}
        rules = replace(rules, settings=rules.settings | {"pre_tokenizer": step})
    return None if rules == vocabulary.rules else replace(vocabulary, rules=rules)


def join_marks(pattern: str) -> str:
    r"""`\p{L}+|[^\s\p{L}]` becomes `[\p{L}\p{M}]+|[^\s\p{L}\p{M}]`, in either regex dialect."""
    if r"\p{M}" in pattern:
        return pattern
    open_sets = 0

    def rewrite(match: re.Match[str]) -> str:
        nonlocal open_sets
        if match[0] == r"\p{L}":
            return r"\p{L}\p{M}" if open_sets else r"[\p{L}\p{M}]"
        if match[0].startswith("["):
            open_sets += 1
        elif match[0] == "]" and open_sets:
            open_sets -= 1
        return match[0]

    return _PART.sub(rewrite, pattern)


def _joined_steps(step: Json) -> list[Json]:
    """Return the steps that replace one step of a pre-tokenizer."""
    kind = step.get("type")
    if kind == "Sequence":
        steps = [new for inner in step["pretokenizers"] for new in _joined_steps(inner)]
        return [step | {"pretokenizers": steps}]
    if kind == "Split" and "Regex" in step["pattern"]:
        return [step | {"pattern": {"Regex": _joined_regex(step["pattern"]["Regex"])}}]
    if kind == "ByteLevel" and step.get("use_regex", True):  # GPT-2's pattern is built into it
        if step.get("add_prefix_space"):
            raise InspectorError(
                "This tokenizer puts a space before each text, which it can't do with a pattern "
                "of its own. Leave out --join-marks."
            )
        pattern = {"Regex": join_marks(GPT2_AS_PUBLISHED)}
        split = {"type": "Split", "pattern": pattern, "behavior": "Isolated", "invert": False}
        return [split, step | {"use_regex": False}]
    return [step]


def _joined_regex(regex: Any) -> Any:
    """Version 2.0 of tokenizer.json has an object where 1.0 has the pattern."""
    if isinstance(regex, str):
        return join_marks(regex)
    return regex | {"pattern": join_marks(regex["pattern"])}
