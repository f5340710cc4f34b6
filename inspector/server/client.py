"""Connect to a server, find out what it accepts, and ask it many questions at once."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from importlib.util import find_spec
from multiprocessing.pool import ThreadPool
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from inspector.core.errors import InspectorError
from inspector.core.progress import Progress, Task, silent
from inspector.core.wording import clipped
from inspector.server.answers import Answers, alike
from inspector.server.questions import Dialect, Message, Question
from inspector.server.replies import Reply, error_message, read_error, read_reply
from inspector.server.settings import APIS, Server

if TYPE_CHECKING:
    from inspector.server.models import Model
    from inspector.server.transport import Transport

# Models go on from here in many ways, so the reply tells one from another.
OPENING = "The strangest thing in the old house was"
_OPENINGS = {
    "completions": Question(OPENING, max_tokens=16, logprobs=True),
    "chat": Question(
        messages=(Message("user", f"Finish this sentence: {OPENING}"),),
        max_tokens=16,
        logprobs=True,
    ),
}
SPOT_CHECKS = 3
"""How many kept answers are asked for again, before the others are believed."""
_LONGEST_SPOT_CHECK = 64
"""In tokens. A long reply costs more, and a busy server seldom writes the same one twice."""


@contextmanager
def connect(
    server: Server, apis: Sequence[str] = APIS, progress: Progress = silent
) -> Iterator["Client"]:
    """Give a client for the server's chosen API, or else for the first of `apis` that works."""
    if find_spec("openai") is None:
        raise InspectorError(
            "Asking a server needs the extra `server` (vocab-inspector[server]). "
            "Run `pip install '.[server]'` in Inspector's checkout."
        )
    from inspector.server.models import choose_model
    from inspector.server.transport import Transport

    progress("Connecting to the server", 0, None)
    with closing(Transport(server)) as transport:
        model = choose_model(transport, server.model)
        yield Client(server, transport, model, [server.api] if server.api else apis, progress)


class Client:
    def __init__(
        self,
        server: Server,
        transport: "Transport",
        model: "Model",
        apis: Sequence[str],
        progress: Progress,
    ) -> None:
        # A server may name a model by its path, which does not belong in a report.
        name = PurePosixPath(model.name)
        self.model = clipped(transport.key.hide(name.name if name.root else model.name), 100)
        self.reused: set[Question] = set()
        """The questions that were answered from an earlier run."""
        self._server, self._transport, self._progress = server, transport, progress
        self.api, opening = self._open(model, apis)
        self._answers = Answers(server.url.rstrip("/"), model, self.api, self._dialect)
        if server.fresh or not self._same_model(opening, dated=model.created is not None):
            self._answers.forget()
            self._answers.add(_OPENINGS[self.api], opening)
            self._answers.save()
        self._earlier = set(self._answers.replies)

    def ask(self, questions: Sequence[Question], task: str, *, keep: bool = True) -> list[Reply]:
        """Return a reply to each question. One that the server fails on has an `error`.

        With `keep=False`, every question is sent, and no answer is kept.
        """
        known = self._answers.replies if keep else {}
        replies = {question: known[question] for question in questions if question in known}
        self.reused |= self._earlier.intersection(replies)
        missing = [question for question in dict.fromkeys(questions) if question not in replies]
        total, task = len(replies) + len(missing), Task(task, announce=len(missing) > 10)
        self._progress(task, len(replies), total)
        try:
            # Unlike an executor's, these threads don't hold up the exit after Ctrl-C.
            with ThreadPool(min(self._server.parallel, len(missing)) or 1) as pool:
                for question, reply in pool.imap_unordered(self._answer, missing):
                    replies[question] = reply
                    if keep and not reply.error:
                        self._answers.add(question, reply)
                    self._progress(task, len(replies), total)
        finally:
            self._answers.save()
        return [replies[question] for question in questions]

    def _answer(self, question: Question) -> tuple[Question, Reply]:
        """Send a question. If it fails, see whether the fault is the question's or the server's."""
        reply = self._send(question)
        if reply.error and (status := self._send(_OPENINGS[self.api])).status != 200:
            raise self._transport.error(
                f"stopped answering ({status.error}). The answers so far are kept: "
                "run the command again when it is back. If it is only slow, raise --timeout."
            )
        return question, reply

    def _send(self, question: Question) -> Reply:
        return self._exchange(question)[0]

    def _exchange(self, question: Question) -> tuple[Reply, object]:
        """Return the reply, with the key hidden if the server quotes it, and the JSON it was in."""
        request = self._dialect.request(question)
        status, body, *_ = self._transport.send(question.path, request)
        if status == 0:
            reply = Reply(error=error_message(body), status=0)
        else:
            reply = read_reply(body, question) if status == 200 else read_error(status, body)
        key = self._transport.key
        spelled = [reply.text, "".join(step.text for step in reply.steps)]
        spelled += [text for step in reply.steps for text, _ in step.alternatives]
        # A dummy key such as `none` may be a word of the question.
        if any(map(key.is_in, spelled)) and not key.is_in(question.text):
            reply = replace(reply, text=key.hide(reply.text), steps=())
        return replace(reply, error=clipped(key.hide(reply.error), 300)), body

    def _open(self, model: "Model", apis: Sequence[str]) -> tuple[str, Reply]:
        """Find an API and a dialect in which the server answers. Return it and its first reply."""
        for api in apis:
            self._dialect = Dialect(model.name)
            reply, body = self._negotiate(_OPENINGS[api])
            # Ollama wraps a completion's prompt in the chat template, so it has only chat.
            is_ollama = isinstance(body, dict) and body.get("system_fingerprint") == "fp_ollama"
            if not reply.error and not (is_ollama and api == "completions" and api != apis[-1]):
                return api, reply
            if reply.status == 0:
                raise self._transport.error(
                    f"does not answer ({reply.error}). Check that it runs, or raise --timeout."
                )
        if reply.status == 403:
            raise self._transport.error(f"refused access (HTTP 403). {self._transport.key.remedy}")
        raise self._transport.error(
            f"does not serve {model.name} through {' or '.join(apis)} ({reply.error}). "
            "Check --server, --model and --api."
        )

    def _negotiate(self, question: Question) -> tuple[Reply, object]:
        """Ask until the server accepts the request, or there is nothing more to leave out."""
        while True:
            reply, body = self._exchange(question)
            narrower = self._dialect.after(reply.error)
            if reply.thought and not self._dialect.thinks:
                narrower = replace(self._dialect, thinks=True)
            elif not narrower and reply.status in (400, 422) and self._dialect.alternatives:
                narrower = replace(self._dialect, alternatives=0)  # some don't say what they lack
            if narrower is None:
                return reply, body
            self._dialect = narrower

    def _same_model(self, opening: Reply, *, dated: bool) -> bool:
        """Whether the kept answers are this model's. Another may run under the same name by now."""
        kept, first = self._answers.replies, _OPENINGS[self.api]
        if first not in kept:
            return False
        # Only probabilities can tell a near tie from another model, so use them if there are any.
        short = [question for question in kept if question.max_tokens <= _LONGEST_SPOT_CHECK]
        telling = [question for question in short if kept[question].steps]
        telling = telling if len(telling) > 1 else short
        for question in dict.fromkeys([first, *telling[-SPOT_CHECKS:]]):
            now = opening if question == first else self._send(question)
            if alike(now, kept[question]):
                continue
            # A hosted model may never answer twice alike. Then its name and date have to do.
            if not dated or alike(now, self._send(question)):
                return False
        return True
