"""A damaged file gives a vocabulary that works, or an InspectorError. FUZZ_RUNS makes it longer."""

import json
import os
import random
import shutil

import pytest

import inspector
from inspector.sources.choose import open_vocabulary
from tests.loaders.samples import FORMATS, all_samples
from tests.support import FAULTS

RUNS = int(os.environ.get("FUZZ_RUNS", 150))
STRANGERS = (None, True, -1, 2**40, 1.5, "", "a b c", "\ud800", [], [[]], {}, {"type": 3})


def with_damaged_bytes(chance, sound):
    data = bytearray(sound)
    for _ in range(chance.choice((1, 1, 2, 8))):
        at = chance.randrange(min(len(data), chance.choice((64, 10**9))) + 1)
        other = chance.randrange(len(sound))
        patch = chance.choice(
            (b"", chance.randbytes(1), b"\xff" * 4, b"\n", sound[other : other + 20])
        )
        data[at : at + chance.choice((0, 1, 1, 4, 30, 10**9))] = patch
    return bytes(data)


def with_a_strange_value(chance, sound):
    node = document = json.loads(sound)
    while True:
        key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key] and chance.random() < 0.8):
            node[key] = chance.choice(STRANGERS)
            return json.dumps(document).encode()
        node = node[key]


@pytest.mark.parametrize("name", FORMATS)
def test_damage_never_ends_in_a_traceback(tmp_path, name):
    chance, sound, refusals = random.Random(name), all_samples()[name], []
    for run in range(RUNS):
        damage = with_a_strange_value if run % 2 and sound[:1] == b"{" else with_damaged_bytes
        (path := tmp_path / "file").write_bytes(damage(chance, sound))
        try:
            vocabulary = open_vocabulary(path)
            assert inspector.info(vocabulary)["ordinary"] <= len(inspector.search(vocabulary))
            if run % 5 < 2:
                inspector.tokenize(vocabulary, "the cat, 猫", trace=True)
        except inspector.InspectorError as error:
            refusals.append(str(error))
    assert refusals
    assert not any("\n" in message for message in refusals)


CONFIG = {
    "added_tokens_decoder": {"600": {"content": "<new>", "special": False, "lstrip": True}},
    "additional_special_tokens": ["<s>", {"content": "<other>"}],
    "unk_token": "<unk>",
    "word_delimiter_token": "|",
    "do_lower_case": True,
    "add_prefix_space": False,
}


@pytest.mark.parametrize(
    "name", ["marian", "spm-added", "kimi-like", "clip-folder", "ctc", "ja-mecab", "hash-bpe"]
)
def test_a_damaged_folder_never_ends_in_a_traceback(tmp_path, name):
    chance, opened, refusals = random.Random(name), 0, []
    folder = shutil.copytree(FAULTS / name, tmp_path / name, copy_function=shutil.copyfile)
    config = folder / "tokenizer_config.json"
    config.write_text(
        json.dumps(CONFIG | (json.loads(config.read_bytes()) if config.exists() else {}))
    )
    for run in range(RUNS // 5):
        path = chance.choice(sorted(folder.iterdir()))
        sound = path.read_bytes()
        damage = with_a_strange_value if run % 3 and sound[:1] == b"{" else with_damaged_bytes
        path.write_bytes(damage(chance, sound))
        try:
            inspector.tokenize(open_vocabulary(folder), "the <new> cat, 猫", trace=True)
            opened += 1
        except inspector.InspectorError as error:
            refusals.append(str(error))
        path.write_bytes(sound)
    assert opened
    assert not any("\n" in message for message in refusals)
