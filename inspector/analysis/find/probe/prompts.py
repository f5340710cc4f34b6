"""Prompts that ask a model to repeat a token, and that are known to hold that token."""

from collections.abc import Iterator
from typing import NamedTuple

from inspector.core.vocabulary import Token
from inspector.encoding.encoders import encoder_for
from inspector.server.questions import Message, Question

_ANNOUNCEMENT = "The same string is repeated here many times:\n"
_REPEATS = 12
_ORDER = "Copy each text exactly, with the marks around it. Write nothing else."
_EXAMPLES = ("window", " quickly", "ation")
"""Without examples, a small model fails on most ordinary tokens."""
_MOST_PIECES = 32


class Frame(NamedTuple):
    """A way to set a token apart in a prompt, so that it does not merge with its neighbours."""

    api: str
    before: str
    after: str
    as_ids: bool = False
    """Whether the prompt is sent as ids, which reaches a token that no text encodes to."""

    @property
    def lead(self) -> str:
        """What a right reply has before the token."""
        return self.before if self.api == "chat" else ""


FRAMES = {
    "completions": (
        Frame("completions", "", "|"),
        Frame("completions", "", "\n"),
        Frame("completions", "«", "»"),
        Frame("completions", ' "', '"'),
        Frame("completions", "", "|", as_ids=True),
        Frame("completions", "", "\n", as_ids=True),
    ),
    "chat": (
        Frame("chat", "«", "»"),
        Frame("chat", '"', '"'),
        Frame("chat", "|", "|"),
        Frame("chat", "```\n", "\n```"),
    ),
}


class Prompt(NamedTuple):
    token: Token
    frame: Frame
    question: Question
    size: int
    """How many tokens it has, without those that a server adds around it."""


def prompts_for(token: Token, api: str) -> Iterator[Prompt]:
    """Yield every prompt that holds the token, best first."""
    return filter(None, (prompt_in(frame, token) for frame in FRAMES[api]))


def prompt_in(frame: Frame, token: Token) -> Prompt | None:
    """Return the prompt, or None if the token would not be in it, or could not be told from it."""
    text = token.text
    if not text or token.kind == "special" or frame.after in text:
        return None
    # A model may spell the token in smaller pieces, and needs a few more for the frame.
    room = min(len(token.data), _MOST_PIECES) + 4
    if frame.api == "chat":
        return _chat(frame, token, text, room)
    return _completion(frame, token, text, room)


def _completion(frame: Frame, token: Token, text: str, room: int) -> Prompt | None:
    encode = encoder_for(token.vocabulary).encode
    between = frame.after + frame.before
    start = _ANNOUNCEMENT + between.lstrip("\n")
    prompt: str | tuple[int, ...]
    if frame.as_ids:
        ids = encode(start) + [token.id, *encode(between)[-1:]] * _REPEATS
        prompt = tuple(ids)
    else:
        prompt = start + (text + between) * _REPEATS
        ids = encode(prompt)
    if ids.count(token.id) < _REPEATS:
        return None
    question = Question(prompt, max_tokens=room, stop=frame.after, logprobs=True)
    return Prompt(token, frame, question, len(ids))


def _chat(frame: Frame, token: Token, text: str, room: int) -> Prompt | None:
    messages = []
    for example in _EXAMPLES:
        framed = frame.before + example + frame.after
        messages += [Message("user", framed), Message("assistant", framed)]
    messages.append(Message("user", frame.before + text + frame.after))
    # Some chat templates have no system turn.
    messages[0] = Message("user", f"{_ORDER}\n\n{messages[0].content}")
    encoded = [encoder_for(token.vocabulary).encode(message.content) for message in messages]
    if token.id not in encoded[-1]:
        return None
    question = Question(messages=tuple(messages), max_tokens=room + 2, logprobs=True)
    return Prompt(token, frame, question, sum(map(len, encoded)))
