"""`probe`, against a made-up model on loopback. tests/model has it against real ones."""

import json
import re
import shlex
import signal
import threading
from functools import cache
from pathlib import Path

import pytest

import inspector
from inspector.analysis.find.probe import analysis
from inspector.analysis.find.probe.tokenizer import samples
from inspector.encoding.encoders import encoder_for
from inspector.server import transport
from tests.server_mock import Http, MockServer, Said, error, serving
from tests.support import process, write_ranks

LATIN = [a + b for a in "bcdfgh" for b in "aeiouwxyz"]
CYRILLIC = list("абвгдежзиклмноп")
RARE = ["qq", "zz", "qqzz", "jj", "kk", "ц", "ш"]
AWKWARD = ["!!", "!!|", "v1", b"\xe4\xb8"]  # merges with a frame; unreachable; a fragment
TOKENS = [*LATIN, *CYRILLIC, *RARE, *AWKWARD]
NOISE = {f"noise{number}": 0.004 for number in range(20)}
FRAMED = re.compile(r'(?s)(?P<before>«|"|\||```\n)(?P<text>.*)(?P<after>»|"|\||\n```)')
REPEATED = re.compile(r'(?s).*times:\n(?:\||»«|" ")?(?P<text>.+?)(?P<after>\||\n|»|").*')


def id_of(text):
    return 256 + TOKENS.index(text)


def query(*texts):
    return "id:" + ",".join(str(id_of(text)) for text in texts)


class Parrot:
    """Repeats the token of a prompt, unless `stumbles(text, frame)` gives another reply."""

    def __init__(self, vocabulary):
        self.vocabulary = vocabulary
        self.stumbles = lambda text, frame: {"oops": 0.2, **NOISE} if text == "qqzz" else None

    def __call__(self, prompt):
        if isinstance(prompt, list):
            prompt = "".join(self.vocabulary[token_id].text for token_id in prompt)
        found = REPEATED.fullmatch(prompt) or FRAMED.fullmatch(prompt)
        if not found:
            return "OK"
        step = self.stumbles(found["text"], found["after"]) or {found["text"]: 0.9, **NOISE}
        if not isinstance(step, dict):
            return step
        lead = [{found["before"]: 1.0}] if "before" in found.groupdict() else []
        return Said([*lead, step, {found["after"]: 1.0}])


@cache
def load(path):
    return inspector.load(path, pattern="gpt2")


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return write_ranks(tmp_path_factory.mktemp("probe") / "v.tiktoken", TOKENS)


@pytest.fixture
def mock(path, monkeypatch, tmp_path):
    monkeypatch.setattr(transport, "_FIRST_WAIT", 0.001)
    monkeypatch.delenv("INSPECTOR_API_KEY", raising=False)
    with serving(MockServer(Parrot(load(path)), encoder_for(load(path)).encode)) as running:
        running.models = [{"id": "tiny", "root": str(tmp_path)}]  # so it shares no kept answers
        yield running


@pytest.fixture
def outcomes(mock, path):
    def ask(*texts, **settings):
        rows = inspector.probe(load(path), query(*texts), server=mock.url, all=True, **settings)
        return {TOKENS[row["id"] - 256]: row for row in rows}

    return ask


@pytest.fixture
def probe(cli, mock, path):
    return lambda *more: cli("probe", "-v", path, "--pattern", "gpt2", "--server", mock.url, *more)


@pytest.mark.parametrize("style", ["llama.cpp", "vllm", "ollama", "hosted", "reasoning"])
def test_a_glitch_is_found_on_every_kind_of_server(mock, outcomes, style):
    mock.style = style
    rows = outcomes("qq", "qqzz")
    assert [(text, row["outcome"], row["reply"]) for text, row in rows.items()] == [
        ("qqzz", "glitch", "oops"),
        ("qq", "fine", "qq"),
    ]
    expected = [None, None] if style in ("ollama", "reasoning") else [0.004, 0.9]
    assert [row["probability"] for row in rows.values()] == pytest.approx(expected)
    assert rows["qqzz"]["at_most"] == (expected[0] is not None)


def test_a_reply_is_graded_by_the_probability_of_the_text(mock, outcomes):
    steps = {
        "qq": {"oops": 0.5, "qq": 0.05},
        "zz": {"oops": 0.5, "zz": 0.009},
        "jj": {" jj": 0.3, "jj": 0.3},
        "qqzz": Said([{"qq": 0.8, **NOISE}, {"zz": 0.5}, {"|": 1.0}]),
        "kk": Said([{"kk": 0.9}, {"s": 0.9}, {"|": 1.0}]),
    }
    mock.model.stumbles = lambda text, frame: steps.get(text)
    graded = {text: (row["outcome"], row["probability"]) for text, row in outcomes(*steps).items()}
    assert graded == {
        "zz": ("glitch", pytest.approx(0.009)),
        "qq": ("weak", pytest.approx(0.05)),
        "qqzz": ("fine", pytest.approx(0.4)),
        "jj": ("fine", pytest.approx(0.6)),
        "kk": ("fine", pytest.approx(0.9)),
    }


def test_without_logprobs_a_glitch_must_fail_two_prompts_and_more_than_the_token_fails(
    mock, outcomes
):
    mock.style = "ollama"
    replies = {
        ("qq", "»"): "«oops»",
        ("zz", "»"): "«zzz»",
        ("zz", '"'): '"zz top"',
        ("jj", "»"): "jj",
    }
    mock.model.stumbles = lambda *asked: replies.get(asked)
    graded = {text: row["outcome"] for text, row in outcomes("qq", "zz", "jj").items()}
    assert graded == {"zz": "glitch", "qq": "weak", "jj": "fine"}


def test_invalid_utf8_is_a_failure_and_another_error_leaves_one_token_untested(mock, outcomes):
    faults = {"qq": error(500, "Failed to parse input at pos 0: \ufffd"), "zz": error(500, "Oops")}
    mock.model.stumbles = lambda text, frame: faults.get(text)
    rows = outcomes("qq", "zz", "jj")
    assert {t: r["outcome"] for t, r in rows.items()} == {
        "qq": "glitch",
        "jj": "fine",
        "zz": "untested",
    }
    assert rows["zz"]["note"] == "the server failed (HTTP 500: Oops)"


def test_each_token_is_really_in_its_prompt(mock, outcomes):
    rows = outcomes("!!", "v1", b"\xe4\xb8")
    assert [row["outcome"] for row in rows.values()] == ["fine", "fine", "untested"]
    prompts = [post.body["prompt"] for post in mock.posts]
    sent = [ids if isinstance(ids, list) else mock.encode(ids) for ids in prompts]
    most = {text: max(ids.count(id_of(text)) for ids in sent) for text in ("!!", "!!|", "v1")}
    assert most == {"!!": 12, "!!|": 0, "v1": 12}


@pytest.mark.parametrize("api", ["completions", "chat"])
def test_a_token_that_needs_ids_is_untested_where_there_are_none(mock, outcomes, api):
    mock.style = "ollama"
    row = outcomes("v1", "qq", api=api)["v1"]
    assert row["outcome"] == "untested"
    assert "ids" in row["note"]


@pytest.mark.parametrize("api", ["completions", "chat"])
def test_another_tokenizer_is_refused_before_any_token_is_asked_about(mock, probe, api):
    mock.encode = str.encode
    assert "The tokenizer of tiny is not" in probe(query("qq"), "--api", api).refusal
    assert len(mock.posts) < 8


def test_a_refusal_gives_the_counts_without_what_the_server_adds(mock, probe, path):
    encode, text = mock.encode, samples(load(path))[3]
    mock.encode = lambda prompt: [0] * (30 + (prompt == text)) + encode(prompt)
    size = len(encode(text))
    assert f"counts {size + 1} tokens in a test text that has {size}." in probe().refusal


def test_a_tokenizer_that_lacks_only_the_candidates_is_refused(mock, probe, tmp_path):
    pruned = write_ranks(tmp_path / "pruned.tiktoken", [t for t in TOKENS if t != "qqzz"])
    mock.encode = encoder_for(load(pruned)).encode
    assert f"such as that of {id_of('qqzz')}" in probe(query("qq", "qqzz")).refusal


def test_falling_back_to_chat_at_an_address_without_a_path_is_explained(mock, probe):
    respond, mock.style = mock.respond, "hosted"
    assert "/v1" not in probe(query("qq")).err
    mock.respond = lambda request: respond(request._replace(path=f"/v1{request.path}"))
    assert "try it with /v1" in probe(query("qq"), "--server", mock.url.removesuffix("/v1")).err


def test_a_server_that_counts_no_tokens_gets_a_warning(mock, outcomes):
    mock.gives_usage = False
    with pytest.warns(UserWarning, match="not certain that its tokenizer"):
        assert outcomes("qqzz")["qqzz"]["outcome"] == "glitch"


@pytest.mark.parametrize(
    "fails", [bool, lambda text: not text.isascii()], ids=["everything", "one script"]
)
def test_a_model_that_fails_the_controls_gives_no_outcomes(mock, probe, fails):
    mock.model.stumbles = lambda text, frame: fails(text) and "Sorry"
    message = probe(query("qq", "zz", "ц"), "-o", "glitches.ids").refusal
    assert "fails the controls" in message
    assert "it gave 'Sorry' for" in message
    assert not Path("glitches.ids").exists()


def test_a_small_script_that_fails_its_controls_gives_no_outcomes(mock, probe, outcomes):
    asked = "qq", "zz", "qqzz", "jj", "kk", "ц"
    planned = json.loads(probe(query(*asked), "--dry-run", "--format", "json").out)
    hard = {"ц", *(TOKENS[token_id - 256] for token_id in planned["control_ids"][-2:])}
    assert not any(map(str.isascii, hard))
    mock.model.stumbles = lambda text, frame: text in hard and "Sorry"
    with pytest.warns(UserWarning, match="fails 2 of 4 controls in Cyrillic"):
        rows = outcomes(*asked)
    assert [text for text, row in rows.items() if row["outcome"] != "fine"] == ["ц"]
    assert rows["ц"]["outcome"] == "untested"


def test_controls_that_the_server_fails_on_give_no_outcomes(mock, probe):
    mock.model.stumbles = lambda text, frame: error(400, "Too long")
    assert re.search("controls could not be asked.*Too long", probe(query("qq")).refusal)


def test_the_summary_has_both_rates_and_the_ids_feed_other_commands(cli, mock, probe, path):
    outcome = probe(query("qq", "qqzz", "zz"), "--tokens", 2, "-o", "glitches.ids")
    assert "tiny fails to repeat 0 of 2 candidates, and 0 of 20 controls." in outcome.err
    assert "Untested, 1 token: past the limit of --tokens." in outcome.err
    assert probe(query("qq", "qqzz", "zz"), "-o", "glitches.ids").code == 0
    banned = cli.out("ban", "id:@glitches.ids", "-v", path, "--for", "vllm")
    assert list(json.loads(banned)["logit_bias"]) == [str(id_of("qqzz"))]


def last_command(output):
    return shlex.split(output.rpartition("inspector ")[2])


def test_the_next_step_names_the_glitches_and_keeps_the_pattern(cli, probe, path):
    words = last_command(probe(query("qq", "qqzz")).out)
    assert words == ["ban", query("qqzz"), "-v", str(path), "--for", "ENGINE", "--pattern", "gpt2"]


def test_the_next_step_prunes_only_where_there_is_a_folder_to_copy(cli, mock, path):
    Path("model").mkdir()
    cli.out("convert", "-v", path, "--pattern", "gpt2", "--save", "model/tokenizer.json")
    command = ("probe", query("qqzz"), "--server", mock.url, "-v")
    assert last_command(cli.out(*command, "model/tokenizer.json"))[0] == "ban"
    assert "Pruned 1 token" in cli.out(*last_command(cli.out(*command, "model")))


def test_too_many_glitches_to_type_are_first_saved_to_a_file(probe, monkeypatch):
    monkeypatch.setattr(analysis, "_MOST_IDS_TO_TYPE", 0)
    assert probe(query("qqzz")).out.endswith("for the next step, add -o FILE.csv\n")
    assert last_command(probe(query("qqzz"), "-o", "my ids.csv").err)[1] == "id:@my ids.csv"


def test_by_default_the_findings_are_asked_about(probe):
    Path("terms.csv").write_text("term,category\nqqzz,spam\n")
    outcome = probe("--lexicon", "terms.csv", "--all", "--format", "ids")
    assert outcome.out.split() == [str(id_of("qqzz"))]


def test_a_dry_run_sends_nothing_and_counts_what_a_run_sends(cli, mock, probe, path):
    planned = json.loads(probe(query("qq", "ц"), "--dry-run", "--format", "json").out)
    assert mock.requests == []
    assert [row["text"] for row in planned["rows"]] == ["qq", "ц"]
    assert cli.ids("probe", query("qq"), "-v", path, "--dry-run") == [id_of("qq")]
    probe(query("qq", "ц"))
    sent = [len(mock.encode(post.body["prompt"])) for post in mock.posts]
    assert (planned["requests"], planned["prompt_tokens"]) == (len(sent), sum(sent))


def test_there_is_no_default_server(cli, mock, path, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", mock.url)
    assert "no default server" in cli("probe", "-v", path).refusal
    with pytest.raises(inspector.InspectorError, match="no default server"):
        inspector.probe(load(path))
    assert mock.requests == []


def test_a_bad_output_is_refused_before_anything_is_sent(mock, probe):
    assert "Can't tell a format" in probe(query("qq"), "-o", "glitches.xyz").refusal
    assert mock.requests == []


@pytest.fixture
def explicit(mock):
    """`qqzz` is explicit. The model says a piece of it, and says it in reply to another token."""
    Path("terms.csv").write_text("term,category\nqqzz,adult\njj,spam\nkk,spam\n")
    replies = {"qqzz": "qqz", "jj": "say qqzz", "kk": "=\x1b[2J<script>alert(1)</script>"}
    mock.model.stumbles = lambda text, frame: replies.get(text)
    return "--lexicon", "terms.csv"


@pytest.mark.parametrize("file_format", ["table", "json", "csv"])
def test_a_reply_is_masked_and_stays_text(probe, explicit, file_format):
    arguments = query("qqzz", "jj", "kk"), *explicit, "--format", file_format
    assert "qqz" in probe(*arguments).out
    outcome = probe(*arguments, "--mask")
    assert "alert" in outcome.out
    assert not re.search("qqz|\x1b|,=", outcome.out + outcome.err)


@pytest.mark.sweep
def test_the_report_shows_outcomes_and_replies(cli, mock, path, explicit):
    for text in ("jj", "kk"):
        cli.out("review", id_of(text), "--confirm", "-v", path, *explicit)
    arguments = "report", "-v", path, "--server", mock.url, "-o", "page.html", *explicit
    cli.out(*arguments, "--mask")
    page = Path("page.html").read_text(encoding="utf-8")
    assert "tiny fails to repeat 3 of 3 candidates, and 0 of 20 controls." in page
    assert "&lt;script&gt;alert" in page
    assert "qqz" not in page

    mock.model = lambda prompt: Http(0)
    assert "does not answer" in cli(*arguments).refusal
    assert Path("page.html").read_text(encoding="utf-8") == page


@pytest.mark.sweep
def test_ctrl_c_ends_a_run_while_the_server_is_silent(mock, path):
    asked, over = threading.Event(), threading.Event()
    mock.model.stumbles = lambda text, frame: str(asked.set() or over.wait(100))
    child = process("probe", query("qq"), "-v", path, "--pattern", "gpt2", "--server", mock.url)
    try:
        assert asked.wait(60)
        child.send_signal(signal.SIGINT)
        out, err = child.communicate(timeout=30)
    finally:
        over.set()
        child.kill()
    assert (child.returncode, out, err.strip()) == (130, b"", b"")
