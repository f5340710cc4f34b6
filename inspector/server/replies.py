"""A model's reply, read from any of the shapes in which servers send one."""

import math
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from inspector.server.questions import Question

_NOT_UTF8 = re.compile(r"failed to parse input|(?<!charset=)utf-?8|\ufffd", re.IGNORECASE)
"""How llama.cpp words the HTTP 500 that it sends when a model writes bytes that are no text."""
_THOUGHTS = re.compile(r"\A(?:.*?</think>\s*|\s*<think>.*)", re.DOTALL)
"""A chat template may put the opening tag in the prompt, and a reply may end before the other."""
_BROKEN_OFF = ("abort", "error", "insufficient_system_resource")
"""What servers give as the reason when they end a reply that the model had not ended."""
_SURROGATE = re.compile("[\ud800-\udfff]")


class Step(NamedTuple):
    """One token of a reply."""

    text: str
    probability: float
    alternatives: list[tuple[str, float]]
    """The likeliest tokens at this place, and their probabilities."""


@dataclass(frozen=True)
class Reply:
    text: str = ""
    """Untrusted text, without the model's reasoning."""
    steps: tuple[Step, ...] = ()
    """Empty if the server gave no logprobs."""
    prompt_tokens: int | None = None
    """How many tokens the server counted in the prompt."""
    garbled: bool = False
    """Whether the model wrote invalid UTF-8, which the server could not send."""
    thought: bool = False
    """Whether the model reasoned first."""
    error: str = ""
    """Why there is no reply."""
    status: int = 200
    """The HTTP status, or 0 if the server sent none."""


def read_reply(body: Any, question: Question) -> Reply:
    """Read the JSON of a completion or of a chat completion."""
    try:
        choice, usage = body["choices"][0], body.get("usage") or {}
        message = choice.get("message") or {}
        written = _text_of(message.get("content") if message else choice["text"])
        # The token that is to be repeated may be one of the tags.
        text = _THOUGHTS.sub("", written) if message and "think>" not in question.text else written
        thought = bool(
            text != written
            or message.get("reasoning_content")
            or message.get("reasoning")
            or (usage.get("completion_tokens_details") or {}).get("reasoning_tokens")
        )
        counted = int(usage.get("prompt_tokens") or 0) or None
        ending = choice.get("finish_reason")
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
        return Reply(error=error_message(body) or "its answer is not a completion")
    error = ""
    if ending == "content_filter" or message.get("refusal"):
        error = "its content filter held the reply back"
    elif ending in _BROKEN_OFF:
        error = "it broke the reply off"
    elif ending == "length" and thought and not text:
        error = "the model was still reasoning at the limit of tokens"
    elif ending == "length" and question.whole:
        error = "the reply was cut off at the limit of tokens"
    return Reply(text, _steps(choice.get("logprobs")), counted, thought=thought, error=error)


def read_error(status: int, body: Any) -> Reply:
    message = error_message(body)
    if status == 500 and _NOT_UTF8.search(message):
        return Reply("\ufffd", garbled=True)
    return Reply(error=f"HTTP {status}: {message}" if message else f"HTTP {status}", status=status)


def error_message(body: Any) -> str:
    """Return the message in an error's JSON, on one line. A web page has none."""
    if not isinstance(body, dict):
        return ""
    error = body.get("error") or body.get("detail") or body
    if isinstance(error, dict):
        error = error.get("message") or ""
    return " ".join(_text_of(str(error)).split()).rstrip(".")


def _text_of(content: Any) -> str:
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    return _SURROGATE.sub("\ufffd", content or "")


def _steps(logprobs: Any) -> tuple[Step, ...]:
    """Read logprobs in the shape of chat, which llama.cpp uses for both APIs, or of completions."""
    try:
        if "content" in logprobs:
            return tuple(
                _step(
                    entry["token"],
                    entry["logprob"],
                    [(top["token"], top["logprob"]) for top in entry.get("top_logprobs") or ()],
                )
                for entry in logprobs["content"]
            )
        columns = logprobs["tokens"], logprobs["token_logprobs"], logprobs["top_logprobs"]
        return tuple(
            _step(text, logprob, list((top or {}).items()))
            for text, logprob, top in zip(*columns, strict=True)
        )
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
        return ()


def _step(text: str, logprob: float, top: list[tuple[str, float | None]]) -> Step:
    alternatives = [(_text_of(other), _probability(value)) for other, value in top]
    return Step(_text_of(text), _probability(logprob), alternatives)


def _probability(logprob: float | None) -> float:
    if logprob is None:  # JSON can't spell minus infinity
        return 0.0
    if not logprob < 0.001:
        raise ValueError("not the logarithm of a probability")
    return min(math.exp(logprob), 1.0)
