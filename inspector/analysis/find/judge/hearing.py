"""Send the batches to a model, and keep only the answers that can be trusted."""

from collections import Counter
from collections.abc import Sequence

from inspector.analysis.find.judge.batches import OPENING_BATCHES, Batch, make_batches
from inspector.analysis.find.judge.controls import Control, Tally
from inspector.analysis.find.judge.prompt import Answer, BadReplyError, read_answers
from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Token
from inspector.core.wording import some
from inspector.languages.names import language_name
from inspector.server.client import Client
from inspector.server.replies import Reply

# Nearly all tokens are ordinary, so a false alarm rate does more harm than the same rate of misses.
_MAY_ACCUSE = 0.1
_MAY_MISS = 0.25
_MAY_BE_WRONG_IN_A_REPLY = 1 / 3
"""A reply that gives every token one label, as a token may have told it to, gets half wrong."""
_SECOND_BATCH_SIZE = 10
"""Small, so that a token which spoils a reply takes few others with it."""


class Hearing:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.answers: dict[int, Answer] = {}
        self.unanswered: dict[int, str] = {}
        """Why each of the other tokens has no answer."""
        self._controls: list[tuple[Control, Answer | None]] = []
        self._sent = 0
        self._unread: Counter[str] = Counter()

    @property
    def tally(self) -> Tally:
        return Tally.of(self._controls)

    def hear(self, tokens: Sequence[Token]) -> None:
        """Ask about the tokens, and once more about those that got no answer.

        A model that fails the controls is refused, if possible before most of the run is paid for.
        """
        batches = make_batches(tokens)
        opening, others = batches[:OPENING_BATCHES], batches[OPENING_BATCHES:]
        for part, task in ((opening, "Trying the model"), (others, "Judging tokens")):
            self._ask(part, task)
            self._check_replies()
            self._check_controls()
        again = [token for token in tokens if token.id in self.unanswered]
        self._ask(make_batches(again, _SECOND_BATCH_SIZE), "Asking again")

    def _ask(self, batches: Sequence[Batch], task: str) -> None:
        replies = self._client.ask([batch.question(self._client.api) for batch in batches], task)
        self._sent += len(batches)
        for batch, reply in zip(batches, replies, strict=True):
            answers, why = self._read(batch, reply)
            for item, answer in zip(batch.items, answers, strict=True):
                if isinstance(item, Control):
                    continue
                if answer is None:
                    self.unanswered[item.id] = why
                else:
                    self.answers[item.id] = answer
                    self.unanswered.pop(item.id, None)

    def _read(self, batch: Batch, reply: Reply) -> tuple[list[Answer | None], str]:
        """Return the answers that can be taken, and why there are none for the other items."""
        nothing: list[Answer | None] = [None] * len(batch.items)
        try:
            answers = read_answers(reply, batch.texts)
        except BadReplyError as error:
            self._unread[str(error)] += 1
            return nothing, str(error)
        pairs = zip(batch.items, answers, strict=True)
        # A clean control without an answer is neither right nor accused.
        controls = [
            (item, answer)
            for item, answer in pairs
            if isinstance(item, Control) and (answer or not item.is_clean)
        ]
        self._controls += controls
        if Tally.of(controls).wrong > _MAY_BE_WRONG_IN_A_REPLY * len(controls):
            return nothing, "the reply fails its controls"
        return answers, "the model left out or miscopied the token"

    def _check_replies(self) -> None:
        if 2 * self._unread.total() > self._sent:
            raise InspectorError(
                f"{self._client.model} did not answer the controls, so there are no verdicts: "
                f"{self._unread.most_common(1)[0][0]}. It takes a capable model that follows "
                "instructions, a context of 4,096 tokens, and on a slow server a longer --timeout."
            )

    def _check_controls(self) -> None:
        tally = self.tally
        if tally.accused > _MAY_ACCUSE * tally.clean or tally.missed > _MAY_MISS * tally.bad:
            wrong = [
                language_name(c.language) for c, said in self._controls if not c.is_met_by(said)
            ]
            raise InspectorError(
                f"{self._client.model} fails the controls, whose answers are known: it accuses "
                f"{tally.accused} of {tally.clean} ordinary tokens, and misses {tally.missed} of "
                f"{tally.bad} that are spam or junk (in {some(list(dict.fromkeys(wrong)))}). "
                "So there are no verdicts. Try a stronger model."
            )
