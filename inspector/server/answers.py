"""One model's answers, kept in the cache so that no question is paid for twice.

New answers are saved every few seconds in a new file, whose name is a hash of the file before it.
So a long run never rewrites what it has saved, and replacing the first file makes all the later
ones unreachable.
"""

import json
import time
from dataclasses import asdict
from secrets import token_hex
from typing import Any

from inspector.core import cache
from inspector.server.questions import Message, Question
from inspector.server.replies import Reply, Step

_KIND = "answers"
_FORMAT = 1
_SECONDS_BETWEEN_SAVES = 2
_STEPS_COMPARED = 4


class Answers:
    def __init__(self, *identity: object) -> None:
        """`identity` is all that is known of the server and the model."""
        self.replies: dict[Question, Reply] = {}
        """Oldest first."""
        self._unsaved: list[Question] = []
        self._saved_at = time.monotonic()
        self._first_key = self._next_key = cache.key_of(_FORMAT, *identity)
        while (data := cache.load(_KIND, self._next_key)) is not None:
            for question, reply in json.loads(data)["answers"]:
                self.replies[_question(question)] = _reply(reply)
            self._next_key = cache.key_of(self._next_key, data)

    def add(self, question: Question, reply: Reply) -> None:
        self.replies[question] = reply
        self._unsaved.append(question)
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self.save()

    def forget(self) -> None:
        self.replies, self._unsaved, self._next_key = {}, [], self._first_key

    def save(self) -> None:
        if not self._unsaved:
            return
        answers = [(asdict(question), vars(self.replies[question])) for question in self._unsaved]
        # Without the salt, a file with the same content as before would link to forgotten answers.
        data = json.dumps({"salt": token_hex(8), "answers": answers}).encode()
        cache.save(_KIND, self._next_key, data)
        self._next_key = cache.key_of(self._next_key, data)
        self._unsaved, self._saved_at = [], time.monotonic()


def _question(saved: dict[str, Any]) -> Question:
    prompt = saved["prompt"]
    saved["prompt"] = prompt if isinstance(prompt, str) else tuple(prompt)
    saved["messages"] = tuple(Message(*message) for message in saved["messages"])
    return Question(**saved)


def _reply(saved: dict[str, Any]) -> Reply:
    saved["steps"] = tuple(
        Step(text, probability, [(other, value) for other, value in alternatives])
        for text, probability, alternatives in saved["steps"]
    )
    return Reply(**saved)


def alike(first: Reply, second: Reply) -> bool:
    """Whether one model could have given both replies to a question.

    Probabilities vary a little with the server's load. Where two tokens are nearly tied, that can
    change which one wins, and the replies then differ from there on.
    """
    if first.prompt_tokens != second.prompt_tokens:
        return False
    for one, other in zip(first.steps[:_STEPS_COMPARED], second.steps, strict=False):
        if not _close(one.probability, other.probability):
            return False
        if one.text != other.text:
            return _close(dict(one.alternatives).get(other.text, 0), one.probability)
    return first.text == second.text or min(len(first.steps), len(second.steps)) > _STEPS_COMPARED


def _close(first: float, second: float) -> bool:
    return min(first, second) >= 0.75 * max(first, second)
