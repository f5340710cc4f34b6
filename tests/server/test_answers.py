"""Answers are kept, and are served only for the model that gave them."""

from itertools import count

import pytest

from inspector.server import answers
from inspector.server.client import SPOT_CHECKS, connect
from inspector.server.questions import Question
from inspector.server.settings import Server
from tests.server_mock import Said, error

PROMPTS = [f"p{number}" for number in range(12)]


def ask(mock, prompts=PROMPTS, progress=lambda *told: None, **settings):
    """Return the replies, and how many of the prompts were sent."""
    mock.requests.clear()
    with connect(Server(mock.url, parallel=1, **settings), progress=progress) as client:
        replies = client.ask([Question(prompt, logprobs=True) for prompt in prompts], "Asking")
    return replies, len({post.body["prompt"] for post in mock.posts}.intersection(prompts))


@pytest.mark.parametrize("seconds_between_saves", [0, 60])
def test_a_second_run_sends_only_the_spot_checks(mock, monkeypatch, seconds_between_saves):
    monkeypatch.setattr(answers, "_SECONDS_BETWEEN_SAVES", seconds_between_saves)
    mock.model = lambda prompt: Said([{prompt: 0.5, "b": 0.25}])
    first, _ = ask(mock)
    assert ask(mock) == (first, SPOT_CHECKS)
    assert ask(mock, fresh=True) == (first, len(PROMPTS))


def test_an_interrupted_run_goes_on_where_it_stopped(mock):
    def interrupt(task, done, total):
        if done == 8:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ask(mock, progress=interrupt)
    replies, sent = ask(mock)
    assert [reply.text for reply in replies] == [prompt.upper() for prompt in PROMPTS]
    assert sent == SPOT_CHECKS + len(PROMPTS) - 8


def test_an_error_is_not_kept(mock):
    mock.model = lambda prompt: error(400, "No") if prompt == "p0" else prompt.upper()
    assert ask(mock)[0][0].error
    mock.model = str.upper
    assert ask(mock)[0][0].text == "P0"


def says(text, probability=0.9):
    return Said([{text: probability}])


@pytest.mark.parametrize(
    "successor",
    [
        lambda prompt: says("other"),
        lambda prompt: says(prompt, 0.5),
        lambda prompt: says("other" if prompt in ("p0", "p11") else prompt),
    ],
    ids=["other replies", "other probabilities", "differs on few"],
)
def test_another_model_under_the_same_name_is_asked_afresh(mock, monkeypatch, successor):
    monkeypatch.setattr(answers, "_SECONDS_BETWEEN_SAVES", 0)
    mock.models = [{"id": "tiny", "created": 1}]
    mock.model = says
    ask(mock)
    mock.model = successor
    ask(mock, ["unrelated"])
    assert ask(mock)[1] == len(PROMPTS)


@pytest.mark.parametrize("entry", [{"id": "small"}, {"meta": {"size": 2}}, {"created": 2}])
def test_a_model_that_is_listed_otherwise_is_asked_afresh(mock, entry):
    ask(mock)
    mock.models = [mock.models[0] | entry]
    assert ask(mock)[1] == len(PROMPTS)


def test_a_near_tie_that_turns_does_not_lose_the_answers(mock):
    mock.model = lambda prompt: Said([{"a": 0.31, "b": 0.3}])
    ask(mock)
    mock.model = lambda prompt: Said([{"b": 0.31, "a": 0.29}])
    assert ask(mock)[1] == SPOT_CHECKS


@pytest.mark.parametrize(("created", "sent"), [(1_700_000_000, SPOT_CHECKS), (None, len(PROMPTS))])
def test_a_model_that_never_answers_alike_is_known_only_by_its_date(mock, created, sent):
    numbers = count()
    mock.model = lambda prompt: str(next(numbers))
    mock.models = [{"id": "tiny", "created": created}]
    ask(mock)
    assert ask(mock)[1] == sent


def test_a_damaged_file_is_ignored(mock, tmp_path):
    first, _ = ask(mock)
    for path in tmp_path.glob("cache/answers/*"):
        path.write_bytes(path.read_bytes()[:-5])
    assert ask(mock) == (first, len(PROMPTS))
