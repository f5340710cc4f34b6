"""`probe` against real models in llama.cpp."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import inspector
from inspector.server import client
from inspector.server.questions import Question
from inspector.server.settings import Server
from tests.model.llama import free_port, gguf_of, model_folder, serving
from tests.support import path_of, real

pytestmark = pytest.mark.model

# The tokens that GPT-2 repeats with a probability under 0.001, by Land and Bartolo, "Fishing for
# Magikarp" (EMNLP 2024, arXiv:2405.05417).
VERIFIED = [
    40241, 30905, 39752, 40240, 30898, 45544, 36173, 30212, 42089, 30897, 30208, 23090,
    37574, 31573, 14827, 42066, 39142, 40219, 30899, 13150, 17629, 15272, 27013, 30439,
]  # fmt: skip
ORDINARY = list(range(400, 50_000, 496))
"""A hundred tokens at even steps through the whole vocabulary."""


def query(ids):
    return "id:" + ",".join(map(str, ids))


@pytest.mark.parametrize(("logprobs", "found", "false_alarms"), [(True, 21, 1), (False, 20, 2)])
def test_gpt2_s_glitches_are_the_paper_s(gpt2_server, monkeypatch, logprobs, found, false_alarms):
    if not logprobs:
        # The same replies, as a server without logprobs gives them. The kept ones cost nothing.
        ask = client.Client.ask
        monkeypatch.setattr(
            client.Client,
            "ask",
            lambda *given, **named: [replace(reply, steps=()) for reply in ask(*given, **named)],
        )
    rows = inspector.probe(real("gpt2"), query(VERIFIED + ORDINARY), server=gpt2_server, all=True)
    glitches = {row["id"] for row in rows if row["outcome"] == "glitch"}
    print(len(glitches.intersection(VERIFIED)), "verified, and", glitches.difference(VERIFIED))
    assert len(rows) == 124
    assert [row["id"] for row in rows if row["outcome"] == "untested"] == []
    assert any(row["probability"] for row in rows) == logprobs
    assert len(glitches.intersection(VERIFIED)) >= found
    assert len(glitches.intersection(ORDINARY)) <= false_alarms


def test_smollm2_stumbles_in_chat_and_the_result_leads_on(cli, smollm2_server):
    folder = model_folder("smollm2")
    server = "--server", smollm2_server, "--api", "chat"
    outcome = cli("probe", "-v", folder, *server, "--tokens", 4, "-o", "glitches.ids")
    assert "fails to repeat 4 of 4 candidates, and 0 of 20 controls." in outcome.err
    glitches = Path("glitches.ids").read_text().split()
    assert len(glitches) == 4
    banned = json.loads(cli.out("ban", "id:@glitches.ids", "-v", folder, "--for", "vllm"))
    assert sorted(banned["logit_bias"]) == sorted(glitches)


@pytest.mark.parametrize("api", ["completions", "chat"])
def test_another_model_s_vocabulary_is_refused(cli, smollm2_server, api):
    outcome = cli(
        "probe", "id:40241", "-v", path_of("gpt2"), "--server", smollm2_server, "--api", api
    )
    assert "The tokenizer of smollm2" in outcome.refusal


def test_a_wrong_key_is_refused_and_the_right_one_is_taken(monkeypatch):
    with serving(gguf_of("gpt2"), "--api-key", "right-key") as url:
        monkeypatch.setenv("INSPECTOR_API_KEY", "wrong-key")
        with pytest.raises(inspector.InspectorError, match="Check the key"):
            complete(url)
        monkeypatch.setenv("INSPECTOR_API_KEY", "right-key")
        assert complete(url).text == " five, six"


def test_answers_are_not_served_for_the_next_model_at_an_address():
    port, replies = free_port(), []
    for name in ("gpt2", "smollm2"):
        with serving(gguf_of(name), "--alias", "same", port=port) as url:
            replies.append(complete(url))
    assert [reply.text for reply in replies] == [" five, six"] * 2
    assert replies[0].steps != replies[1].steps


def complete(url):
    with client.connect(Server(url)) as connected:
        question = Question("one, two, three, four,", max_tokens=3, logprobs=True)
        return connected.ask([question], "Asking")[0]
