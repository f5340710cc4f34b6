import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

import inspector
from inspector.core import placeholders
from inspector.writers import weights
from tests.fix import models, small
from tests.fix.models import HINDI, INPUT, OUTPUT, SIZE, UNSEEN_HINDI, contents, read, tensors
from tests.fix.small import oracle
from tests.support import DATA

EXTEND = ("extend", HINDI, "-v", "model", "--tokens", 20, "--save")
PRUNE = ("prune", "id:261", "-v", "model", "--save")
GPTQ = {"quantization_config": {"quant_method": "gptq", "bits": 4}}


def extend(folder, target, tokens=20, text=HINDI, **options):
    return inspector.extend(inspector.load(folder), text, tokens=tokens, save_as=target, **options)


def ids_by(path, text):
    return inspector.tokenize(inspector.load(path), text)["ids"]


@pytest.mark.parametrize(
    "layout",
    [
        {"dtype": "BF16"},
        {"dtype": "F16", "tied": False},
        {"tied": False, "sharded": True},
        {"rows": SIZE + 5},
        {"rows": SIZE + 64},
    ],
)
def test_a_new_row_is_the_mean_of_its_pieces_and_nothing_else_changes(layout, monkeypatch):
    monkeypatch.setattr(weights, "BLOCK", 1000)
    original = contents(models.byte_level(**layout))
    rows = extend("model", "new/")
    old, new, size = tensors("model"), tensors("new"), max(layout.get("rows", 0), SIZE + 20)
    assert new.keys() == old.keys()
    for name, before in old.items():
        expected = before
        if name in (INPUT, OUTPUT, "lm_head.bias"):
            pieces = [list(bytes.fromhex(row["hex"])) for row in rows]  # a byte's id is its value
            means = [before[ids].astype(float).mean(axis=0) for ids in pieces]
            parts = before[:SIZE], np.array(means).astype(before.dtype), before[SIZE + 20 :]
            expected = np.concatenate(parts)
        assert (new[name].dtype, new[name].tobytes()) == (before.dtype, expected.tobytes())
    assert read("new/config.json")["vocab_size"] == len(new[INPUT]) == size
    if layout.get("sharded"):
        total = read("new/model.safetensors.index.json")["metadata"]["total_size"]
        assert total == sum(array.nbytes for array in new.values())
    assert contents("model") == original


def test_an_added_token_that_had_no_row_gets_the_mean_of_all_and_a_nested_size_is_raised():
    models.byte_level(rows=SIZE - 1)
    nested = {"text_config": {"vocab_size": SIZE - 1}, "audio_config": {"vocab_size": 9}}
    models.write("model/config.json", nested)
    extend("model", "new/")
    assert tensors("new")[INPUT][SIZE - 1] == pytest.approx(tensors("model")[INPUT].mean(0), 1e-4)
    assert read("new/config.json") == nested | {"text_config": {"vocab_size": SIZE + 20}}


def test_each_size_that_the_rows_came_from_is_raised():
    def config(size):
        nested = {"thinker_config": {"text_config": {"vocab_size": size}}}
        return nested | {"padded_vocab_size": size, "embedding_size": size, "hidden_size": SIZE}

    models.write(models.byte_level() / "config.json", config(SIZE))
    extend("model", "new/")
    assert read("new/config.json") == config(SIZE + 20)


def test_a_model_as_wide_as_its_vocabulary_grows_only_where_a_row_is_a_token():
    flat = ["model.norm.weight", "transformer.ln_f.bias", "lm_head.layer_norm.bias", "lm_head.bias"]
    arrays = {name: np.ones(SIZE) for name in flat}
    arrays |= {name: np.ones((SIZE, SIZE)) for name in (INPUT, "lm_head.dense.weight")}
    arrays = {name: array.astype(np.float16) for name, array in arrays.items()}
    save_file(arrays, models.byte_level() / "model.safetensors")
    extend("model", "new/")
    assert {name for name, t in tensors("new").items() if len(t) > SIZE} == {INPUT, "lm_head.bias"}


def test_every_copy_is_rewritten_and_what_would_be_stale_is_left_out_and_named(cli):
    models.byte_level()
    stale = ["onnx/model.onnx", "original/tokenizer.model", "pytorch_model.bin", "q4.gguf"]
    for name in [*stale, ".git/HEAD", "README.md", "additional_chat_templates/tool.jinja"]:
        Path("model", name).parent.mkdir(exist_ok=True)
        Path("model", name).write_text("x")
    small.sentencepiece_model(Path("model/spiece.model"), "bpe")  # of another vocabulary
    for command, target, text in ((PRUNE, "pruned", "qxjz"), (EXTEND, "extended", UNSEEN_HINDI)):
        said = cli(*command, target + "/").err
        assert (
            "Left out .git/, onnx/, original/, pytorch_model.bin, q4.gguf and spiece.model" in said
        )
        kept = contents("model").keys() - {*stale, ".git/HEAD", "spiece.model"}
        assert contents(target).keys() - {"pruned_tokens.json"} == kept
        ids = oracle(Path(target, "tokenizer.json"))(text)
        assert ids_by(f"{target}/vocab.json", text) == ids != ids_by("model/vocab.json", text)


def test_pruned_ids_are_suppressed_until_they_are_filled_and_are_not_learned_again():
    models.byte_level()
    generation = {"eos_token_id": 265, "suppress_tokens": [7]}
    models.write("model/generation_config.json", generation | {"_from_model_config": True})
    inspector.prune(inspector.load("model"), "id:261", save_as="once/")
    inspector.prune(inspector.load("once"), "id:263", save_as="twice/")
    assert read("twice/generation_config.json") == generation | {"suppress_tokens": [7, 261, 263]}
    assert contents("twice")["model.safetensors"] == contents("model")["model.safetensors"]

    Path("text.txt").write_text("qxjz\nqxqx\n" * 5 + "ab\nab\nab\ncd\ncd\n")
    (first,) = extend("twice", "one/", 1, "text.txt")
    assert (first["id"], first["text"], first["slot"]) == (263, "ab", "freed")
    assert read("one/generation_config.json")["suppress_tokens"] == [7, 261]
    assert [row["text"] for row in extend("one", "all/", 9, "text.txt")] == ["cd"]
    assert read("all/generation_config.json") == generation
    assert tensors("all")[INPUT].shape == (SIZE, 8)
    assert tensors("all")[INPUT][261] == pytest.approx(tensors("model")[INPUT][99:101].mean(0))


def test_the_advised_ban_has_the_pruned_ids_and_no_others(cli):
    models.byte_level()
    said = cli.out("prune", "id:260", "-v", "model", "--with-descendants", "--save", "new/")
    command = shlex.split(said.split("`inspector ")[1].split("`")[0].replace("ENGINE", "vllm"))
    assert list(json.loads(cli.out(*command))["logit_bias"]) == ["260", "261"]


def test_a_stored_record_is_heeded_and_what_it_lacks_is_warned_of(cli):
    inspector.prune(inspector.load(models.byte_level()), "id:261,263", save_as="pruned/")
    shutil.copyfile(DATA / "pruned-tokens-v1.json", "pruned/pruned_tokens.json")  # it has qxjz
    Path("text.txt").write_text("qxjz\nqxqx\n" * 5)
    outcome = cli("extend", "text.txt", "-v", "pruned", "--tokens", 9, "--save", "new/")
    assert [inspector.load("new")[i].text for i in (261, 263)] == ["<pruned 1>", "qxqx"]
    assert "lists 1 pruned token of" in outcome.err
    assert "would now stop new tokens" in outcome.err


def test_a_new_generation_config_keeps_the_stop_token():
    (models.byte_level() / "generation_config.json").unlink()
    inspector.prune(inspector.load("model"), "id:261", save_as="new/")
    assert read("new/generation_config.json") == {"eos_token_id": 265, "suppress_tokens": [261]}


def test_a_copy_that_an_earlier_prune_missed_catches_up():
    models.byte_level()
    inspector.prune(inspector.load("model"), "id:261,263", save_as="tokenizer.json")
    Path("tokenizer.json").replace("model/tokenizer.json")
    extend("model", "new/", 1)
    assert read("new/vocab.json") == read("new/tokenizer.json")["model"]["vocab"]
    assert read("new/generation_config.json")["suppress_tokens"] == [261]


def test_sentencepiece_with_freed_slots_gets_a_tokenizer_json_that_agrees():
    vocabulary = inspector.load(models.of_pieces())
    (row,) = inspector.prune(vocabulary, f"id:{vocabulary.find(' qxjz')[0].id}", save_as="pruned/")
    assert extend("pruned", "new/", 60)[0]["id"] == row["id"]
    by_json, by_model = oracle(Path("new/tokenizer.json")), oracle(Path("new/tokenizer.model"))
    assert by_json(UNSEEN_HINDI) == by_model(UNSEEN_HINDI)
    assert read("new/tokenizer.json")["post_processor"]["special_tokens"]["<s>"]["ids"] == [1]


def test_a_wordpiece_folder_is_pruned_in_both_copies():
    Path("model").mkdir()
    spec = small.wordpiece()
    small.save(Path("model/tokenizer.json"), spec)
    Path("model/vocab.txt").write_text("\n".join([*spec["model"]["vocab"], "[SEP]"]), "utf-8")
    (row,) = inspector.prune(inspector.load("model"), "id:6", save_as="new/")
    for name in ("tokenizer.json", "vocab.txt"):
        assert placeholders.pruned_ids(inspector.load(f"new/{name}")) == {row["id"]}


def test_whisper_is_told_that_only_freed_ids_are_no_timestamps(cli):
    models.write(models.byte_level() / "config.json", {"model_type": "whisper"})
    cli.out(*PRUNE, "pruned/")
    command = ("extend", HINDI, "-v", "pruned", "--tokens")
    assert "timestamp" not in cli(*command, 1, "--save", "one/").err
    assert "timestamp" in cli(*command, 2, "--save", "two/").err


def test_join_marks_leaves_out_the_copies_that_hold_no_pattern(cli):
    models.byte_level()
    assert "Left out merges.txt and vocab.json" in cli(*EXTEND, "new/", "--join-marks").err
    assert read("new/tokenizer_config.json")["tokenizer_class"] == "PreTrainedTokenizerFast"


def test_the_original_is_never_reached_not_even_through_a_link(cli):
    models.byte_level("blobs")
    Path("model").mkdir()
    for file in Path("blobs").iterdir():
        Path("model", file.name).symlink_to(file.absolute())
    Path("link").symlink_to("model")
    original = contents("blobs")
    for name in ("model/", "link/", "link/new/", "model/../model/new/"):
        assert "is never changed" in cli(*PRUNE, name).refusal
    assert "exists already" in cli(*PRUNE, "blobs/").refusal
    assert "is an input" in cli(*PRUNE, "new/", "-o", "model/config.json").refusal
    for name in ("model/vocab.json", "link/config.json", "blobs/generation_config.json"):
        assert "is an input" in cli(*PRUNE, name).refusal
    Path("new").mkdir()
    cli.out(*PRUNE, "new")
    assert all(not f.is_symlink() and f.stat().st_nlink == 1 for f in Path("new").iterdir())
    assert contents("blobs") == contents("model") == original


def test_a_version_number_in_a_folder_s_name_is_no_extension():
    inspector.prune(inspector.load(models.byte_level()), "id:261", save_as=Path("Qwen2.5-0.5B/"))
    assert Path("Qwen2.5-0.5B/model.safetensors").is_file()


def test_weights_behind_a_broken_link_are_named(cli):
    (models.byte_level() / "model.safetensors").unlink()
    Path("model/model.safetensors").symlink_to("gone")
    assert f"Can't read {Path('model/model.safetensors')}" in cli(*PRUNE, "new/").refusal


def quantize(folder):
    save_file({INPUT: np.zeros((SIZE, 8), np.int8)}, folder / "model.safetensors")


def shorten_the_head(folder):
    """Llama 3.2 Vision reads 8 more tokens than it writes."""
    arrays = {INPUT: np.zeros((SIZE + 8, 8), np.float32), OUTPUT: np.zeros((SIZE, 8), np.float32)}
    save_file(arrays, folder / "model.safetensors")


def cut_off(folder):
    os.truncate(folder / "model.safetensors", 9000)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (quantize, "is quantized (I8)"),
        (lambda f: models.write(f / "config.json", GPTQ), "are quantized"),
        (cut_off, "cut off"),
        (shorten_the_head, "can't grow together"),
        (lambda f: (f / "model.safetensors").rename(f / "pytorch_model.bin"), "a pickle"),
        (lambda f: models.with_weights(f, 100, 1), "100 rows, too few"),
        (lambda f: (f / "pruned_tokens.json").write_text("{}"), "not a list of pruned tokens"),
        (lambda f: models.write(f / "pruned_tokens.json", {"version": 2}), "a newer Inspector"),
        (lambda f: models.write(f / "generation_config.json", {"suppress_tokens": 5}), "of ids"),
        (lambda f: (f / "generation_config.json").write_text("{,"), "generation_config.json is"),
    ],
)
def test_a_model_that_can_t_be_extended_is_refused(cli, spoil, cause):
    spoil(models.byte_level())
    assert cause in cli(*EXTEND, "new/").refusal
    assert [path.name for path in Path().iterdir()] == ["model"]


def test_a_wrong_destination_is_refused_before_any_work(cli):
    for name in ("missing/tokenizer.json", "missing/new/"):
        assert (
            "missing is not a folder" in cli("prune", "-v", "no/such.json", "--save", name).refusal
        )
    small.ranks(Path("loose.tiktoken"))
    Path("elsewhere").mkdir()
    Path("loose.tiktoken").rename("elsewhere/loose.tiktoken")
    for source in ("sample", "elsewhere/loose.tiktoken"):
        assert "not in a model's folder" in cli("prune", "-v", source, "--save", "new/").refusal


def test_a_full_disk_leaves_nothing(cli, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    models.byte_level()
    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space left" in cli(*EXTEND, "new/").refusal
    assert [path.name for path in Path().iterdir()] == ["model"]


KILLED_WHILE_WRITING = """
import os, signal, sys
from pathlib import Path
from inspector.writers.landing import new_folder

signal.signal(signal.SIGHUP, signal.SIG_DFL)  # in case the tests run under nohup
with new_folder(Path("new")) as folder:
    (folder / "config.json").write_text("{}")
    os.kill(os.getpid(), int(sys.argv[1]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
def test_a_kill_leaves_no_folder_and_the_next_run_clears_up_after_a_hard_one(cli):
    def left_after(number):
        run = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, str(number.value)])
        assert run.returncode in (-number, 128 + number)
        return [path.name for path in Path().iterdir()]

    assert left_after(signal.SIGTERM) == left_after(signal.SIGHUP) == []
    (hidden,) = left_after(signal.SIGKILL)
    assert hidden.startswith(".new.")
    models.byte_level()
    cli.out(*PRUNE, "new/")
    assert not Path(hidden).exists()


@pytest.mark.parametrize("make", [models.byte_level, models.of_pieces])
def test_a_sound_folder_passes_check_after_each_repair(make):
    def problems(folder):
        rows = inspector.check(inspector.load(folder))
        found = {row["check"] for row in rows if row["severity"] != "note"}
        return found - {"undertrained"}  # the weights are random

    vocabulary = inspector.load(make())
    inspector.prune(vocabulary, "qxjz", with_descendants=True, save_as="pruned/")
    extend("pruned", "extended/")
    extend("extended", "joined/", join_marks=True)
    for folder in ("model", "pruned", "extended", "joined"):
        assert problems(folder) == set()


def test_a_copy_that_numbers_the_same_tokens_otherwise_loses_the_same_token():
    models.byte_level()
    models.write("model/vocab.json", {e: 263 - i for e, i in read("model/vocab.json").items()})
    inspector.prune(inspector.load("model"), "id:261", save_as="new/")
    assert read("new/vocab.json")["<pruned 1>"] == 2


def test_prune_says_which_shard_is_missing(cli):
    folder = models.byte_level(sharded=True)
    assert "lacks" not in cli(*PRUNE, "whole/").err
    (folder / "model-1.safetensors").unlink()
    assert "model lacks model-1.safetensors, which its index lists" in cli(*PRUNE, "new/").err
