import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import snapshot_download
from safetensors.numpy import save_file

import inspector
from tests.check import faults
from tests.check.folders import (
    CHATML,
    END,
    END_OF_TEXT,
    ORDINARY,
    SPECIALS,
    START,
    first,
    model,
    problems,
    starting_with,
    tokenizer,
    write_gguf,
)
from tests.fix import models
from tests.support import path_of
from tests.vocabs import DATA

NO_CHAT = {"chat_template": None}
EMBEDDINGS = "model.embed_tokens.weight"


def test_a_sound_model_has_no_problem_and_is_told_what_was_checked(cli):
    assert cli.out("check", "-v", model()) == (
        "model · no errors\n"
        "\n"
        "Passed: config, stop-token, template, special-token, added-ids, beyond-model,\n"
        "dropped-text, contamination.\n"
        "Not checked: start-token (no start token is named), copies (only one), pattern\n"
        "(none to compare with), pad-token (no pad token is named), undertrained (no\n"
        "safetensors).\n"
        "There may be spam that was not found: languages other than Chinese, Japanese,\n"
        "Korean and Thai are checked only by the lexicon's terms, or not at all.\n"
        "Next, keep errors out in CI: inspector check --fail-at 1 -v model\n"
    )
    assert "Next" not in cli.out("check", "-v", "model", "--fail-at", 1)


def test_a_long_next_command_stays_on_one_line(cli):
    name = "a model with a long name " * 3 + "and more"
    last = cli.out("check", "-v", model(name)).splitlines()[-2:]
    assert last == ["Next, keep errors out in CI:", f"inspector check --fail-at 1 -v '{name}'"]


def test_a_full_stop_in_a_path_does_not_cut_a_cause_short(cli):
    folder = Path(model("v1. final"))
    (folder / "model.safetensors").write_bytes(b"not weights")
    (folder / "tokenizer.model").write_bytes(b"")
    found = json.loads(cli.out("check", "-v", folder, "--format", "json"))
    assert found["not_checked"]["undertrained"] == "model.safetensors is not a safetensors file"
    messages = [row["message"] for row in inspector.check(inspector.load(folder))]
    assert "tokenizer.model is empty. A library that prefers this copy fails." in messages
    (folder / "model.safetensors.index.json").write_text("{}")
    found = json.loads(cli.out("check", "-v", folder, "--format", "json"))
    assert found["not_checked"]["undertrained"].endswith("of v1. final is damaged")


@pytest.mark.parametrize("fault", faults.ERRORS)
def test_a_fault_is_one_error_with_its_file_and_its_fix(fault):
    check, file, fix = faults.ERRORS[fault]
    rows = inspector.check(inspector.load(fault()))
    assert [(r["check"], r["file"]) for r in rows if r["severity"] == "error"] == [(check, file)]
    assert fix in rows[0]["fix"]


def test_the_gate_counts_errors_alone(cli):
    folder = model(tokenizer_config=NO_CHAT | {"pad_token": "<|pad|>"})
    assert problems(folder) == ["error beyond-model", "warning special-token"]
    assert [cli("check", "-v", folder, "--fail-at", n).code for n in (1, 2)] == [1, 0]


def test_the_gate_does_not_pass_if_a_check_fails_to_run(cli):
    folder = model(tokenizer_config=NO_CHAT, config={"vocab_size": "many"})
    outcome = cli("check", "-v", folder, "--fail-at", 1)
    assert (outcome.code, "beyond-model could not be checked" in outcome.err) == (2, True)


def test_no_output_replaces_a_file_of_the_model(cli):
    config = model(tokenizer_config=NO_CHAT) / "generation_config.json"
    assert cli("check", "-v", config.parent, "-o", config).code == 2
    assert json.loads(config.read_text()) == {"eos_token_id": END}


@pytest.mark.parametrize(("name", "severity"), [("otter-7b", "warning"), ("otter-chat", "error")])
def test_a_base_model_may_ship_the_template_of_its_chat_model(name, severity):
    stops = {"eos_token_id": END_OF_TEXT}
    folder = model(name, tokenizer_config={"eos_token": SPECIALS[0]}, generation_config=stops)
    assert problems(folder) == [f"{severity} stop-token"]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"config": {"architectures": ["LlamaForSequenceClassification"]}}, []),
        ({"modules": {}}, []),
        (
            {"config": {"model_type": "gemma2"}, "tokenizer_config": {"eos_token": SPECIALS[0]}},
            ["warning stop-token"],
        ),
        (
            {
                "config": {"auto_map": {}, "llm_config": {}},
                "generation_config": {"eos_token_id": None},
            },
            ["warning stop-token"],
        ),
    ],
    ids=["reward model", "embedder", "Gemma 2", "InternVL"],
)
def test_some_sound_chat_models_do_not_stop_where_a_turn_ends(changes, expected):
    stops = {"generation_config": {"eos_token_id": END_OF_TEXT}}
    assert problems(model("otter-chat", **stops | changes)) == expected


@pytest.mark.parametrize("key", ["add_bos_token", "fill_token", "use_auth_token"])
def test_some_settings_only_sound_like_tokens(key):
    assert problems(model(tokenizer_config=NO_CHAT | {key: "false"})) == []


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"generation_config": {"eos_token_id": 5}}, ["error stop-token"]),
        ({"generation_config": {"eos_token_id": 9999}}, ["error stop-token"]),
        ({"generation_config": {"eos_token_id": "2"}}, ["error config"]),
        ({"generation_config": {"eos_token_id": END_OF_TEXT}}, ["warning stop-token"]),
        ({"generation_config": {"eos_token_id": [END_OF_TEXT, END]}}, []),
        ({"config": {"eos_token_id": END_OF_TEXT}}, ["warning stop-token"]),
        ({"generation_config": None, "config": {"eos_token_id": 2}}, []),  # it writes no text
        ({"special_tokens_map": {"eos_token": SPECIALS[0]}}, ["warning stop-token"] * 2),
        ({"config": {"vocab_size": END}}, ["error beyond-model"]),
        ({"config": {"text_config": {"vocab_size": 200}}}, ["error beyond-model"]),
        ({"config": {"pad_token_id": END + 1}}, ["error beyond-model"]),
        ({"config": {"pad_token_id": -1}}, []),
        ({"config": {"model_type": "mllama", "text_config": {"vocab_size": END}}}, []),
        ({"added_tokens": {SPECIALS[1]: 7}}, ["warning added-ids"]),
    ],
)
def test_the_files_of_a_model_with_no_template_must_agree(changes, expected):
    assert problems(model(tokenizer_config=NO_CHAT, **changes)) == expected


def test_a_token_for_images_may_lie_beyond_the_embeddings():
    listed = tokenizer([*SPECIALS, "<image_soft_token>"])
    folder = model(tokenizer=listed, tokenizer_config=NO_CHAT)
    assert problems(folder) == ["warning beyond-model"]


@pytest.mark.parametrize(
    ("config", "generation", "expected"),
    [
        ({}, {"bos_token_id": END_OF_TEXT}, []),
        ({}, {"bos_token_id": START}, ["warning start-token"]),
        (
            {"add_bos_token": False, "tokenizer_class": "LlamaTokenizer"},
            {},
            ["warning start-token"],
        ),
        ({"chat_template": "{{ bos_token * 2 }}" + CHATML}, {}, ["warning start-token"]),
    ],
)
def test_the_files_must_agree_on_the_start_token(config, generation, expected):
    folder = model(
        tokenizer={"post_processor": starting_with((SPECIALS[0], END_OF_TEXT))},
        tokenizer_config=NO_CHAT | {"bos_token": SPECIALS[0]} | config,
        generation_config=generation,
    )
    assert problems(folder) == expected


def test_a_byte_order_mark_is_named_and_the_file_is_still_checked():
    path = faults.wrong_stop() / "generation_config.json"
    path.write_text(path.read_text(), encoding="utf-8-sig")
    assert problems(path.parent) == ["error stop-token", "warning config"]


@pytest.mark.parametrize("name", ["tokenizer.json", "chat_template.jinja"])
def test_a_byte_order_mark_is_found_in_the_other_files_too(name):
    path = model(tokenizer_config=NO_CHAT) / name
    text = path.read_text() if path.exists() else CHATML
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert problems(path.parent) == ["warning config"]
    assert first(path.parent)["file"] == name


def test_a_copy_with_other_ids_or_one_that_is_damaged_is_found():
    folder = model(tokenizer_config=NO_CHAT)
    spec = tokenizer()["model"]
    (folder / "merges.txt").write_text("\n".join(spec["merges"]))
    (folder / "vocab.json").write_text(json.dumps(spec["vocab"]))
    assert problems(folder) == []
    (folder / "vocab.json").write_text(json.dumps(spec["vocab"] | {"a": 98, "b": 97}))
    assert (first(folder)["check"], first(folder)["ids"]) == ("copies", [97, 98])
    (folder / "vocab.json").write_text("version https://git-lfs.github.com/spec/v1\n")
    assert first(folder)["message"].startswith("vocab.json is a Git LFS pointer")


def test_a_gguf_in_the_folder_is_a_copy():
    folder = model(tokenizer_config=NO_CHAT)
    write_gguf(folder / "model.gguf", eos=END)
    assert problems(folder) == []
    write_gguf(folder / "model.gguf", pre="qwen2", eos=END)
    assert "cut '12' differently: 12 and 1|2." in first(folder)["message"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"eos": END}, []),
        ({"eos": END_OF_TEXT}, []),  # llama.cpp knows <|im_end|> by its name
        ({"eos": END, "pre": None}, ["warning pattern"]),
        ({"eos": END, "template": CHATML.replace("im_end", "im_ned")}, ["error template"]),
        ({"eos": END, "template": "{{ [].append(1) }}" + CHATML}, ["warning template"]),
        ({"eos": END, "template": "{% broken" + CHATML}, ["error template"]),
    ],
)
def test_a_gguf_is_checked_as_llama_cpp_reads_it(options, expected):
    assert problems(write_gguf(**options)) == expected


@pytest.mark.parametrize(("ids", "expected"), [({}, ["error stop-token"]), ({"eot": END}, [])])
def test_a_gguf_must_name_a_stop_token_that_llama_cpp_does_not_know(ids, expected):
    template = CHATML.replace("<|im_end|>", "<|done|>")
    path = write_gguf("m.gguf", (*SPECIALS[:2], "<|done|>"), template, eos=END_OF_TEXT, **ids)
    assert problems(path) == expected


def test_the_weights_header_outranks_the_config():
    folder = model(tokenizer_config=NO_CHAT)
    rows = np.random.default_rng(0).normal(size=(END, 8)).astype(np.float32)
    save_file({EMBEDDINGS: rows}, folder / "model.safetensors")
    found = inspector.check(inspector.load(folder))
    assert [(row["file"], row["ids"]) for row in found if row["severity"] == "error"] == [
        ("config.json", []),
        ("model.safetensors", [END]),
    ]


def test_weights_in_the_folder_or_named_ones_give_the_under_trained_tokens(cli):
    folder = model(tokenizer_config=NO_CHAT, config={"tie_word_embeddings": True})
    rows = np.random.default_rng(0).normal(size=(END + 1, 64)).astype(np.float32)
    otter = ORDINARY.index("otter")
    rows[[0xC0, 0xC1, *range(0xF5, 0x100), otter]] = rows[0]
    save_file({EMBEDDINGS: rows}, folder / "model.safetensors")
    assert (first(folder)["check"], first(folder)["ids"]) == ("undertrained", [otter])
    shutil.move(folder / "model.safetensors", "other.safetensors")
    assert problems(folder) == []
    (row,) = cli.rows("check", "-v", folder, "--weights", "other.safetensors")
    assert "undertrained -n 1 --weights other.safetensors -v model" in row["fix"]
    assert "missing" in cli("check", "-v", folder, "--weights", "missing").refusal


def test_a_pruned_model_is_not_sent_round_again_for_the_tokens_that_must_stay(cli):
    folder = models.byte_level()
    rows = np.random.default_rng(0).normal(size=(models.SIZE, 64)).astype(np.float32)
    rows[[0xC0, 0xC1, *range(0xF5, 0x100), 260, 262]] = rows[0]
    save_file({EMBEDDINGS: rows}, folder / "model.safetensors")
    assert cli.out("check", "-v", folder).endswith("inspector probe -v model --server URL\n")
    cli.out("prune", "is:undertrained", "-v", folder, "--save", "pruned/")
    said = " ".join(cli.out("check", "-v", "pruned").split())
    assert "hardly saw 1 token" in said
    assert "`prune` keeps 1 of them" in said
    assert said.endswith("inspector check --fail-at 1 -v pruned")


def test_contamination_is_one_warning_with_the_command_that_lists_it(cli):
    (row,) = cli.rows("check", "-v", "sample")
    assert row["ids"] == cli.ids("suspicious", "-v", "sample") != []
    assert row["fix"] == "List them: inspector suspicious -v sample"


def test_dropped_text_is_a_warning_only_if_it_is_english():
    Path("vocab.txt").write_text("\n".join(["[UNK]", "##s", *"abc"]))
    assert problems("vocab.txt") == ["warning dropped-text"]


@pytest.mark.sweep
def test_a_known_vocabulary_with_another_pattern_or_none_is_found():
    spec = json.loads(path_of("gpt2").read_bytes())
    spec["pre_tokenizer"] = {
        "type": "Sequence",
        "pretokenizers": [{"type": "Digits", "individual_digits": True}, spec["pre_tokenizer"]],
    }
    Path("digits.json").write_text(json.dumps(spec))
    assert "warning pattern" in problems("digits.json")
    content = path_of("gguf/ggml-vocab-gpt-2.gguf").read_bytes()
    Path("lost.gguf").write_bytes(content.replace(b"tokenizer.ggml.pre", b"tokenizer.ggml.xxx"))
    assert problems("lost.gguf", "error") == ["error pattern"]


@pytest.mark.sweep
@pytest.mark.parametrize(
    "repository",
    [
        "openai-community/gpt2",
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        "google-t5/t5-small",
        "openai/whisper-tiny",
        "FacebookAI/xlm-roberta-base",
        "google-bert/bert-base-uncased",
    ],
)
def test_a_sound_model_on_the_hub_has_no_error(cli, repository):
    found = json.loads(cli.out("check", "-v", repository, "--fail-at", 1, "--format", "json"))
    assert {"config", "beyond-model", "copies"} <= set(found["checked"])


@pytest.mark.sweep
@pytest.mark.parametrize(
    "name",
    [
        name
        for line in (DATA / "vocabs.tsv").read_text().splitlines()
        if (name := line.split("\t")[0]).endswith(".gguf")
    ],
)
def test_a_gguf_of_llama_cpp_has_no_error(name):
    assert problems(path_of(name), "error") == []


@pytest.mark.sweep
def test_smollm2_needs_no_flag_for_its_glitch_tokens():
    patterns = ["*.json", "*.txt", "model.safetensors"]
    folder = snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=patterns)
    vocabulary = inspector.load(folder)
    (row,) = (row for row in inspector.check(vocabulary) if row["check"] == "undertrained")
    assert vocabulary.find("swigfaiss")[0].id in row["ids"]
    assert len(row["ids"]) <= 120
