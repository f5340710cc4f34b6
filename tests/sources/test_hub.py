import hashlib
import json
import logging
import os
import tracemalloc
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download

import inspector
from inspector.loaders.tiktoken import dump
from tests.loaders.samples import gguf
from tests.support import BYTES, FAULTS, finished

MB = 2**20


def ranks(word):
    return dump(enumerate([*BYTES, word.encode()]))


def small_gguf(word, **more):
    return gguf(model="bert", tokens=["[UNK]", word], token_type=[2, 1], **more)


def last_token(name="org/name", **options):
    return inspector.load(name, **options).data[-1].decode().strip()


def refusal(name="org/name", **options):
    with pytest.raises(inspector.InspectorError) as caught:
        inspector.load(name, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("org/name", "top"),
        ("org/name/", "top"),
        ("org/name/sub", "sub"),
        ("org/name/sub/other one.tiktoken", "named"),
        ("org/name@v1", "v1"),
        ("org/name/sub@v1", "v1sub"),
        ("org/name@v1/sub", "v1sub"),
        ("org/name@fix/it", "fix"),
        ("org/name@refs/pr/1", "pr"),
        ("hf://org/name", "top"),
        ("hf://models/org/name/sub", "sub"),
        ("hf://org/name@v1/sub/a.tiktoken", "v1sub"),
        ("hf://org/name@refs/pr/1/a.tiktoken", "pr"),
        ("hf.co/org/name", "top"),
        ("https://huggingface.co/org/name?library=transformers", "top"),
        ("https://huggingface.co/org/name/tree/v1/sub", "v1sub"),
        ("https://huggingface.co/org/name/tree/fix%2Fit", "fix"),
        ("https://huggingface.co/org/name/blob/refs%2Fpr%2F1/a.tiktoken", "pr"),
        (
            "https://huggingface.co/org/name/resolve/main/sub/other%20one.tiktoken?download=1",
            "named",
        ),
        ("https://huggingface.co/old/tree/main", "old"),
    ],
)
def test_each_way_to_write_a_place_opens_it_online_and_then_offline(hub, name, word):
    below = {"sub/a.tiktoken": ranks("sub"), "sub/other one.tiktoken": ranks("named")}
    hub.publish({"a.tiktoken": ranks("top"), "sub2/a.tiktoken": b"", **below})
    hub.publish({"a.tiktoken": ranks("v1"), "sub/a.tiktoken": ranks("v1sub")}, branch="v1")
    hub.publish({"a.tiktoken": ranks("fix")}, branch="fix/it")
    hub.publish({"a.tiktoken": ranks("pr")}, branch="refs/pr/1")
    hub.publish({"a.tiktoken": ranks("old")}, repository="old")
    assert last_token(name) == word
    hub.requests.clear()
    assert (last_token(name, offline=True), hub.requests) == (word, [])


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("org/nome", "does not have it"),
        ("org/name@v2", "no revision 'v2'"),
        ("org/name/sob", "no file or folder sob. Nearest: sub"),
        ("org/name/docs", "no vocabulary file"),
        ("org/name/model.safetensors", "holds weights"),
        ("org/name/mmproj.gguf", "mmproj.gguf of org/name"),
        ("https://huggingface.co/datasets/org/name", "not a model's repository"),
        ("http://127.0.0.1:9/tokenizer.json", "not on the Hugging Face hub"),
    ],
)
def test_a_wrong_place_is_refused_with_its_cause(hub, name, cause):
    files = {"sub/a.tiktoken": ranks("a"), "docs/README.md": b"", "model.safetensors": b"x"}
    hub.publish(files | {"mmproj.gguf": gguf(other=1)})
    assert cause in refusal(name)
    assert "model.safetensors" not in hub.sent


@pytest.mark.parametrize("name", ["here/tokenizer.json", "here/sub/tokenizer.json", "./a/b"])
def test_a_mistyped_path_is_not_sent_to_the_hub(hub, name):
    Path("here").mkdir()
    assert "no file or folder" in refusal(name)
    assert hub.requests == []


def test_the_files_that_a_vocabulary_needs_come_with_it(hub):
    files = {path.name: path.read_bytes() for path in (FAULTS / "spm-added").iterdir()}
    hub.publish(files | {"config.json": b"{}", "model.safetensors": b"x", "code.py": b"x"})
    assert inspector.load("org/name").data == inspector.load(FAULTS / "spm-added").data
    assert set(hub.sent) == {*files, "config.json"}


def test_a_download_reports_its_bytes(hub):
    hub.publish({"a.tiktoken": ranks("a")})
    steps, size = [], len(ranks("a"))
    inspector.load("org/name", progress=lambda *step: steps.append(step))
    assert steps[-1] == ("Downloading org/name/a.tiktoken", size, size)
    assert steps[-1][0].in_bytes


def test_a_new_commit_is_read_and_the_last_one_read_is_kept_for_offline(hub):
    for word in ("old", "new"):
        hub.publish({"a.tiktoken": ranks(word)})
        assert (last_token(), last_token(offline=True)) == (word, word)
    hub.publish({"a.tiktoken": ranks("newer")})
    hub.faults["HEAD"] = [403]
    assert "as cached" in inspector.load("org/name").source.notices[0]
    assert last_token(offline=True) == "new"


def test_what_another_program_downloaded_works_offline(hub):
    hub.publish({"a.tiktoken": ranks("a"), "README.md": b"x"})
    hf_hub_download("org/name", "README.md")
    assert "not cached" in refusal(offline=True)
    hf_hub_download("org/name", "a.tiktoken")
    assert last_token(offline=True) == "a"


def test_only_the_start_of_a_gguf_is_fetched_and_it_works_offline(hub):
    long_metadata = small_gguf("a", notes=["x" * 60_000] * 150)
    others = {"imatrix.gguf": gguf(other=1), "mmproj-F16.gguf": gguf(other=1)}
    hub.publish(others | {"Q4/model-00001-of-00002.gguf": long_metadata + bytes(40 * MB)})
    assert (last_token(), last_token(), last_token(offline=True)) == ("a", "a", "a")
    assert hub.sent == {"Q4/model-00001-of-00002.gguf": (8 + 16) * MB}


def test_a_cached_gguf_is_neither_read_whole_nor_downloaded_again(hub):
    hub.publish({"a.gguf": b"", "b.gguf": small_gguf("old") + bytes(20 * MB)})
    path = hf_hub_download("org/name", "b.gguf")
    assert last_token() == "old"
    hub.sent.clear()
    tracemalloc.start()
    try:
        assert (last_token(), last_token(path), hub.sent) == ("old", "old", {})
        assert tracemalloc.get_traced_memory()[1] < 5 * MB
    finally:
        tracemalloc.stop()
    hub.publish({"b.gguf": small_gguf("new") + bytes(20 * MB)})
    assert (last_token(), hub.sent) == ("new", {"b.gguf": 8 * MB})


@pytest.mark.parametrize(
    ("file", "step"),
    [("a.gguf", "listing"), ("a.gguf", "GET"), ("a.tiktoken", "HEAD"), ("a.tiktoken", "GET")],
)
def test_a_busy_hub_is_asked_again(hub, file, step):
    hub.publish({file: small_gguf("a") if file == "a.gguf" else ranks("a")})
    hub.faults[step] = [429, 503]
    assert (last_token(), hub.faults[step], len(hub.waits)) == ("a", [], 2)


@pytest.mark.parametrize(("asked", "waits"), [(None, [0.5, 1, 2, 4, 8]), (3, [3] * 5), (600, [])])
def test_retries_wait_as_the_hub_asks_and_end(hub, asked, waits):
    hub.faults["listing"], hub.retry_after = [429] * 10, asked
    assert "too busy" in refusal()
    assert hub.waits == waits


def test_a_corrupt_download_is_refused_and_then_replaced_with_nothing_deleted(hub):
    hub.publish({"a.tiktoken": ranks("a")})
    hub.corrupts = True
    assert "wrong hash" in refusal()
    assert any(Path(os.environ["HF_HUB_CACHE"]).glob("*/snapshots/*/a.tiktoken"))
    hub.corrupts = False
    assert last_token() == "a"


def test_a_repository_on_sha_256_is_read_and_checked(hub):
    hub.git_hash = hashlib.sha256
    hub.publish({"a.tiktoken": ranks("a")})
    assert (last_token(), last_token(), last_token(offline=True)) == ("a", "a", "a")
    hub.publish({"a.tiktoken": ranks("b")})
    hub.corrupts = True
    assert "wrong hash" in refusal()


@pytest.mark.sweep
def test_a_failed_xet_download_is_one_line_and_works_without_xet(hub, tmp_path):
    hub.publish({"a.tiktoken": ranks("a")})
    hub.offers_xet = True
    settings = os.environ | {"HF_XET_CACHE": str(tmp_path / "xet"), "HF_HUB_DISABLE_XET": "0"}
    assert "can't be had from the hub" in finished("info", "-v", "org/name", env=settings).refusal
    assert finished("info", "-v", "org/name", env=settings | {"HF_HUB_DISABLE_XET": "1"}).code == 0


def test_the_library_s_log_level_and_progress_bars_are_left_alone(hub):
    from huggingface_hub.utils import are_progress_bars_disabled

    hub.publish({"a.tiktoken": ranks("a")})
    last_token()
    assert logging.getLogger("huggingface_hub").level == logging.WARNING
    assert not are_progress_bars_disabled()


def test_the_command_takes_a_url(hub):
    hub.publish({"a.tiktoken": ranks("a")})
    outcome = finished("info", "-v", f"{hub.url}/org/name/tree/main", "--format", "json")
    assert json.loads(outcome.out)["rows"][0]["ordinary"] == 257
    assert "Read a.tiktoken of org/name." in outcome.err
