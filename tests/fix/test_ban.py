import json
from itertools import islice, product
from pathlib import Path

import pytest

import inspector
from inspector.contamination.findings import Finding
from inspector.review.file import Mark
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
    assert "Left out the 6 least harmful" in capped.err
    assert len(json.loads(overridden.out)["logit_bias"]) == 1030
    assert "may refuse" in overridden.err
    assert len(json.loads(cli.out(*command, "llama.cpp"))["logit_bias"]) == 1030


def test_a_short_list_keeps_the_most_harmful(monkeypatch):
    worst_first = [
        Finding(263, "odd", "likely", (), "confirmed", score=0.5),
        *(Finding(i, "gambling", "likely", (), "campaign", score=0.8) for i in (260, 261, 262)),
        Finding(259, "adult", "likely", (), "single", score=0.9),
        Finding(258, "boilerplate", "likely", (), "junk", score=0.99),
        Finding(257, "gambling", "possible", (), "topic", score=0.4),
    ]
    monkeypatch.setattr(inspector.Audit, "detected", {f.id: f for f in worst_first})
    vocabulary = inspector.load(write_ranks(Path("a.tiktoken"), [f"q{c}" for c in "bcdfgjkz"]))
    audit = inspector.Audit(vocabulary)
    audit.change_marks([263], lambda _, mark: Mark("confirmed"))
    for n in range(1, len(worst_first) + 1):
        settings = inspector.ban(vocabulary, "id>255", engine="transformers", n=n, audit=audit)
        assert settings["suppress_tokens"] == sorted(finding.id for finding in worst_first[:n])


@pytest.mark.parametrize("command", ["ban --for vllm", "prune --save a.tiktoken"])
def test_neither_ban_nor_prune_runs_on_a_fallback(cli, tmp_path, monkeypatch, command):
    for name in ("TIKTOKEN_CACHE_DIR", "INSPECTOR_CACHE_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "empty"))
    assert "name another vocabulary" in cli(*command.split(), "--offline").refusal


def test_a_list_for_transformers_names_the_model_s_own_ids_that_it_would_replace(cli):
    models.write(models.byte_level() / "generation_config.json", {"suppress_tokens": [7, 261]})
    said = cli("ban", "id:261", "-v", "model", "--for", "transformers").err
    assert "Add its 1 id from generation_config.json: 7." in said
