import json
import re

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from safetensors.numpy import save

import inspector
from inspector.loaders.tiktoken import dump
from tests.support import BYTES

RANKS = dump(enumerate([*BYTES, b"aa", b"bb", b"cc"]))
UNTIED = b'{"tie_word_embeddings": false}'


def weights(weakest):
    matrix = np.ones((259, 8), np.float32)
    matrix[weakest] = 0.01
    return save({"embed_tokens.weight": matrix, "layer.weight": np.ones(10**5, np.float32)})


def model(weakest):
    return {"a.tiktoken": RANKS, "config.json": UNTIED, "model.safetensors": weights(weakest)}


def weakest(name="org/name", given=None, *, offline=False):
    vocabulary = inspector.load(name, offline=offline)
    return inspector.undertrained(vocabulary, given, n=1, offline=offline)[0]["id"]


def test_only_the_embeddings_are_fetched_once_and_they_work_offline(hub):
    hub.publish(model(257))
    assert (weakest(), weakest()) == (257, 257)
    assert hub.sent["model.safetensors"] < 9000
    hub.requests.clear()
    assert (weakest(offline=True), hub.requests) == (257, [])


@pytest.mark.parametrize("cached_whole", [True, False])
def test_weights_that_changed_upstream_are_fetched_again(hub, cached_whole):
    hub.publish(model(257))
    if cached_whole:
        hf_hub_download("org/name", "model.safetensors")
    assert weakest() == 257
    hub.publish(model(258))
    assert (weakest(), weakest(offline=True)) == (258, 258)


def test_weights_known_to_be_outdated_are_not_scored_when_the_new_ones_fail(hub):
    hub.publish(model(257))
    hf_hub_download("org/name", "model.safetensors")
    assert weakest() == 257
    hub.publish(model(258))
    vocabulary = inspector.load("org/name", offline=True)
    hub.faults["GET"] = [503] * 10
    for offline, cause in ((False, "too busy"), (True, "not cached")):
        with pytest.raises(inspector.InspectorError, match=cause):
            inspector.undertrained(vocabulary, offline=offline)


def test_a_known_name_works_offline_after_its_weights_moved_on(hub):
    hub.publish(model(257), "Qwen/Qwen3-0.6B")
    inspector.load("qwen3")
    hub.publish(model(258), "Qwen/Qwen3-0.6B")
    assert (weakest("qwen3"), weakest("qwen3", offline=True)) == (258, 258)


def test_without_the_hub_cached_weights_are_scored_with_a_notice(hub, cli):
    hub.publish(model(257))
    weakest()
    hub.faults["listing"] = [503] * 20
    assert "Using the cached weights of commit" in cli("undertrained", "-v", "org/name").err


@pytest.mark.parametrize("command", [["undertrained"], ["search", "is:undertrained"]])
def test_the_size_of_the_embeddings_is_told_when_they_are_downloaded(hub, cli, command):
    hub.publish(model(257))
    first, again = (cli(*command, "-v", "org/name").err for _ in range(2))
    notice = r"Downloading [\d.]+ \w+: only \S+ of org/name/model.safetensors."
    assert len(re.findall(notice, first)) == 1
    assert "Downloading" not in again


def test_a_mirror_that_ignores_ranges_gives_the_same_scores(hub):
    hub.publish(model(257))
    hub.ignores_ranges = True
    assert weakest() == 257


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("org/name/original", None, 256),
        ("org/name/small", None, 257),
        ("org/name/small/a.tiktoken", None, 257),
        ("org/name", "hf://org/name/small", 257),
        ("org/name", "org/name/small/other.safetensors", 258),
    ],
)
def test_weights_are_found_in_a_folder_above_it_or_by_name(hub, name, given, expected):
    index = json.dumps({"weight_map": {"embed_tokens.weight": "model.safetensors"}}).encode()
    small = model(257) | {"other.safetensors": weights(258), "model.safetensors.index.json": index}
    below = {f"small/{file}": content for file, content in small.items()}
    hub.publish(model(256) | below | {"original/tokenizer.model": RANKS})
    assert weakest(name, given) == weakest(name, given, offline=True) == expected
