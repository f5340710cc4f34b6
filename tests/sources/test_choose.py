import json
import os

import pytest

from inspector.sources import choose
from tests.support import AWKWARD, CASES, FAULTS, finished, path_of
from tests.vocabs import CLOSED_PORT


def used(outcome):
    return json.loads(outcome.out)["vocabularies"][0]["name"]


def test_the_default_falls_back_on_the_hub_and_says_why(hub, cli, monkeypatch):
    monkeypatch.setenv("INSPECTOR_OPENAI_URL", hub.url)  # which has no encodings
    hub.publish({"a.tiktoken": AWKWARD.read_bytes()}, "FacebookAI/xlm-roberta-base")
    outcome = cli("info", "--format", "json")
    assert used(outcome) == "xlm-roberta-base"
    assert "Using xlm-roberta-base instead: o200k_base is not cached" in outcome.err
    assert "INSPECTOR_OPENAI_URL" in outcome.err


def test_with_no_hub_the_sample_is_used_and_the_failure_remembered_for_an_hour(mirror, new_machine):
    mirror.mood = "absent"
    settings = os.environ | {"HF_ENDPOINT": CLOSED_PORT}
    for _ in range(2):
        outcome = finished("info", "--format", "json", env=settings)
        assert (used(outcome), mirror.requests) == ("sample", 1)
        assert "Using sample instead" in outcome.err
    mirror.mood = "sound"
    os.utime(new_machine / "failed" / "o200k_base", (0, 0))
    assert used(finished("info", "--format", "json", env=settings)) == "o200k_base"


@pytest.mark.parametrize(
    "command",
    [
        "info -v o200k",
        "review 5 --confirm",
        "suspicious --fail-at 1",
        "defects --fail-at 1",
        "search --format ids",
        "suspicious --format logit-bias",
        "search -o ban.ids",
    ],
)
def test_nothing_is_swapped_where_wrong_ids_would_do_harm(cli, new_machine, command):
    assert "o200k_base is not cached" in cli(*command.split(), "--offline").refusal


def test_only_a_stand_in_for_the_default_is_marked_as_a_fallback(hub):
    assert choose.load_default_or_fallback(offline=True).source.fallback
    assert not choose.load("sample").source.fallback


def test_the_environment_names_the_default(cli, monkeypatch, known_names):
    monkeypatch.setenv("INSPECTOR_VOCAB", "cl100k")
    assert cli.rows("info")[0]["vocab"] == "cl100k_base"
    monkeypatch.setenv("INSPECTOR_VOCAB", "missing.json")
    assert "no file or folder missing.json" in cli("info").refusal


def test_a_hub_id_does_the_main_job_and_fetches_no_weights(hub, cli):
    files = {path.name: path.read_bytes() for path in (FAULTS / "chat-sound").iterdir()}
    hub.publish(files | {"model.safetensors": b"x", "vocab.json": b"x"})
    command = ("longest", "-v", "org/name", "--format", "jsonl")
    online = cli(*command)
    assert "Read tokenizer.json of org/name" in online.err
    assert json.loads(online.out.splitlines()[0])["length"] >= 5
    assert set(hub.sent) == set(files)
    assert cli(*command, "--offline").out == online.out


def test_an_unreachable_hub_gets_one_line(no_hub):
    assert "can't be had from the hub" in finished("info", "-v", "org/name", env=no_hub).refusal


@pytest.mark.parametrize(
    ("file", "name"), [("gpt2/merges.txt", "r50k_base"), ("gguf/ggml-vocab-qwen2.gguf", "qwen")]
)
def test_an_added_copy_makes_its_name_work_offline(hub, cli, file, name):
    def cached():
        rows = cli.rows("vocabs")
        return next(row["cached"] for row in rows if row["vocab"] == name)

    assert not cached()
    assert name in cli("vocabs", "add", path_of(file)).err
    assert cached()
    assert used(cli("info", "-v", name, "--offline", "--format", "json")) == name


def test_an_unknown_file_is_not_added(cli):
    assert "not a known vocabulary" in cli("vocabs", "add", CASES / "gap.tiktoken").refusal
