import gzip
import json
import resource
import struct

import pytest

from tests.loaders.samples import all_samples, text_samples
from tests.support import ROOT, finished, path_of

IMPOSTORS = {
    "config.json": b'{"model_type": "gpt2", "vocab_size": 50257, "n_layer": 12}',
    "README": b"# A model\n\nIt was trained on some text.\nSee the paper for more.\n",
    "an image": b"\x89PNG\r\n\x1a\n" + bytes(40),
    "weights": struct.pack("<Q", 2) + b"{}",
    "empty": b"\xef\xbb\xbf\r\n",
    "byte order mark": "IQ== 0\nIg== 1\n".encode("utf-16-le"),
    "JSON is invalid": b'{"a": 0, "b": 1,}',
    "whole number": b'{"a": "0", "b": "1"}',
    "line 2": b"YQ== 0\nYg==Yw== 1\nYw== 2\n",
    "such as a README": b"# Tokens\n\nThese are reserved:\n\n[PAD]\n[UNK]\n[CLS]\n[SEP]\n",
    "text of another kind": b"beam-size: 6\nmini-batch: 1\nmaxi-batch: 100\nworkspace: 512\n",
    "line 3": b"YQ== 0\nYg== 1\nYw!== 2\n",
}


@pytest.mark.parametrize("cause", IMPOSTORS)
def test_what_is_no_vocabulary_is_named(cli, tmp_path, cause):
    (tmp_path / "vocab.txt").write_bytes(IMPOSTORS[cause])
    assert cause in cli("info", "-v", "vocab.txt").refusal


@pytest.mark.parametrize("name", ["README.md", "LICENSE", "pyproject.toml", "Makefile"])
def test_text_of_other_kinds_is_no_word_list(cli, name):
    assert "not a vocabulary" in cli("info", "-v", ROOT / name).refusal


@pytest.mark.parametrize(
    "name",
    ["tokenizer.json", "vocab.json", "tekken", "sentencepiece", "gguf", "js-tiktoken", "llama2.c"],
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_cut_off_file_is_refused(cli, tmp_path, name, pack):
    whole = pack(all_samples()[name])
    (tmp_path / "file").write_bytes(whole[: len(whole) // 2])
    assert "cut off" in cli("info", "-v", "file").refusal


def test_a_model_cut_between_two_pieces_is_refused(cli, tmp_path):
    model, end = path_of("t5").read_bytes(), 0
    for _ in range(500):
        end += 2 + model[end + 1]
    (tmp_path / "file").write_bytes(model[:end])
    assert "cut off" in cli("info", "-v", "file").refusal


def test_a_merge_of_unknown_tokens_is_refused_with_its_line(cli, tmp_path):
    (tmp_path / "vocab.json").write_text('{"a": 0, "b": 1, "ab": 2}')
    (tmp_path / "merges.txt").write_text("#version: 0.2\na b\nb a\n")
    assert "line 3" in cli("info", "-v", "vocab.json").refusal


def test_a_file_pruned_by_hand_names_its_missing_tokens_and_counts_their_merges(cli, tmp_path):
    model = {
        "vocab": {"a": 0, "b": 1, "c": 2, "abc": 3, "cc": 4},
        "merges": ["c c", "a b", "ab c", "b c"],
    }
    (tmp_path / "tokenizer.json").write_text(json.dumps({"model": model}))
    message = cli("info", "-v", "tokenizer.json").refusal
    assert "lacks 2 tokens ('ab', 'bc') needed by 3 of its 4 merges" in message
    assert "download" not in message.lower()


def test_a_folder_with_no_vocabulary_is_refused(cli, tmp_path):
    (tmp_path / "config.json").write_bytes(IMPOSTORS["config.json"])
    assert "holds no vocabulary" in cli("info", "-v", tmp_path).refusal


def sparse(path):
    with path.open("wb") as stream:
        stream.write(text_samples()["tiktoken"])
        stream.truncate(513 * 2**20)


def bomb(path):
    path.write_bytes(gzip.compress(b"YQ== 0\n" * 2**20) * 80)


OVER_A_LIMIT = [
    ("512 MB", sparse),
    ("512 MB", bomb),
    ("5 million", lambda path: path.write_bytes(b"YQ== 0\n" * 5_000_001)),
    ("5 million", lambda path: path.write_bytes(b'{"a":0' + b',"a":1' * 5_001_000 + b"}")),
    (
        "5 million",
        lambda path: path.write_bytes(
            all_samples()["gguf"][:24] + struct.pack("<QsIIQ", 1, b"k", 9, 8, 2**40)
        ),
    ),
    ("64 KB", lambda path: path.write_bytes(b"YQ== 0\n" * 1 + b"YWFh" * 22_000 + b" 1\n")),
    ("nesting", lambda path: path.write_bytes(b'{"a":' * 100_000)),
]


def doubling_merges(path):
    path.write_text("minbpe v1\n\n0\n97 97\n" + "".join(f"{n} {n}\n" for n in range(256, 300)))


def many_long_merges(path):
    doubling = "".join(f"{n} {n}\n" for n in range(256, 269))
    longer = "".join(f"{n} 98\n" for n in range(269, 40_000))
    path.write_text(f"minbpe v1\n\n0\n97 97\n{doubling}{longer}")


OVER_A_LIMIT += [
    ("64 KB", doubling_merges),
    ("512 MB", many_long_merges),
    ("5 million", lambda path: path.write_bytes(b"</s>: 0\n" + b"a: 1\n" * 5_000_001)),
    (
        "5 million",
        lambda path: path.write_text(
            json.dumps({"pat_str": ".", "bpe_ranks": "! 0" + " YQ==" * 5_000_001})
        ),
    ),
]


@pytest.mark.sweep
@pytest.mark.parametrize(("limit", "write"), OVER_A_LIMIT)
def test_a_file_over_a_limit_is_refused_in_little_memory(tmp_path, limit, write):
    write(path := tmp_path / "file")
    cap = (400 * 2**20,) * 2
    outcome = finished(
        "info", "-v", path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, cap)
    )
    path.unlink()
    assert limit in outcome.refusal
