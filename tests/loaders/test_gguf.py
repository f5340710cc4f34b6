"""GGUF files encode as in llama.cpp. The right ids are its own, or follow from its source."""

import pytest

import inspector
from inspector.core.rules import pipeline, split_steps
from inspector.core.spelling import BYTE_TABLE, byte_piece
from inspector.encoding.encoders import encoder_for
from inspector.encoding.pretokenizer import PreTokenizer
from inspector.loaders.gguf_names import SCHEMES
from tests.loaders.samples import gguf
from tests.support import path_of

BYTE_PIECES = [byte_piece(byte) for byte in range(256)]


@pytest.fixture
def load(tmp_path):
    def load(**keys):
        (tmp_path / "v.gguf").write_bytes(gguf(**keys))
        return inspector.load(tmp_path / "v.gguf")

    return load


def entries(vocabulary, text):
    row = inspector.tokenize(vocabulary, text, trace=True)
    assert row["trace_ids"] == row["ids"]
    return [vocabulary.entries[token_id] for token_id in row["ids"]]


def cuts(name, text):
    steps = split_steps(*SCHEMES[name].patterns)
    pretokens = PreTokenizer(pipeline({}, pre_tokenizer=steps).settings)(text)
    return [pretoken.data.decode() for pretoken in pretokens]


@pytest.mark.parametrize("model", ["phi-3", "falcon"])
def test_all_46_cases_of_llama_cpp_pass(model):
    file = f"gguf/ggml-vocab-{model}.gguf"
    texts = path_of(f"{file}.inp").read_bytes().decode().split("\n__ggml_vocab_test__\n")[:-1]
    expected = [
        list(map(int, line.split())) for line in path_of(f"{file}.out").read_text().splitlines()
    ]
    assert len(texts) == 46
    assert encoder_for(inspector.load(path_of(file))).encode_batch(texts) == expected


def test_each_of_the_101_names_keeps_all_of_a_text():
    text = "It's  1234567 приветМир 中文，한글\r\n\n  "
    assert len(SCHEMES) == 101
    for name in {scheme.patterns: name for name, scheme in SCHEMES.items()}.values():
        assert "".join(cuts(name, text)) == text, name


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("gpt-4o", "McDonald приветМир", ["Mc", "Donald", " приветМир"]),
        ("kimi-k2", "McDonald中文", ["McDonald", "中文"]),
        ("tekken-num3", "1234567", ["1", "234", "567"]),
        ("superbpe", "a b 1234567", ["a b ", "1", "234", "567"]),
        ("falcon", "a`1234", ["a", "`", "123", "4"]),
        ("exaone-moe", "two words 1", ["two words", " ", "1"]),
    ],
)
def test_a_name_gives_its_chain_of_patterns(name, text, expected):
    assert cuts(name, text) == expected


def test_a_missing_or_unknown_name_is_a_stated_guess(load):
    keys = {"model": "gpt2", "tokens": list(BYTE_TABLE), "merges": ["a b"]}
    assert "llama.cpp's default is a guess" in load(**keys).guess
    assert "'future' is unknown" in load(**keys, pre="future").guess
    assert load(**keys, pre="default").guess is None


def test_an_entry_outside_the_byte_table_is_never_written(load):
    vocabulary = load(model="gpt2", pre="glm4", tokens=[*BYTE_TABLE, "中"], merges=["a b"])
    assert inspector.tokenize(vocabulary, "中")["ids"] == list("中".encode())


@pytest.mark.parametrize(
    ("keys", "text", "expected"),
    [
        ({"pre": "sarvam-moe"}, "a a\nb", ["a", "▁a", "\n", "<0x62>"]),
        ({"pre": "mmbert"}, "a a\na", ["▁a", "▁a", "\n", "▁a"]),
        ({"pre": "mmbert"}, " a\n a", ["▁a", "\n", "▁a"]),
        ({"pre": "mmbert"}, "\na", ["\n", "▁a"]),
        ({"pre": "domyn-small", "metaspace.prepend_scheme": "first"}, "a\na", ["▁a", "\n", "a"]),
        ({"pre": "soprano"}, "A \t?", ["a", " ", "<unk>"]),
        ({"model": "whitespace", "pre": "whitespace"}, "a A", ["a", "<0x41>"]),
        ({"model": "whitespace", "pre": "whitespace", "normalizer.lowercase": 1}, "a A", ["a"] * 2),
    ],
)
def test_some_names_are_not_byte_level(load, keys, text, expected):
    tokens = ["<unk>", "▁", "a", "▁a", "\n", " ", *BYTE_PIECES]
    assert (
        entries(load(**{"model": "gpt2"} | keys, tokens=tokens, merges=["▁ a"]), text) == expected
    )


def test_a_byte_with_no_piece_is_dropped_and_keeps_its_neighbours_apart(load):
    vocabulary = load(model="gemma4", tokens=["a", "aa", "<0x0A>"], merges=["a a"])
    assert entries(vocabulary, "a?a\naa") == ["a", "a", "<0x0A>", "aa"]
    assert "Can't spell ?" in inspector.tokenize(vocabulary, "a?")["notes"][0]


def test_text_after_a_user_defined_piece_gets_a_space_and_a_control_name_is_plain(load):
    tokens = ["<unk>", "<x>", "</s>", "▁", "a", "▁a", *BYTE_PIECES]
    vocabulary = load(model="llama", tokens=tokens, token_type=[2, 4, 4, 1, 1, 1] + [6] * 256)
    assert entries(vocabulary, "a<x>a") == ["▁a", "<x>", "▁a"]
    assert "</s>" not in entries(vocabulary, "</s>")


def test_pieces_that_sentencepiece_would_refuse_still_encode(load):
    vocabulary = load(model="llama", tokens=["", "▁", "a", "▁a", *BYTE_PIECES])
    assert entries(vocabulary, "ab") == ["▁a", "<0x62>"]


def test_a_unigram_file_applies_nfc_and_names_its_unknown_piece(load):
    keys = {"tokens": ["é", "e", "?"], "token_type": [1, 1, 3], "unknown_token_id": 2}
    assert entries(load(model="t5", **keys, **{"normalizer.nfc": 1}), "e\u0301x") == ["é", "?"]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, "e"),
        ({"normalizer.lowercase": 0}, "É"),
        ({"normalizer.lowercase": 0, "normalizer.strip_accents": 1}, "E"),
    ],
)
def test_wordpiece_strips_accents_when_it_lower_cases_unless_told(load, keys, expected):
    vocabulary = load(model="bert", tokens=["[UNK]", "▁e", "▁E", "▁É"], **keys)
    assert entries(vocabulary, "É") == [expected]


def test_rwkv_tokens_are_unescaped_and_the_longest_wins(load):
    vocabulary = load(model="rwkv", tokens=["a", r"a\n", r"\xe4\xb8", r"\xad", "\\\\"])
    assert inspector.tokenize(vocabulary, "a\n中\\a")["ids"] == [1, 2, 3, 4, 0]


def test_plamo_is_listed_and_refuses_to_encode(load):
    vocabulary = load(model="plamo2", tokens=["a b", "<0x0A>"])
    assert [token.data for token in vocabulary] == [b"a b", b"\n"]
    with pytest.raises(inspector.InspectorError, match="PLaMo"):
        inspector.tokenize(vocabulary, "a")
