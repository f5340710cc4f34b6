"""The config files beside a vocabulary. Expected ids are those of transformers."""

import json
import shutil

import pytest
import sentencepiece

import inspector
from inspector.loaders.companions import needed
from inspector.loaders.detect import best_files
from tests.loaders.samples import text_samples, trained_sentencepiece
from tests.support import FAULTS, write_ranks

TEXT = "the otter in the reeds"
MARIAN_IDS = [26, 21, 11, 26, 17, 21, 21, 8, 26, 13, 26, 21, 11, 29]


def folder(tmp_path, source=None, **json_files):
    """Copy a folder of hard inputs. Each keyword replaces a JSON file, or with None drops it."""
    path = tmp_path / "model"
    path.mkdir()
    for file in (FAULTS / source).iterdir() if source else ():
        shutil.copyfile(file, path / file.name)
    for name, content in json_files.items():
        (path / f"{name}.json").unlink(missing_ok=True)
        if content is not None:
            (path / f"{name}.json").write_text(json.dumps(content))
    return path


def ids(path, text):
    row = inspector.tokenize(inspector.load(path), text, trace=True)
    assert row["trace_ids"] == row["ids"]
    return row["ids"]


@pytest.mark.parametrize("given", ["", "vocab.json", "source.spm"])
@pytest.mark.parametrize("config", [None, {"source_lang": "en"}])
def test_marian_has_the_ids_of_its_vocab_json_whichever_file_is_given(tmp_path, given, config):
    assert ids(folder(tmp_path, "marian", tokenizer_config=config) / given, TEXT) == MARIAN_IDS


def test_marian_without_its_vocab_json_is_refused(cli, tmp_path):
    path = folder(
        tmp_path, "marian", vocab=None, tokenizer_config=None, config={"model_type": "marian"}
    )
    assert "vocab.json" in cli("info", "-v", path).refusal


def test_a_lone_source_spm_says_that_its_ids_are_not_the_model_s(cli, tmp_path):
    path = folder(tmp_path, "marian", vocab=None, tokenizer_config=None)
    assert "has its own in a vocab.json" in cli("info", "-v", path).err
    (path / "vocab.json").write_text('{"a": 0, "b')
    assert "cut off" in cli("info", "-v", path).refusal


def test_a_marian_language_code_is_one_token(tmp_path):
    vocab = json.loads((FAULTS / "marian/vocab.json").read_bytes()) | {">>fra<<": 34}
    assert ids(folder(tmp_path, "marian", vocab=vocab), ">>fra<< the 猫") == [34, 26, 21, 11, 26, 1]


@pytest.mark.parametrize("model_type", ["bpe", "unigram"])
@pytest.mark.parametrize("name", ["dict.txt", "opus.vocab.yml"])
def test_a_dictionary_beside_a_sentencepiece_model_gives_the_ids(tmp_path, name, model_type):
    (tmp_path / "spm.model").write_bytes(proto := trained_sentencepiece(model_type))
    model = sentencepiece.SentencePieceProcessor(model_proto=proto)
    pieces = sorted(map(model.id_to_piece, range(3, len(model))))
    id_of = {piece: token_id for token_id, piece in enumerate(pieces, 4)}
    lines = [f"{piece} 1" for piece in pieces]
    if name.endswith(".yml"):
        lines = [
            "</s>: 0",
            "<unk>: 1",
            *(f"{json.dumps(p)}: {i}" for p, i in id_of.items()),
        ]
    (tmp_path / name).write_text("\n".join(lines), "utf-8")
    expected = [id_of[piece] for piece in model.encode(TEXT, out_type=str)]
    assert ids(tmp_path, TEXT) == ids(tmp_path / name, TEXT) == expected


@pytest.mark.parametrize(
    ("name", "shift", "last"),
    [
        ("XLMRobertaTokenizerFast", 1, "<mask>"),
        ("CamembertTokenizer", 4, "<mask>"),
        ("PegasusTokenizer", 103, None),
        ("T5Tokenizer", 0, "<extra_id_0>"),
    ],
)
def test_a_class_moves_the_pieces_and_adds_its_own_tokens(tmp_path, name, shift, last):
    path = folder(tmp_path, tokenizer_config={"tokenizer_class": name})
    (path / "spiece.model").write_bytes(proto := trained_sentencepiece("unigram"))
    model = sentencepiece.SentencePieceProcessor(model_proto=proto)
    assert ids(path, TEXT) == [token_id + shift for token_id in model.encode(TEXT)]
    vocabulary = inspector.load(path)
    assert vocabulary.entries[-1] == (last or model.id_to_piece(len(model) - 1))
    assert vocabulary.guess is None


def test_a_model_file_chosen_over_a_tokenizer_json_keeps_its_ids_and_says_so(cli, tmp_path):
    path = folder(tmp_path, config={"model_type": "xlm-roberta"}, tokenizer={})
    (path / "spiece.model").write_bytes(trained_sentencepiece("unigram"))
    assert len(inspector.load(path / "spiece.model")) == 200
    assert "own are in tokenizer.json" in cli("info", "-v", path / "spiece.model").err


@pytest.mark.parametrize(("legacy", "expected"), [(False, [50, 34, 3]), (True, [50, 5])])
def test_an_added_token_beside_a_sentencepiece_model_is_matched(tmp_path, legacy, expected):
    config = {"tokenizer_class": "LlamaTokenizer", "legacy": legacy}
    assert ids(folder(tmp_path, "spm-added", tokenizer_config=config), "<|turn|>the") == expected


def test_beside_ranks_an_added_token_is_matched_and_a_special_one_is_text(tmp_path):
    tokens = {"256": {"content": "[B]", "special": True}, "260": {"content": "otter"}}
    path = folder(tmp_path, tokenizer_config={"added_tokens_decoder": tokens})
    write_ranks(path / "tiktoken.model", [])
    assert ids(path, "[B]otters") == [*b"[B]", 260, *b"s"]


def test_an_added_token_beside_an_uncased_vocab_txt_matches_in_any_case(tmp_path):
    assert ids(folder(tmp_path, "wp-phrase", added_tokens={"otter": 9}), "Otter red") == [9, 5]


def test_a_config_adds_tokens_to_a_tokenizer_json_but_not_to_a_file_of_another_name(tmp_path):
    path = folder(tmp_path, added_tokens={"otter": 400})
    for name in ("tokenizer.json", "trained.json"):
        (path / name).write_bytes(text_samples()["tokenizer.json"])
    assert ids(path, "otter") == [400]
    assert 400 not in inspector.load(path / "trained.json")


def test_a_config_that_contradicts_the_file_adds_nothing_and_says_so(cli, tmp_path):
    path = folder(tmp_path, "spm-added", added_tokens={"new": 50, "other": 20})
    assert len(inspector.load(path)) == 50
    assert "gives id 20 to 'other'" in cli("info", "-v", path).err


def test_a_damaged_config_and_a_special_token_with_no_id_are_named(cli, tmp_path):
    path = folder(tmp_path, "spm-added", special_tokens_map={"pad_token": "<nowhere>"})
    assert "'<nowhere>'" in cli("info", "-v", path).err
    (path / "added_tokens.json").write_text('{"quokka": ')
    assert "Added tokens may be missing" in cli("info", "-v", path).err


@pytest.mark.parametrize("source", ["spm-added", "wp-phrase", "clip-folder", "kimi-like"])
def test_an_unknown_class_is_a_stated_guess_on_which_no_defect_rests(tmp_path, source):
    path = folder(tmp_path, source, tokenizer_config={"tokenizer_class": "NovelTokenizer"})
    vocabulary = inspector.load(path)
    assert "NovelTokenizer" in inspector.tokenize(vocabulary, "the")["notes"][0]
    assert not {row["type"] for row in inspector.defects(vocabulary)} & {"dead", "no-round-trip"}


@pytest.mark.parametrize(
    ("options", "pieces", "guessed"),
    [
        ({"word_tokenizer_type": "sudachi"}, ["新聞", "を"], "Sudachi"),
        ({"word_tokenizer_type": "basic"}, ["新聞", "##を"], None),
        (
            {"word_tokenizer_type": "mecab", "subword_tokenizer_type": "character"},
            [*"新聞を"],
            None,
        ),
    ],
)
def test_japanese_bert_is_a_guess_only_where_it_needs_a_tool(tmp_path, options, pieces, guessed):
    path = folder(tmp_path, tokenizer_config={"tokenizer_class": "BertJapaneseTokenizer"} | options)
    entries = ["[UNK]", "新", "聞", "を", "##を", "新聞"]
    (path / "vocab.txt").write_text("\n".join(entries), "utf-8")
    assert ids(path, "新聞を") == list(map(entries.index, pieces))
    guess = inspector.load(path).guess
    assert guessed in guess if guessed else guess is None


def test_a_class_whose_merges_and_tokens_differ_opens_and_says_that_it_cannot_encode(cli, tmp_path):
    vocab = {"<unk>": 0, "a": 1, "ot@@": 2, "ter": 3}
    path = folder(tmp_path, vocab=vocab, tokenizer_config={"tokenizer_class": "CTRLTokenizer"})
    (path / "merges.txt").write_text("#version: 0.2\no t\ne r</w>\nt er</w>\n")
    assert [token.display for token in inspector.load(path)] == ["<unk>", "a␣", "ot", "ter␣"]
    assert "CTRLTokenizer" in cli("tokenize", "otter", "-v", path).refusal


def test_wav2vec2_honours_its_options(tmp_path):
    vocab = {"[UNK]": 0, "_": 1, "A": 2, "ch": 3}
    config = {
        "word_delimiter_token": "_",
        "do_lower_case": True,
        "unk_token": "[UNK]",
        "target_lang": "eng",
    }
    path = folder(
        tmp_path,
        vocab={"deu": {"|": 0}, "eng": vocab},
        tokenizer_config=config,
        config={"model_type": "wav2vec2"},
    )
    assert ids(path, "a a? ch a") == [2, 1, 2, 0, 3, 2]
    assert inspector.load(path)[1].text == " "


def test_a_pad_token_that_text_needs_is_not_lost(tmp_path):
    config = {"tokenizer_class": "CLIPTokenizer", "pad_token": "!"}
    assert ids(folder(tmp_path, "clip-folder", tokenizer_config=config), "the!") == [513, 0]


def test_add_prefix_space_puts_a_space_before_the_text(tmp_path):
    config = {"tokenizer_class": "RobertaTokenizer", "add_prefix_space": True}
    path = folder(tmp_path, tokenizer_config=config)
    (path / "vocab.json").write_bytes(text_samples()["vocab.json"])
    (path / "merges.txt").write_bytes(b"".join(text_samples()["merges"].splitlines(True)[:101]))
    assert ids(path, "the") == ids(path, " the") == [262]


@pytest.mark.parametrize(
    "source", ["marian", "spm-added", "kimi-like", "clip-folder", "ctc", "ja-mecab", "hash-bpe"]
)
def test_a_download_brings_every_file_that_is_read(source):
    names = [file.name for file in (FAULTS / source).iterdir()]
    best = best_files(names)[0]
    read = {file.name for file in inspector.load(FAULTS / source).source.files}
    assert {best, *needed(best, [*names, "model.safetensors", "other/vocab.json"])} == read
