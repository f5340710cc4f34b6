"""Ask a model to repeat tokens. A token that it fails on gets a second prompt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from inspector.analysis.find.probe.controls import refusal
from inspector.analysis.find.probe.grading import Grade, better, grade, untested
from inspector.analysis.find.probe.prompts import Frame, Prompt, prompt_in, prompts_for
from inspector.core.vocabulary import Token
from inspector.server.client import Client
from inspector.server.replies import Reply

MISCOUNTED = "the server cut the prompt into other tokens"

_TRYOUT = 5
"""How many controls a frame is tried on before it is used. The model may fail one."""


@dataclass(frozen=True)
class _Tryout:
    """How a frame did on a few controls."""

    grades: dict[Token, Grade]
    overhead: int | None
    """How many tokens the server adds to a prompt in this frame, if it says."""

    @property
    def failures(self) -> list[Token]:
        return [token for token, found in self.grades.items() if found.outcome == "glitch"]

    @property
    def passed(self) -> bool:
        repeated = [g for g in self.grades.values() if g.outcome in ("fine", "weak")]
        return len(repeated) >= max(len(self.grades) - 1, 1)


class Trial:
    def __init__(self, client: Client, controls: Sequence[Token]) -> None:
        self._client, self._controls = client, controls
        self._tryout = cache(self._try_out)

    def grade_controls(self) -> dict[Token, Grade]:
        """Refuse a model that repeats ordinary tokens in no frame at all."""
        grades = self.grade(self._controls, "Asking about ordinary tokens")
        if all(found.outcome == "untested" for found in grades.values()):
            tryout = self._tryout(next(prompts_for(self._controls[0], self._client.api)).frame)
            if failures := tryout.failures:
                rate = f"{len(failures)} of the first {len(tryout.grades)}"
                raise refusal(self._client.model, rate, failures[0], tryout.grades[failures[0]])
        return grades

    def grade(self, tokens: Sequence[Token], task: str) -> dict[Token, Grade]:
        prompts = {token: self._trusted_prompts(token) for token in tokens}
        grades = self._ask([next(prompts[token], None) for token in tokens], task)
        failed = [token for token in grades if grades[token].outcome in ("glitch", "weak")]
        second = self._ask([next(prompts[token], None) for token in failed], f"{task} again")
        grades |= {token: better(grades[token], found) for token, found in second.items()}
        return {token: grades.get(token) or self._unasked(token) for token in tokens}

    def _trusted_prompts(self, token: Token) -> Iterator[Prompt]:
        prompts = prompts_for(token, self._client.api)
        return (prompt for prompt in prompts if self._tryout(prompt.frame).passed)

    def _ask(self, wanted: Sequence[Prompt | None], task: str) -> dict[Token, Grade]:
        prompts = [prompt for prompt in wanted if prompt]
        replies = self._client.ask([prompt.question for prompt in prompts], task)
        return {
            prompt.token: _checked_grade(prompt, reply, self._tryout(prompt.frame).overhead)
            for prompt, reply in zip(prompts, replies, strict=True)
        }

    def _try_out(self, frame: Frame) -> _Tryout:
        held = filter(None, (prompt_in(frame, token) for token in self._controls))
        prompts = list(islice(held, _TRYOUT))
        replies = self._client.ask([prompt.question for prompt in prompts], "Trying a prompt")
        pairs = list(zip(prompts, replies, strict=True))
        extras = Counter(r.prompt_tokens - p.size for p, r in pairs if r.prompt_tokens is not None)
        overhead = extras.most_common(1)[0][0] if extras else None
        return _Tryout({p.token: _checked_grade(p, r, overhead) for p, r in pairs}, overhead)

    def _unasked(self, token: Token) -> Grade:
        """Say why none of the token's prompts could be trusted."""
        prompt = next(prompts_for(token, self._client.api))
        if prompt.frame.as_ids:
            return untested("reached only by id, and the server did not take ids")
        notes = (found.note for found in self._tryout(prompt.frame).grades.values())
        return untested(next(filter(None, notes), "ordinary tokens fail in the same prompts"))


def _checked_grade(prompt: Prompt, reply: Reply, overhead: int | None) -> Grade:
    """Grade a reply, unless the server failed or its count shows that it read other tokens."""
    if reply.error:
        return untested(f"the server failed ({reply.error})")
    counted = reply.prompt_tokens
    if counted is not None and overhead is not None and counted != prompt.size + overhead:
        return untested(MISCOUNTED)
    return grade(prompt, reply)
