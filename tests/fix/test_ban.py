import json
from itertools import islice, product
from pathlib import Path

import pytest

import inspector
from tests.fix import models
from tests.support import write_ranks


@pytest.mark.parametrize(
    ("engine", "expected"),
    [
        ("openai", {"logit_bias": {"257": -100, "258": -100}}),
        ("vllm", {"logit_bias": {"257": -100, "258": -100}}),
        ("llama.cpp", {"logit_bias": [[257, False], [258, False]]}),
        ("transformers", {"suppress_tokens": [257, 258]}),
    ],
)
def test_each_engine_gets_its_own_form_without_what_ordinary_text_uses(cli, engine, expected):
    source = write_ranks(Path("a.tiktoken"), [" a", "qx", "qj", "qz"])
    Path("mine.txt").write_text("qz")
    outcome = cli("ban", "id>255", "-v", source, "--for", engine, "--spare", "mine.txt")
    assert json.loads(outcome.out) == expected
    assert "Spared 2 tokens that ordinary text uses: 256, 259." in outcome.err
    assert "can still spell it with other tokens" in outcome.err
    vocabulary = inspector.load(source)
    assert inspector.ban(vocabulary, "id>255", engine=engine, spare="mine.txt") == expected


def test_the_cap_holds_unless_n_overrides_it(cli):
    words = map("".join, islice(product(map(chr, range(0x3D8, 0x400)), repeat=2), 1030))
    command = ("ban", "id>255", "-v", write_ranks(Path("a.tiktoken"), words), "--for")
    capped, overridden = cli(*command, "vllm"), cli(*command, "vllm", "-n", 0)
    assert len(json.loads(capped.out)["logit_bias"]) == 1024
    assert "Left out the 6 least sure" in capped.err
    assert len(json.loads(overridden.out)["logit_bias"]) == 1030
    assert "may refuse" in overridden.err
    assert len(json.loads(cli.out(*command, "llama.cpp"))["logit_bias"]) == 1030


def test_a_short_list_keeps_the_surest_findings():
    audit = inspector.Audit(inspector.load("sample"))

    def scores(query, n):
        settings = inspector.ban(audit.vocabulary, query, engine="transformers", n=n, audit=audit)
        return [audit.finding(token_id).score for token_id in settings["suppress_tokens"]]

    every = scores("is:suspicious", 0)
    assert sorted(scores("is:suspicious", 10)) == sorted(every)[-10:] != sorted(every[:10])
    assert min(scores("id>=0", 10)) >= sorted(every)[-10]


@pytest.mark.parametrize("command", ["ban --for vllm", "prune --save a.tiktoken"])
def test_neither_ban_nor_prune_runs_on_a_fallback(cli, tmp_path, monkeypatch, command):
    for name in ("TIKTOKEN_CACHE_DIR", "INSPECTOR_CACHE_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "empty"))
    assert "name another vocabulary" in cli(*command.split(), "--offline").refusal


def test_a_list_for_transformers_names_the_model_s_own_ids_that_it_would_replace(cli):
    models.write(models.byte_level() / "generation_config.json", {"suppress_tokens": [7, 261]})
    said = cli("ban", "id:261", "-v", "model", "--for", "transformers").err
    assert "Add its 1 id from generation_config.json: 7." in said
