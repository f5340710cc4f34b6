import json
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import save_file

import inspector
from tests.support import FAULTS, finished, write_ranks

MAGIKARP = {
    40241, 30905, 39752, 40240, 30898, 45544, 36173, 30212, 42089, 30897, 30208, 23090, 37574,
    31573, 14827, 42066, 9364, 39749, 39142, 39714, 40219, 30899, 13150, 5815, 17629, 39655,
}  # fmt: skip
VERIFIED = {
    40241, 30905, 39752, 40240, 30898, 45544, 36173, 30212, 42089, 30897, 30208, 23090, 37574,
    31573, 14827, 42066, 9364, 39749, 39142, 39714, 40219, 30899, 13150, 17629, 39655, 15272, 27013,
    30439, 25618, 4690, 11548, 20554,
}  # fmt: skip
"""The glitches that Land and Bartolo verified in GPT-2 ("Fishing for Magikarp", 2024)."""
PLANTED = {260, 270, 290}
INPUT, OUTPUT = "model.embed_tokens.weight", "lm_head.weight"


@pytest.fixture
def model(tmp_path):
    (folder := tmp_path / "model").mkdir()
    write_ranks(folder / "tokenizer.model", [f"w{n}" for n in range(44)])
    return folder


def matrix(seed=0, rows=320):
    """With 20 rows of padding."""
    return np.random.default_rng(seed).normal(size=(rows, 16)).astype(np.float32)


def lowest(model, **options):
    return {row["id"] for row in inspector.undertrained(inspector.load(model), n=3, **options)}


def test_gpt2_s_are_magikarp_s():
    outcome = finished("undertrained", "-v", "openai-community/gpt2", "-n", 26, "--format", "json")
    rows = json.loads(outcome.out)["rows"]
    assert {row["id"] for row in rows} == MAGIKARP
    assert (rows[0]["id"], rows[0]["score"]) == (40241, pytest.approx(0.00144, abs=1e-4))
    assert "cosine distance" in outcome.err
    assert "These are candidates" in outcome.err


@pytest.mark.parametrize("dtype", [np.float32, np.float16, ml_dtypes.bfloat16])
def test_tied_rows_near_the_unused_ones_come_first(model, dtype):
    weights = matrix()
    weights[[0xC0, 0xC1, *range(0xF5, 0x100), *PLANTED]] = weights[0]
    save_file({INPUT: weights.astype(dtype)}, model / "model.safetensors")
    assert lowest(model) == PLANTED


def test_untied_shards_are_scored_by_the_input_norm_and_no_other_shard_is_needed(model):
    weights = matrix()
    weights[list(PLANTED)] *= 0.01
    save_file({INPUT: weights}, model / "1.safetensors")
    save_file({OUTPUT: matrix(1)}, model / "3.safetensors")
    homes = {INPUT: "1.safetensors", "layer.weight": "2.safetensors", OUTPUT: "3.safetensors"}
    (model / "model.safetensors.index.json").write_text(json.dumps({"weight_map": homes}))
    assert lowest(model) == PLANTED


@pytest.mark.parametrize(
    ("tensors", "config", "tied"),
    [
        ({"rwkv.emb.weight": 0, "head.weight": 1}, {}, False),
        ({INPUT: 0, "transformer.output_layer.weight": 1}, {}, False),
        ({INPUT: 0, OUTPUT: 0}, {"model_type": "llama"}, True),
        ({INPUT: 0, "blocks.0.ff_out.weight": 1}, {}, True),
        ({INPUT: 0}, {"model_type": "gemma"}, True),
        ({INPUT: 0}, {"model_type": "llama", "tie_word_embeddings": True}, True),
        ({INPUT: 0}, {"text_config": {"tie_word_embeddings": False}}, False),
        ({INPUT: 0}, {"model_type": "llava", "text_config": {"model_type": "llama"}}, False),
        ({OUTPUT: 0}, {"tie_word_embeddings": False}, False),
    ],
)
def test_the_matrices_or_else_the_config_tell_tied_from_untied(cli, model, tensors, config, tied):
    save_file({name: matrix(seed) for name, seed in tensors.items()}, model / "model.safetensors")
    (model / "config.json").write_text(json.dumps(config))
    expected = "(tied embeddings)" if tied else "untied embeddings)"
    assert expected in cli("undertrained", "-v", model, "--format", "csv").err


def test_a_classifier_s_head_is_not_an_output_matrix(cli, model):
    save_file({INPUT: matrix(), "head.weight": matrix(rows=2)}, model / "model.safetensors")
    assert "(tied embeddings)" in cli("undertrained", "-v", model, "--format", "csv").err


def test_with_unused_ids_an_untied_model_is_scored_by_its_output_matrix(model):
    inputs, outputs = matrix(), matrix(1)
    inputs[[261, 271, 291]] *= 0.01
    outputs[list(PLANTED)] = 3 * outputs[299]
    save_file({INPUT: inputs, OUTPUT: outputs}, model / "model.safetensors")
    assert (lowest(model), lowest(model, unused=[299])) == ({261, 271, 291}, PLANTED)


def test_unused_ids_are_checked_and_left_out_where_there_is_no_output_matrix(cli):
    command = (
        "undertrained",
        "-v",
        FAULTS / "gemma-like.model",
        "--weights",
        FAULTS / "w-llama-base",
    )
    first, *rest = cli.ids(*command, "-n", 3)
    assert cli.ids(*command, "-n", 2, "--unused", first) == rest
    assert "0 to 599" in cli(*command, "--unused", 600).refusal


def test_with_no_known_unused_tokens_the_user_names_some(cli, tmp_path):
    (tmp_path / "vocab.txt").write_text("[UNK]\n##s\naa\nbb\ncc\n")
    weights = matrix(rows=5)
    weights[4] = weights[2]
    save_file({INPUT: weights}, tmp_path / "model.safetensors")
    assert "--unused" in cli("undertrained", "-v", "vocab.txt").refusal
    assert cli.ids("undertrained", "-v", "vocab.txt", "--unused", 2) == [4, 3]


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        (matrix().astype(np.int8), "quantized"),
        (matrix(rows=280), "does not fit"),
        (matrix(rows=5000), "does not fit"),
        (matrix() * np.nan, "NaN"),
    ],
)
def test_unusable_weights_are_refused(cli, model, weights, cause):
    save_file({INPUT: weights}, model / "model.safetensors")
    assert cause in cli("undertrained", "-v", model).refusal


def test_a_pickle_is_never_opened(cli, model):
    (model / "pytorch_model.bin").write_bytes(b"\x80\x02}.")
    assert "pickle" in cli("undertrained", "-v", model).refusal


def test_special_tokens_whose_rows_are_alike_are_the_reference_unless_a_setting_names_them(cli):
    specials = ["<a>", "<b>", "<c>", "<used>", "<eos>"]
    words = [f"w{n}" for n in range(20)]
    spec = {"type": "WordLevel", "vocab": {w: n for n, w in enumerate([*specials, *words])}}
    added = [{"id": n, "content": text, "special": True} for n, text in enumerate(specials)]
    Path("tokenizer.json").write_text(json.dumps({"model": spec, "added_tokens": added}))
    Path("tokenizer_config.json").write_text('{"eos_token": "<eos>"}')
    weights = matrix(rows=25)
    save_file({INPUT: weights}, "model.safetensors")
    assert "--unused" in cli("undertrained", "-v", ".").refusal
    weights[[1, 2, 4, 9]] = weights[0]
    save_file({INPUT: weights}, "model.safetensors")
    outcome = cli("undertrained", "-v", ".", "-n", 1, "--format", "ids")
    assert outcome.out.split() == ["9"]
    assert "the unused special tokens: 0, 1, 2." in outcome.err
    spec["vocab"]["<pruned 1>"] = spec["vocab"].pop("w4")
    Path("tokenizer.json").write_text(json.dumps({"model": spec, "added_tokens": added}))
    assert "tokens: 0, 1, 2." in cli("undertrained", "-v", ".", "--format", "ids").err


@pytest.mark.sweep
def test_few_of_gpt2_s_tokens_stand_out_and_they_are_the_verified_glitches(cli):
    found = set(cli.ids("search", "is:undertrained", "-v", "openai-community/gpt2", "-n", 0))
    assert len(found) <= 120
    assert len(found & VERIFIED) >= 28
