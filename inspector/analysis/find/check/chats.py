"""The conversations on which a chat template is tried, and what it makes of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from inspector.analysis.find.check import sandbox
from inspector.core.rules import Json
from inspector.loaders.model.settings import Template

Conversation = Literal["question", "dialogue", "system", "tools"]

SYSTEM = "Answer briefly"
QUESTION, ANSWER = "Where do otters live", "They live by rivers"
LAST_QUESTION, LAST_ANSWER = "What do they eat", "They eat fish"
_CALL_ID = "call12345"  # Mistral's template insists on nine letters and digits

_TOOL = {
    "name": "look_up",
    "description": "Look up an animal",
    "parameters": {
        "type": "object",
        "properties": {"animal": {"type": "string", "description": "Its name"}},
        "required": ["animal"],
    },
}
_TOOLS = [{"type": "function", "function": _TOOL}]
_CALL = {
    "id": _CALL_ID,
    "type": "function",
    "function": {"name": "look_up", "arguments": {"animal": "otter"}},
}
_ASKED = {"role": "user", "content": QUESTION}
_MESSAGES: dict[Conversation, list[Json]] = {
    "question": [_ASKED],
    "dialogue": [
        _ASKED,
        {"role": "assistant", "content": ANSWER},
        {"role": "user", "content": LAST_QUESTION},
        {"role": "assistant", "content": LAST_ANSWER},
    ],
    "system": [{"role": "system", "content": SYSTEM}, _ASKED],
    "tools": [
        _ASKED,
        {"role": "assistant", "content": "", "tool_calls": [_CALL]},
        {"role": "tool", "name": "look_up", "tool_call_id": _CALL_ID, "content": "By rivers"},
    ],
}


@dataclass(frozen=True)
class Rendered:
    template: Template
    texts: dict[Conversation, str] = field(default_factory=dict)
    failures: dict[Conversation, sandbox.Failure] = field(default_factory=dict)

    @property
    def plain_texts(self) -> list[str]:
        """The rendered conversations, except the one with tools.

        Instructions for tools hold tags that are meant as plain text.
        """
        return [text for name, text in self.texts.items() if name != "tools"]

    def after_answers(self) -> tuple[str, str] | None:
        """Return what follows the model's last answer, and what follows an earlier one."""
        before, found, after_last = self.texts.get("dialogue", "").rpartition(LAST_ANSWER)
        between = before.partition(ANSWER)[2].partition(LAST_QUESTION)[0]
        return (after_last, between) if found else None


def render(templates: Sequence[Template], tokens: Mapping[str, str]) -> list[Rendered]:
    """Try each template. Those that follow one that had to be stopped are left out."""
    trials = [
        sandbox.Trial(template.text, [{**tokens, **values} for values in _variables(template)])
        for template in templates
    ]
    return [_best(t, outcomes) for t, outcomes in zip(templates, sandbox.run(trials), strict=False)]


def _variables(template: Template) -> list[Json]:
    """Return the template's variables for each conversation, twice.

    First its content is a string, and then a list of parts, as image models expect.
    """
    is_named = template.name != "default"  # such as `tool_use` or `rag`
    return [
        {
            "messages": [message | {"content": form(message["content"])} for message in messages],
            "add_generation_prompt": messages[-1]["role"] != "assistant",
            "tools": _TOOLS if is_named or name == "tools" else None,
            "documents": [{"title": "Otters", "text": "They swim"}] if is_named else None,
        }
        for form in (str, _as_parts)
        for name, messages in _MESSAGES.items()
    ]


def _as_parts(text: str) -> Any:
    return [{"type": "text", "text": text}]


def _best(template: Template, outcomes: list[sandbox.Outcome]) -> Rendered:
    """Keep the outcomes for string content, unless the template works only with a list of parts."""
    as_text, as_parts = outcomes[: len(_MESSAGES)], outcomes[len(_MESSAGES) :]
    works = [
        any(isinstance(outcome, str) and QUESTION in outcome for outcome in form)
        for form in (as_text, as_parts)
    ]
    rendered = Rendered(template)
    for name, outcome in zip(
        _MESSAGES, as_parts if works == [False, True] else as_text, strict=True
    ):
        if isinstance(outcome, str):
            rendered.texts[name] = outcome
        else:
            rendered.failures[name] = outcome
    return rendered
