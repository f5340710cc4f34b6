"""A question to a model, and the request that asks it in a form that the server takes."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

_THINKING_TOKENS = 2048
_FEWER_ALTERNATIVES = {20: 5, 5: 0}


class Message(NamedTuple):
    role: str
    content: str


@dataclass(frozen=True)
class Question:
    prompt: str | tuple[int, ...] = ""
    """Text or ids for the model to continue."""
    messages: tuple[Message, ...] = ()
    """A chat for the model to answer, in place of a prompt."""
    max_tokens: int = 1
    stop: str | None = None
    logprobs: bool = False
    """Whether to ask for probabilities, if the server has them."""
    whole: bool = False
    """Whether a reply that is cut off at the limit of tokens is an error."""

    @property
    def text(self) -> str:
        return "\n".join([str(self.prompt), *(message.content for message in self.messages)])

    @property
    def path(self) -> str:
        return "/chat/completions" if self.messages else "/completions"


@dataclass(frozen=True)
class Dialect:
    """What a server accepts. It starts with the most, and is narrowed by the server's refusals."""

    model: str
    alternatives: int = 20
    """For how many tokens it gives logprobs at each step."""
    limit_field: str = "max_tokens"
    takes_temperature: bool = True
    thinks: bool = False
    """Whether the model spends tokens on reasoning before it replies."""

    def request(self, question: Question) -> dict[str, Any]:
        limit = question.max_tokens + (_THINKING_TOKENS if self.thinks else 0)
        body: dict[str, Any] = {"model": self.model, self.limit_field: limit}
        if question.messages:
            body["messages"] = [message._asdict() for message in question.messages]
        else:
            prompt = question.prompt
            body["prompt"] = prompt if isinstance(prompt, str) else list(prompt)
        if self.takes_temperature:
            body["temperature"] = 0
        if question.stop:
            body["stop"] = [question.stop]
        if question.logprobs and self.alternatives:
            if question.messages:
                body |= {"logprobs": True, "top_logprobs": self.alternatives}
            else:
                body["logprobs"] = self.alternatives
        return body

    def after(self, refusal: str) -> "Dialect | None":
        """Return the dialect without what this error complains of, or None if that is unknown."""
        refusal = refusal.lower()
        if "max_completion_tokens" in refusal and self.limit_field == "max_tokens":
            return replace(self, limit_field="max_completion_tokens")
        if "output limit" in refusal and not self.thinks:
            return replace(self, thinks=True)
        if "temperature" in refusal and self.takes_temperature:
            return replace(self, takes_temperature=False)
        if "logprob" in refusal and self.alternatives:
            return replace(self, alternatives=_FEWER_ALTERNATIVES[self.alternatives])
        return None
