import json
import shutil
import subprocess
import sys

import pytest
import tiktoken.model

import inspector
from inspector.loaders.tiktoken import dump
from inspector.sources import local_copies
from inspector.sources.catalogue import BY_NAME, CATALOGUE, look_up
from tests.support import BYTES, path_of, real


@pytest.mark.parametrize(
    ("name", "repository"),
    [
        ("qwen2", "Qwen/Qwen2-0.5B"),
        ("qwen2.5", "Qwen/Qwen2.5-0.5B"),
        ("Qwen3", "Qwen/Qwen3-0.6B"),
        ("deepseek-v3", "deepseek-ai/DeepSeek-V3"),
        ("deepseek-r1", "deepseek-ai/DeepSeek-R1"),
        ("llama3", "meta-llama/Meta-Llama-3-8B"),
        ("llama3.1", "meta-llama/Llama-3.1-8B"),
        ("phi-3", "microsoft/Phi-3-mini-4k-instruct"),
        ("gemma2", "google/gemma-2-2b"),
        ("qwen3.6", "Qwen/Qwen3.6-27B"),
    ],
)
def test_a_name_opens_its_own_model_and_asks_the_hub_only_once(hub, name, repository):
    hub.publish({"a.tiktoken": dump(enumerate(BYTES))}, repository)
    assert inspector.load(name).source.repository == repository
    hub.requests.clear()
    assert (inspector.load(name).name, hub.requests) == (name.lower(), [])


def test_a_model_that_was_listed_and_then_refused_is_not_called_cached(hub, cli):
    def cached():
        return next(row["cached"] for row in cli.rows("vocabs") if row["vocab"] == "qwen3")

    hub.publish({"a.tiktoken": dump(enumerate(BYTES))}, "Qwen/Qwen3-0.6B")
    hub.faults["HEAD"] = [401]
    assert ("hf auth login" in cli("info", "-v", "qwen3").refusal, cached()) == (True, False)
    assert (cli("info", "-v", "qwen3").code, cached()) == (0, True)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("llama-3", "llama3"),
        ("Gemma-4", "gemma4"),
        ("Qwen_3.5", "qwen3.5"),
        ("gpt4o", "o200k_base"),
    ],
)
def test_a_name_may_be_written_with_or_without_hyphens(typed, name):
    assert look_up(typed).name == name


def test_no_two_entries_differ_only_in_hyphens():
    assert all(look_up(name) is known for name, known in BY_NAME.items())


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("file", "name"), [("mt5/spiece.model", "mt5"), ("gguf/ggml-vocab-baichuan.gguf", "baichuan")]
)
def test_a_published_file_is_recognised(file, name):
    assert real(file).source.known_as == name


@pytest.mark.sweep
def test_the_ranks_of_qwen_3_6_get_its_pattern_and_special_tokens():
    qwen = real("qwen3.6/qwen3_6.tiktoken")
    assert (qwen.guess, len(qwen), qwen[248_068].text) == (None, 248_077, "<think>")
    assert len(inspector.defects(qwen, "no-round-trip")) == 2  # o200k's pattern would cut 5,600


def test_each_size_of_gpt_oss_has_its_own_weights():
    known = look_up("gpt-oss-120b")
    assert (known.name, known.repository) == ("o200k_harmony", "openai/gpt-oss-120b")


def test_no_name_is_given_twice_and_each_published_entry_has_a_date():
    names = [name for known in CATALOGUE for name in (known.name, *known.aliases.split())]
    assert len(names) == len(set(names))
    assert [known.name for known in CATALOGUE if not known.released] == ["sample"]


def test_each_of_tiktoken_s_models_has_tiktoken_s_encoding():
    models = tiktoken.model.MODEL_TO_ENCODING
    assert {model: look_up(model).name for model in models} == models


@pytest.mark.parametrize(
    ("model", "encoding"),
    [
        ("gpt-4o-2024-05-13", "o200k_base"),
        ("gpt-5.1-mini", "o200k_base"),
        ("gpt-3.5-turbo-0301", "cl100k_base"),
        ("ft:gpt-4o-mini-2024-07-18:org::abc", "o200k_base"),
        ("ft:gpt-4.1-2025-04-14:org:my.model:abc", "o200k_base"),
        ("ft:gpt-3.5-turbo:org:suffix:abc", "cl100k_base"),
        ("ft:davinci-002:org::abc", "cl100k_base"),
        ("gpt-4-vocab.json", None),
        ("gpt-4-fans/model", None),
        ("ft:", None),
    ],
)
def test_snapshots_and_fine_tunes_have_their_model_s_encoding(model, encoding):
    assert getattr(look_up(model), "name", None) == encoding


def test_our_own_names_and_files_open_without_importing_tiktoken(known_names):
    code = (
        "import sys, inspector; inspector.load('gpt-4'); inspector.load(sys.argv[1]);"
        "print({'tiktoken', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, path_of("r50k")]) == b"set()\n"


def test_offline_a_copy_with_the_same_tokens_serves_with_the_model_s_special_tokens(hub):
    local_copies.add(path_of("qwen"))
    qwen3 = inspector.load("qwen3", offline=True)
    assert (qwen3[151657].text, qwen3[151667].text, len(qwen3)) == (
        "<tool_call>",
        "<think>",
        151669,
    )
    assert "your copy of qwen" in qwen3.source.notices[0]


def test_a_new_copy_does_not_inherit_the_config_of_an_earlier_one(hub, tmp_path):
    shutil.copy(path_of("mistral"), tmp_path / "tokenizer.model")
    (tmp_path / "added_tokens.json").write_text('{"<|mine|>": 32000}')
    for path, size in ((tmp_path / "tokenizer.model", 32001), (path_of("mistral"), 32000)):
        local_copies.add(path)
        assert len(inspector.load("mistral-v1")) == size


def test_a_copy_that_an_earlier_release_made_still_opens(hub):
    copy = local_copies.path_of(local_copies.add(path_of("mistral")))
    copy.rename(copy.with_name("filed"))
    assert len(inspector.load("mistral-v1", offline=True)) == 32_000


@pytest.mark.sweep
def test_whisper_s_ranks_get_the_pattern_and_special_tokens_of_its_tokenizer_json(tmp_path):
    whole = real("whisper-tiny/tokenizer.json")
    tokens = ((whole.ids[i], whole.data[i]) for i in whole.ordinary_indexes)
    (tmp_path / "multilingual.tiktoken").write_bytes(dump(tokens))
    ranks = inspector.load("multilingual.tiktoken")
    differing = [(a, b) for a, b in zip(ranks.data, whole.data, strict=True) if a != b]
    assert differing == [(b"<|nospeech|>", b"<|nocaptions|>")]  # OpenAI renamed it
    text = "In 2024 McDonald's sold 1234567 hamburgers.\n\n  Ça va?"
    assert (ranks.guess, inspector.tokenize(ranks, text)["ids"]) == (
        None,
        inspector.tokenize(whole, text)["ids"],
    )


@pytest.mark.sweep
def test_smollm2_s_vocab_json_gets_the_pattern_of_its_tokenizer_json():
    bare, text = real("smollm2/vocab.json"), "It's   12 o'clock,\n\n3  ½ or\t 1st  \n x  "
    assert (bare.guess, inspector.tokenize(bare, text)["ids"]) == (
        None,
        inspector.tokenize(real("smollm2"), text)["ids"],
    )


def test_a_config_beside_a_known_file_outranks_its_known_special_tokens(tmp_path):
    shutil.copy(path_of("r50k"), tmp_path / "a.tiktoken")
    added = {"added_tokens_decoder": {"50256": {"content": "<|mine|>", "special": True}}}
    added["tokenizer_class"] = "MyTokenizer"
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(added))
    vocabulary = inspector.load("a.tiktoken")
    assert (len(vocabulary), vocabulary[50256].text, vocabulary.guess) == (50257, "<|mine|>", None)
