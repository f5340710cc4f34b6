import pytest

import inspector
from tests.support import ANSWERS, path_of

DIGEST = ANSWERS["files"]["cl100k_base.tiktoken"]["digest"]


def test_a_slow_download_shows_progress_and_is_made_once(mirror):
    mirror.mood, steps = "slow", []
    assert inspector.load("cl100k", progress=lambda *step: steps.append(step)).digest == DIGEST
    size = path_of("cl100k").stat().st_size
    assert steps[0][1] < size
    assert steps[-1] == ("Downloading cl100k_base", size, size)
    assert (inspector.load("gpt-4").name, mirror.requests) == ("cl100k_base", 1)


@pytest.mark.parametrize(
    ("mood", "cause"),
    [("cut", "cut off"), ("wrong", "wrong hash"), ("absent", "Not Found"), ("silent", "timed out")],
)
def test_a_bad_download_is_refused_and_leaves_nothing(
    cli, mirror, new_machine, monkeypatch, mood, cause
):
    monkeypatch.setenv("INSPECTOR_TIMEOUT", "0.5")
    mirror.mood = mood
    message = cli("info", "-v", "cl100k").refusal
    assert cause in message
    assert "vocabs add" in message
    assert not any(path.is_file() for path in new_machine.rglob("*"))


def test_a_damaged_cache_is_downloaded_again(mirror, new_machine):
    inspector.load("cl100k").source.files[0].write_bytes(b"IQ== 0\n")
    assert (inspector.load("cl100k").digest, mirror.requests) == (DIGEST, 2)


@pytest.mark.parametrize("switch", ["--offline", "INSPECTOR_OFFLINE", "HF_HUB_OFFLINE"])
def test_offline_asks_no_server(cli, mirror, monkeypatch, switch):
    if switch.isupper():
        monkeypatch.setenv(switch, "1")
    assert "offline" in cli("info", "-v", "cl100k", *[switch] * switch.islower()).refusal
    assert mirror.requests == 0


def test_the_hub_stands_in_for_an_unreachable_host(hub, cli, monkeypatch):
    monkeypatch.setenv("INSPECTOR_OPENAI_URL", hub.url)  # which has no encodings
    hub.publish({"tokenizer.json": path_of("gpt2").read_bytes()}, "openai-community/gpt2")
    outcome = cli("info", "-v", "r50k")
    assert "taken from openai-community/gpt2" in outcome.err
    assert ANSWERS["files"]["r50k_base.tiktoken"]["digest"] in outcome.out


def test_harmony_shares_a_file_and_has_more_ids(known_names):
    harmony, base = inspector.load("o200k_harmony"), inspector.load("gpt-4o-mini")
    assert (harmony.digest, len(harmony), base.name) == (base.digest, 201_088, "o200k_base")


def test_p50k_s_special_token_fills_the_gap_in_its_ranks(known_names):
    p50k = inspector.load("p50k")
    assert p50k.digest == ANSWERS["files"]["p50k_base.tiktoken"]["digest"]
    assert (p50k[50256].kind, p50k[50257].data) == ("special", b"  ")
