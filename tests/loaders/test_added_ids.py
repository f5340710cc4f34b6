"""What Inspector says of the ids that tokenizers and transformers would really give."""

import json
import random
import shutil

import pytest

import inspector
from inspector.encoding.class_rules import text_cut_otherwise
from inspector.encoding.pretokenizer import PreTokenizer
from inspector.encoding.probes import HARD_TEXTS
from inspector.encoding.tokenizers_library import Tokenizer
from inspector.sources.choose import open_vocabulary
from tests.support import FAULTS

FLAGS = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized", "special"), False)


def write(path, value):
    path.write_text(json.dumps(value), encoding="utf-8")
    return path


def random_spec(chance):
    ids = chance.choice([[0, 1, 2], [0, 1, 5]])
    vocab = dict(zip("abc", ids, strict=True))
    model = chance.choice(
        [
            {"type": "BPE", "vocab": vocab, "merges": []},
            {"type": "WordLevel", "vocab": vocab, "unk_token": "a"},
            {"type": "Unigram", "vocab": [[piece, -1.0] for piece in "abc"], "unk_id": 0},
        ]
    )
    added = [
        FLAGS | {"id": chance.randrange(1, 7), "content": chance.choice("bcXYZ")}
        for _ in range(chance.randrange(5))
    ]
    return {"version": "1.0", "added_tokens": added, "model": model}


def test_the_moved_ids_are_those_that_the_library_gives(tmp_path):
    chance, with_moves = random.Random(0), 0
    for _ in range(200):
        spec = random_spec(chance)
        real = Tokenizer(spec).token_to_id
        stated = {(token["content"], token["id"]) for token in spec["added_tokens"]}
        source = open_vocabulary(write(tmp_path / "any.json", spec)).source
        moved = {(content, i, real(content)) for content, i in stated if real(content) != i}
        assert {token[:3] for token in source.moved_ids} == moved, spec
        assert bool(source.warnings) == bool(moved)
        with_moves += bool(moved)
    assert 50 < with_moves < 190


@pytest.mark.parametrize("command", ["search quokka", "show 292", "decode 292", "info"])
def test_each_command_names_the_real_id(cli, command):
    outcome = cli(*command.split(), "-v", FAULTS / "added-gap.json")
    assert (outcome.code, outcome.err.count("287")) == (0, 1)


def test_the_api_warns_of_the_real_id():
    with pytest.warns(UserWarning, match=r"'quokka' gets 287 \(stated: 292\)") as caught:
        inspector.load(FAULTS / "added-gap.json")
    assert caught[0].filename == __file__


CONFIGURED = [
    ("chat-sound", "PreTrainedTokenizerFast", 300, 289),
    ("chat-sound", "PreTrainedTokenizerFast", 287, 289),
    ("clip-folder", "CLIPTokenizer", 600, 544),
    ("wp-phrase", "BertTokenizer", 40, 9),
    ("spm-added", "LlamaTokenizer", 60, 50),
]


def with_configured_token(tmp_path, name, tokenizer_class, stated):
    folder = shutil.copytree(FAULTS / name, tmp_path / name)
    (folder / "added_tokens.json").unlink(missing_ok=True)
    decoder = {stated: FLAGS | {"content": "<|new|>", "special": True}}
    config = {"tokenizer_class": tokenizer_class, "added_tokens_decoder": decoder}
    return write(folder / "tokenizer_config.json", config).parent


@pytest.mark.parametrize(("name", "tokenizer_class", "stated", "real"), CONFIGURED)
def test_an_id_in_the_config_moves_too(tmp_path, name, tokenizer_class, stated, real):
    folder = with_configured_token(tmp_path, name, tokenizer_class, stated)
    moved = ("<|new|>", stated, real, "tokenizer_config.json")
    assert open_vocabulary(folder).source.moved_ids == (moved,)


@pytest.mark.transformers
@pytest.mark.parametrize(("name", "tokenizer_class", "stated", "real"), CONFIGURED)
def test_transformers_moves_an_id_in_the_config(tmp_path, name, tokenizer_class, stated, real):
    folder = with_configured_token(tmp_path, name, tokenizer_class, stated)
    assert transformers_5().from_pretrained(folder).convert_tokens_to_ids("<|new|>") == real


def transformers_5():
    import transformers

    if transformers.__version__.startswith("4."):
        pytest.skip("transformers 4 builds its tokenizers in another way")
    return transformers.AutoTokenizer


CLASSES = [
    ("qwen-class", {"tokenizer_class": "Qwen2TokenizerFast"}, None, True),
    ("qwen-class", {"tokenizer_class": "Qwen3_5Tokenizer"}, None, True),
    ("qwen-class", {"tokenizer_class": "GPT2Tokenizer"}, "llama", True),
    ("qwen-class", {"tokenizer_class": "GPT2Tokenizer"}, "phi3", False),
    ("qwen-class", {"tokenizer_class": "PreTrainedTokenizerFast"}, "gpt2", False),
    ("qwen-class", {"tokenizer_class": "PreTrainedTokenizerFast"}, "qwen2", True),
    ("qwen-class", {}, "gpt2", True),
    ("chat-sound", {"tokenizer_class": "GPT2Tokenizer"}, None, False),
    ("chat-sound", {"tokenizer_class": "RobertaTokenizer", "add_prefix_space": True}, None, True),
    ("chat-sound", {"tokenizer_class": "GPTNeoXTokenizer"}, None, True),
    ("chat-sound", {"tokenizer_class": "CohereTokenizer"}, None, True),
    ("bert", {"tokenizer_class": "BertTokenizer"}, None, True),
    ("bert", {"tokenizer_class": "BertTokenizer", "do_lower_case": False}, None, False),
]


def with_class(tmp_path, name, config, model_type):
    if name == "bert":
        rules = inspector.load(FAULTS / "wp-phrase").rules.settings
        spec = rules | {"normalizer": rules["normalizer"] | {"lowercase": False}}
        spec["model"] = rules["model"] | {"vocab": {"[UNK]": 0, "a": 1}}
        write(tmp_path / "tokenizer.json", spec)
    else:
        shutil.copy(FAULTS / name / "tokenizer.json", tmp_path)
    if model_type:
        write(tmp_path / "config.json", {"model_type": model_type})
    return write(tmp_path / "tokenizer_config.json", config).parent


@pytest.mark.parametrize(("name", "config", "model_type", "differs"), CLASSES)
def test_a_class_with_other_rules_than_the_file_is_found(
    tmp_path, name, config, model_type, differs
):
    vocabulary = inspector.load(with_class(tmp_path, name, config, model_type))
    assert (text_cut_otherwise(vocabulary) is not None) == differs


@pytest.mark.transformers
@pytest.mark.parametrize(("name", "config", "model_type"), [case[:3] for case in CLASSES])
def test_the_rules_of_a_class_are_those_of_transformers(tmp_path, name, config, model_type):
    folder = with_class(tmp_path, name, config, model_type)
    vocabulary = inspector.load(folder)
    ours = PreTokenizer((vocabulary.source.class_rules or vocabulary).rules.settings)
    spec = json.loads(transformers_5().from_pretrained(folder).backend_tokenizer.to_str())
    theirs = PreTokenizer(spec | {"post_processor": None})
    texts = [*HARD_TEXTS, "नमस्ते"]
    assert list(map(ours, texts)) == list(map(theirs, texts))
