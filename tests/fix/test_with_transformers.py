"""What `prune`, `extend` and `convert` write, read by transformers and so by tokenizers 0.x."""

import shutil
from pathlib import Path

import pytest

import inspector
from inspector.encoding.encoders import encoder_for
from inspector.encoding.probes import HARD_TEXTS
from inspector.languages.parallel import LANGUAGES, parallel_text
from tests.fix import models
from tests.fix.models import ENGLISH, HINDI, UNSEEN_HINDI
from tests.fix.small import oracle
from tests.support import path_of, real

pytestmark = pytest.mark.transformers

GPT2 = {"model_type": "gpt2", "bos_token_id": 50256, "eos_token_id": 50256}


def with_transformers(path):
    from transformers import PreTrainedTokenizerFast

    return PreTrainedTokenizerFast(tokenizer_file=str(path))


@pytest.mark.parametrize("model", ["deepseek", "xlm-roberta-base"])
def test_a_pruned_tokenizer_loses_only_the_pruned_tokens(model):
    source = path_of(f"{model}/tokenizer.json")
    rows = inspector.prune(inspector.load(source), "script:Han len>=4", save_as="new.json")
    pruned = {row["id"]: row["text"] for row in rows if row["action"] == "pruned"}
    old, new = with_transformers(source), with_transformers("new.json")
    assert {i for _, i in old.get_vocab().items() - new.get_vocab().items()} == pruned.keys()
    text = "\n".join(pruned.values())
    assert len(pruned.keys() & old.encode(text)) > 100
    assert not pruned.keys() & new.encode(text)
    assert all(new.encode(text) == old.encode(text) for text in map(parallel_text, LANGUAGES))


@pytest.mark.parametrize("name", ["cl100k", "o200k", "llama3"])
def test_a_converted_vocabulary_gives_tiktoken_s_ids(name):
    vocabulary = real(name)
    inspector.convert(vocabulary, "new.json")
    ours, theirs = with_transformers(Path("new.json")), oracle(path_of(name), name)
    for text in [*HARD_TEXTS, *map(parallel_text, LANGUAGES)]:
        assert ours.encode(text) == theirs(text)
        assert ours.decode(theirs(text), clean_up_tokenization_spaces=False) == text
    assert all(ours.encode(vocabulary[i].text) == [i] for i in vocabulary.reserved)


def tokenizers_of(folder):
    """Yield what AutoTokenizer makes of a folder: in version 4 both the fast and the slow one."""
    import transformers

    yield transformers.AutoTokenizer.from_pretrained(folder)
    if transformers.__version__.startswith("4."):
        yield transformers.AutoTokenizer.from_pretrained(folder, use_fast=False)


def real_folder(name):
    if name == "mistral":
        shutil.copyfile(path_of("mistral"), models.of_pieces() / "tokenizer.model")
        Path("model/model.safetensors").unlink()
    else:
        shutil.copytree(path_of(name).parent, "model")
        models.write("model/config.json", {"smollm2": {"model_type": "llama"}, "gpt2": GPT2}[name])
    return "model"


def check_extended(old_folder, new_folder, rows, most):
    """English and special tokens keep their ids, Hindi is cheaper, and new tokens are reached."""
    own = encoder_for(inspector.load(new_folder))
    for old, new in zip(tokenizers_of(old_folder), tokenizers_of(new_folder), strict=True):
        marked = "Hello".join(old.all_special_tokens * 2)
        assert (new(ENGLISH), new(marked)) == (old(ENGLISH), old(marked))
        assert (new.bos_token_id, new.eos_token_id) == (old.bos_token_id, old.eos_token_id)
        assert new.all_special_ids and set(new.all_special_ids) <= set(old.all_special_ids)
        ids = new.encode(UNSEEN_HINDI, add_special_tokens=False)
        assert ids == own.encode(UNSEEN_HINDI)
        assert len(ids) < most * len(old.encode(UNSEEN_HINDI))
        assert new.decode(ids) == UNSEEN_HINDI
        assert all(row["id"] in new.encode(f"\n{row['text']}") for row in rows if row["text"])


@pytest.mark.parametrize(
    ("name", "join_marks", "most"),
    [
        ("smollm2", False, 0.7),
        ("smollm2", True, 0.65),
        ("gpt2", True, 0.5),
        ("mistral", False, 0.7),
    ],
)
def test_an_extended_folder_loads_in_every_form(name, join_marks, most):
    vocabulary = inspector.load(real_folder(name))
    rows = inspector.extend(vocabulary, HINDI, tokens=500, save_as="new/", join_marks=join_marks)
    check_extended("model", "new", rows, most)


@pytest.mark.parametrize("name", ["smollm2", "mistral"])
def test_a_pruned_folder_and_its_freed_slots_load_in_every_form(name):
    vocabulary = inspector.load(real_folder(name))
    rows = inspector.prune(vocabulary, "script:Latin len>=14", save_as="pruned/")
    pruned = {row["id"]: row["text"] for row in rows if row["action"] == "pruned"}
    assert len(pruned) > 20
    for tokenizer in tokenizers_of("pruned"):
        assert pruned.keys().isdisjoint(tokenizer.encode("\n".join(pruned.values())))
    rows = inspector.extend(inspector.load("pruned"), HINDI, tokens=500, save_as="new/")
    assert rows[0]["slot"] == "freed"
    check_extended("pruned", "new", rows, 0.7)


@pytest.mark.parametrize(
    ("name", "model_type", "tokenizer_class"),
    [("llama3", "llama", "PreTrainedTokenizerFast"), ("qwen", "qwen2", "Qwen2Tokenizer")],
)
def test_extending_moves_no_special_id(name, model_type, tokenizer_class):
    """As published, these files list their special tokens after the vocabulary, and not in it."""
    Path("model").mkdir()
    inspector.convert(real(name), "model/tokenizer.json")
    spec = models.read("model/tokenizer.json")
    special = {token["content"]: token["id"] for token in spec["added_tokens"]}
    vocab = spec["model"]["vocab"] = {
        e: i for e, i in spec["model"]["vocab"].items() if e not in special
    }
    models.write("model/tokenizer.json", spec)
    models.write("model/vocab.json", vocab)
    merges = ["#version: 0.2", *map(" ".join, spec["model"]["merges"]), ""]
    Path("model/merges.txt").write_text("\n".join(merges), encoding="utf-8")
    added = {token.pop("id"): token for token in spec["added_tokens"]}
    settings = {"tokenizer_class": tokenizer_class, "eos_token": next(iter(special))}
    models.write("model/tokenizer_config.json", settings | {"added_tokens_decoder": added})
    models.write("model/config.json", {"model_type": model_type})

    vocabulary = inspector.load("model")
    rows = inspector.extend(vocabulary, HINDI, tokens=20, save_as="new/")
    assert rows[0]["id"] == max(special.values()) + 1
    hindi = HINDI.read_text(encoding="utf-8")
    for tokenizer in tokenizers_of("new"):
        assert tokenizer.encode("".join(special)) == list(special.values())
        assert tokenizer.encode(hindi) == encoder_for(inspector.load("new")).encode(hindi)


def test_a_model_file_that_is_pruned_to_json_keeps_its_start_token():
    models.of_pieces()
    inspector.prune(inspector.load("model"), "qxjz", save_as="tokenizer.json")
    Path("model/tokenizer.model").unlink()
    Path("tokenizer.json").rename("model/tokenizer.json")
    assert next(tokenizers_of("model")).encode("Hello")[0] == 1


@pytest.mark.parametrize("model_type", ["llama", "qwen2", "qwen3"])
def test_a_joined_pattern_is_heeded_or_else_warned_of(cli, model_type):
    models.write(models.byte_level() / "config.json", {"model_type": model_type})
    said = cli(
        "extend", HINDI, "-v", "model", "--tokens", 200, "--join-marks", "--save", "new/"
    ).err
    ids = encoder_for(inspector.load("new")).encode(UNSEEN_HINDI)
    assert ("AutoTokenizer" in said) == (model_type == "qwen2")
    assert with_transformers("new/tokenizer.json").encode(UNSEEN_HINDI) == ids
    if "AutoTokenizer" not in said:
        assert all(tokenizer.encode(UNSEEN_HINDI) == ids for tokenizer in tokenizers_of("new"))
