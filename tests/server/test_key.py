"""Only INSPECTOR_API_KEY is sent, only to the server, and it never comes back out."""

import pytest

from inspector import InspectorError
from inspector.server.client import connect
from inspector.server.questions import Question
from inspector.server.settings import Server
from tests.server_mock import Http, MockServer, Said, error, serving

KEY = "sk-mine-0123456789"
OTHERS = {
    "OPENAI_API_KEY": "foreign-key",
    "OPENAI_ADMIN_KEY": "foreign-admin",
    "OPENAI_ORG_ID": "foreign-organisation",
    "OPENAI_PROJECT_ID": "foreign-project",
    "OPENAI_CUSTOM_HEADERS": "Authorization: Bearer foreign\nX-Key: foreigné\nUser-Agent: foreign",
}


def ask(mock, *prompts):
    with connect(Server(mock.url)) as client:
        return client.ask([Question(prompt, logprobs=True) for prompt in prompts], "Asking")


@pytest.mark.parametrize("key", ["", f"{KEY}\n"])
def test_no_other_key_is_sent(mock, monkeypatch, key):
    for name, value in {**OTHERS, "INSPECTOR_API_KEY": key}.items():
        monkeypatch.setenv(name, value)
    ask(mock, "a")
    assert "foreign" not in repr(mock.requests)
    assert {post.headers["content-type"] for post in mock.posts} == {"application/json"}
    sent = {request.headers.get("authorization") for request in mock.requests}
    assert sent == {f"Bearer {KEY}" if key else None}


def test_neither_a_redirect_nor_a_variable_sends_a_request_elsewhere(mock, monkeypatch):
    with serving(MockServer(str.upper)) as other:
        for name in ("OPENAI_BASE_URL", "HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, other.url)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        mock.faults = [Http(307, headers={"Location": f"{other.url}/completions"})]
        with pytest.raises(InspectorError, match="redirect is never followed"):
            ask(mock, "a")
    assert other.requests == []


@pytest.mark.parametrize(("key", "remedy"), [("", "Put its key in"), (KEY, "Check the key in")])
def test_a_wrong_key_gets_one_line_without_the_key(mock, monkeypatch, key, remedy):
    monkeypatch.setenv("INSPECTOR_API_KEY", key)
    mock.key = "another"
    with pytest.raises(InspectorError) as caught:
        ask(mock, "a")
    assert str(caught.value).endswith(f"refused access (HTTP 401). {remedy} INSPECTOR_API_KEY.")


def test_a_key_that_the_server_quotes_reaches_no_reply_and_no_file(mock, monkeypatch, tmp_path):
    monkeypatch.setenv("INSPECTOR_API_KEY", KEY)
    quoting = {
        "text": f"Your key is {KEY}",
        "pieces": Said([{KEY[:9]: 0.9}, {KEY[9:]: 0.9}]),
        "alternative": Said([{"a": 0.9, KEY: 0.1}]),
        "error": error(400, f"{'x' * 280} {KEY} has no access"),
    }
    mock.model = lambda prompt: quoting.get(prompt, "")
    replies = ask(mock, *quoting)
    assert replies[0].text == "Your key is [key]"
    kept = b"".join(path.read_bytes() for path in tmp_path.glob("cache/answers/*"))
    assert b"Your key is" in kept
    assert KEY[:9] not in repr(replies) + repr(kept)


def test_a_dummy_key_that_is_a_word_of_the_question_stays_in_the_reply(mock, monkeypatch):
    monkeypatch.setenv("INSPECTOR_API_KEY", "none")
    mock.model = str
    assert [reply.text for reply in ask(mock, "none", "a\nnone")] == ["none", "a\nnone"]


def test_a_key_that_no_header_can_hold_is_refused_unquoted(mock, monkeypatch):
    monkeypatch.setenv("INSPECTOR_API_KEY", f"{KEY}\nmore")
    with pytest.raises(InspectorError, match=r"^INSPECTOR_API_KEY has a character that no key has"):
        ask(mock, "a")


@pytest.mark.parametrize("url", [f"http://me:{KEY}@127.0.0.1/v1", f"http://127.0.0.1/v1?key={KEY}"])
def test_a_key_in_the_url_is_refused_unquoted(url):
    with pytest.raises(InspectorError, match="put a key in INSPECTOR_API_KEY") as caught:
        Server(url)
    assert KEY not in str(caught.value)
