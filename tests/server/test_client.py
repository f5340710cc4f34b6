"""The client, against the habits, limits and errors of servers."""

import threading
import time
from email.utils import formatdate

import pytest

from inspector import InspectorError
from inspector.server import client as client_module
from inspector.server.client import connect
from inspector.server.questions import Message, Question
from inspector.server.replies import read_error, read_reply
from inspector.server.settings import Server
from tests.server_mock import Http, MockServer, Said, error, serving


def ask(mock, *prompts, **settings):
    with connect(Server(mock.url, **settings)) as client:
        return client.ask([question(client, prompt) for prompt in prompts], "Asking")


def question(client, prompt):
    if client.api == "chat":
        return Question(messages=(Message("user", prompt),), logprobs=True)
    return Question(prompt, logprobs=True)


def refusal(mock, **settings):
    with pytest.raises(InspectorError) as caught:
        ask(mock, "a", **settings)
    return str(caught.value)


@pytest.mark.parametrize(
    ("style", "api", "alternatives"),
    [
        ("llama.cpp", "completions", 20),
        ("vllm", "completions", 20),
        ("ollama", "chat", 0),
        ("hosted", "chat", 5),
        ("reasoning", "chat", 0),
    ],
)
def test_each_kind_of_server_is_asked_in_a_way_that_it_takes(mock, style, api, alternatives):
    mock.style = style
    mock.model = lambda prompt: Said([{"yes": 0.5, **{f"no{n}": 0.01 for n in range(30)}}])
    with connect(Server(mock.url)) as client:
        (reply,) = client.ask([question(client, "Well?")], "Asking")
    assert (client.api, reply.text, reply.error) == (api, "yes", "")
    assert [len(step.alternatives) for step in reply.steps] == [alternatives] * bool(alternatives)
    assert all(step.probability == pytest.approx(0.5) for step in reply.steps)


def test_a_caller_may_prefer_chat_and_the_user_may_overrule_it(mock):
    for api, expected in ((None, "chat"), ("completions", "completions")):
        with connect(Server(mock.url, api=api), ["chat", "completions"]) as client:
            assert client.api == expected


def test_an_api_that_the_server_lacks_is_refused(mock):
    mock.style = "hosted"
    assert "does not serve tiny through completions" in refusal(mock, api="completions")


def test_logprobs_are_dropped_if_a_refusal_does_not_say_why(mock):
    mock.faults = [error(400, "Bad request")]
    assert ask(mock, "a")[0].text == "A"
    assert "logprobs" not in mock.posts[-1].body


@pytest.mark.parametrize(
    ("message", "text", "thought"),
    [
        ({"content": "<think>\nHm.\n</think>\n\nyes"}, "yes", True),
        ({"content": "Hm.\n</think>\n\nyes"}, "yes", True),
        ({"content": "yes", "reasoning_content": "Hm."}, "yes", True),
        ({"content": [{"type": "thinking"}, {"type": "text", "text": "yes"}]}, "yes", False),
        ({"content": None}, "", False),
        ({"content": "a\ud800"}, "a\ufffd", False),
    ],
)
def test_a_reply_is_read_without_its_reasoning(message, text, thought):
    reply = read_reply({"choices": [{"message": message}]}, Question())
    assert (reply.text, reply.thought, reply.error) == (text, thought, "")


@pytest.mark.parametrize("text", ["«</think>»", "<think>"])
def test_a_tag_that_is_to_be_repeated_is_no_reasoning(text):
    question = Question(messages=(Message("user", text),))
    assert read_reply({"choices": [{"message": {"content": text}}]}, question).text == text


@pytest.mark.parametrize(
    "body",
    [
        None,
        [],
        {"choices": []},
        {"choices": [{"text": 5}]},
        {"choices": ["a"]},
        {"choices": [{"message": {"content": "<think>Hm"}, "finish_reason": "length"}]},
        {"choices": [{"message": {"content": ""}, "finish_reason": "content_filter"}]},
        {"choices": [{"message": {"content": None, "refusal": "No."}}]},
        {"choices": [{"text": "Ni", "finish_reason": "abort"}]},
        {"choices": [{"message": {"content": "«Ni"}, "finish_reason": "error"}]},
    ],
)
def test_what_is_no_whole_reply_is_an_error(body):
    assert read_reply(body, Question()).error


@pytest.mark.parametrize("logprob", [float("nan"), 3, "low"])
def test_logprobs_that_make_no_sense_are_left_out(logprob):
    logprobs = {"content": [{"token": "a", "logprob": logprob}]}
    reply = read_reply({"choices": [{"text": "a", "logprobs": logprobs}]}, Question())
    assert (reply.text, reply.steps) == ("a", ())


def test_several_requests_are_under_way_at_once(mock):
    together = threading.Barrier(3, timeout=20)
    mock.model = lambda prompt: str(together.wait()) if len(prompt) == 1 else ""
    assert sorted(reply.text for reply in ask(mock, *"abc", parallel=3)) == ["0", "1", "2"]


def test_progress_counts_the_answers(mock):
    seen = []
    with connect(Server(mock.url), progress=lambda *told: seen.append(told)) as client:
        client.ask([Question("a"), Question("b"), Question("a")], "Asking")
    assert seen[1:] == [("Asking", 0, 2), ("Asking", 1, 2), ("Asking", 2, 2)]


def test_it_waits_as_long_as_it_is_told_to(mock):
    mock.faults = [error(429, "Slow down", retry_after=0.2), error(503, "Loading model")]
    assert ask(mock, "a")[0].text == "A"
    assert mock.posts[1].at - mock.posts[0].at >= 0.2


@pytest.mark.parametrize("as_date", [False, True])
def test_a_very_long_wait_ends_the_run_at_once(mock, as_date):
    wait = formatdate(time.time() + 3600, usegmt=True) if as_date else 3600
    mock.faults = [error(429, "Daily limit", retry_after=wait)]
    assert "takes no more requests for 3," in refusal(mock)
    assert len(mock.posts) == 1


def test_a_limit_that_never_lifts_ends_the_run(mock):
    mock.model = lambda prompt: error(429, "You exceeded your quota")
    assert "You exceeded your quota" in refusal(mock)


@pytest.mark.parametrize(
    "fault", [error(400, "Filtered"), error(500, "Oops"), Http(200, b"<html>"), Http(0)]
)
def test_an_error_about_one_question_does_not_end_the_run(mock, fault):
    mock.model = lambda prompt: fault if prompt == "b" else prompt.upper()
    replies = ask(mock, *"abc")
    assert [(r.text, bool(r.error)) for r in replies] == [("A", False), ("", True), ("C", False)]


@pytest.mark.sweep
def test_a_reply_that_takes_too_long_is_an_error_and_is_not_asked_for_again(mock):
    over = threading.Event()
    mock.model = lambda prompt: str(prompt == "a" and over.wait(20))
    try:
        assert ask(mock, "a", timeout=3)[0].error == "timed out"
    finally:
        over.set()
    assert [post.body["prompt"] for post in mock.posts].count("a") == 1


def test_invalid_utf8_is_a_reply_and_no_error(mock):
    fault = Http(500, b'{"error": {"message": "Failed to parse input at pos 0: \xe4"}}')
    mock.model = lambda prompt: fault if prompt == "a" else ""
    (reply,) = ask(mock, "a")
    assert (reply.garbled, reply.error, len(mock.posts)) == (True, "", 2)


def test_an_error_that_only_names_a_charset_is_no_reply():
    assert read_error(500, {"error": "Unexpected content type: text/html; charset=utf-8"}).error


def test_a_dead_server_is_named(mock):
    with serving(MockServer(str.upper)) as dead:
        pass
    assert refusal(dead).startswith(f"The server at {dead.url} does not answer")


@pytest.mark.parametrize("fault", [Http(0), error(404, "No such model"), error(402, "No credit")])
def test_a_server_that_stops_answering_ends_the_run(mock, fault):
    with connect(Server(mock.url)) as client:
        mock.model = lambda prompt: fault
        with pytest.raises(InspectorError, match="stopped answering"):
            client.ask([Question(str(n)) for n in range(200)], "Asking")
    assert len(mock.posts) < 50


def test_the_model_must_be_one_that_the_server_lists(mock):
    assert refusal(mock, model="huge") == "Unknown model 'huge'. Choose from: tiny."
    mock.models = [{"id": "tiny:latest"}, {"id": "small:3b"}]
    assert "several models: tiny:latest, small:3b. Choose one with --model" in refusal(mock)
    ask(mock, "a", model="tiny")
    assert mock.posts[-1].body["model"] == "tiny:latest"


def test_a_server_without_a_list_needs_the_name_of_a_model(mock):
    mock.models = None
    assert "lists no models" in refusal(mock)
    assert ask(mock, "a", model="any")[0].text == "A"


def test_a_model_is_not_named_by_its_whole_path(mock):
    mock.models = [{"id": "/home/me/tiny.gguf"}]
    with connect(Server(mock.url)) as client:
        assert client.model == "tiny.gguf"


@pytest.mark.parametrize("url", ["", "localhost:8080", "ftp://127.0.0.1", "http://127.0.0.1:x/"])
def test_what_is_no_url_is_refused(url):
    with pytest.raises(InspectorError, match="not a URL"):
        Server(url)


def test_the_missing_extra_is_named(mock, monkeypatch):
    monkeypatch.setattr(client_module, "find_spec", lambda name: None)
    assert "the extra `server`" in refusal(mock)
