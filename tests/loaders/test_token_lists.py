"""The lists of k2, sherpa, WeNet and CTranslate2, and merge lists with white space in a token."""

import json
import random
import shutil

import pytest
import sentencepiece

import inspector
from inspector.core.spelling import BYTE_TABLE
from inspector.sources.choose import open_vocabulary
from tests.support import FAULTS

PIECES = ["<blk>", "<unk>", "▁the", "▁", "ot", "<0xE4>", "中", "\u3000", "#0"]
BYTES = [b"<blk>", b"<unk>", b" the", b" ", b"ot", b"\xe4", "中".encode(), "\u3000".encode(), b"#0"]


def load(tmp_path, text, name="tokens.txt"):
    (tmp_path / name).write_bytes(text.encode())
    return open_vocabulary(tmp_path / name)


@pytest.mark.parametrize("gap", [" ", "\t", "   "])
@pytest.mark.parametrize("order", [list, reversed, lambda rows: sorted(rows, key=lambda r: r[1])])
def test_a_symbol_table_gives_the_ids_that_it_states(tmp_path, gap, order):
    rows = order(list(enumerate(PIECES)))
    vocabulary = load(tmp_path, "".join(f"{token}{gap}{i}\n" for i, token in rows))
    assert (vocabulary.format, list(vocabulary.data)) == ("symbol-table", BYTES)
    assert set(vocabulary.reserved) == {0, 1, 8}


def test_a_long_table_that_is_sorted_by_token_is_not_taken_for_counts(tmp_path):
    words = [f"w{number}" for number in range(20_000)]
    random.Random(0).shuffle(words)
    vocabulary = load(tmp_path, "\n".join(sorted(f"{w} {i}" for i, w in enumerate(words))))
    assert list(vocabulary.entries) == words


def test_a_table_for_speech_synthesis_has_a_space_and_ids_with_two_names(tmp_path):
    vocabulary = load(tmp_path, "_ 0\n  1\na 2\nA 2\nb 3\nc 4\nd 7\n")
    assert [(token.id, token.text) for token in vocabulary][1:3] == [(1, " "), (2, "a")]
    assert vocabulary.ids[-1] == 7
    assert "Left out 1 line" in vocabulary.source.notices[0]


def test_a_table_of_words_that_look_like_base64_is_no_tiktoken_file(tmp_path):
    assert load(tmp_path, "<eps> 0\nable 1\nalso 2\narea 3\n")[3].text == "area"


def test_a_damaged_line_of_a_table_is_named(tmp_path):
    lines = [f"t{number} {number}" for number in range(30)]
    with pytest.raises(inspector.InspectorError, match="line 31 is not a token, a space and an id"):
        load(tmp_path, "\n".join([*lines, "t30"]))


@pytest.mark.parametrize("dump", [json.dumps, "\n".join])
@pytest.mark.parametrize(
    ("tokens", "last"),
    [
        (["<unk>", "<s>", "t", "▁the"], b" the"),
        (["<unk>", "<s>", "▁t", "▁;\r"], b" ;\r"),
        (["<blank>", "</s>", "ot@@", "ter"], b"ter "),
        ([*BYTE_TABLE[33:40], "<|endoftext|>", "ĠÃ©"], " é".encode()),
    ],
)
def test_a_list_of_tokens_is_read_in_its_own_spelling(tmp_path, dump, tokens, last):
    vocabulary = load(tmp_path, dump(tokens))
    assert (vocabulary.format, vocabulary[len(tokens) - 1].data) == ("token-list", last)


@pytest.mark.parametrize(
    "text",
    [
        '["otter", "heron", "reed"]',
        '["The otter swims.", "<unk>", "A heron stands."]',
        '["Ġ t", "h e", "Ġt he"]',
        "width: 0\nheight: 1\ndepth: 2\n",
        "Chapter 1\nChapter 2\nChapter 3\n",
    ],
)
def test_other_lists_are_refused(tmp_path, text):
    with pytest.raises(inspector.InspectorError, match="not a vocabulary"):
        load(tmp_path, text)


@pytest.mark.parametrize("name", ["units.txt", "shared_vocabulary.json"])
def test_in_a_folder_the_list_gives_the_ids_and_the_model_splits(tmp_path, name):
    model = shutil.copy(FAULTS / "marian" / "source.spm", tmp_path / "bpe.model")
    library = sentencepiece.SentencePieceProcessor(model_file=str(model))
    tokens = ["<blank>", *sorted(map(library.id_to_piece, range(len(library))))]
    table = "".join(f"{token} {i}\n" for i, token in enumerate(tokens))
    load(tmp_path, table if name == "units.txt" else json.dumps(tokens), name)
    expected = list(map(tokens.index, library.encode("the otter swims", out_type=str)))
    assert inspector.tokenize(inspector.load(tmp_path), "the otter swims")["ids"] == expected


MERGES = [("o", "t"), ("ot", "\r"), ("\r", "\n"), ("t", "\n"), ("t\n", "\n"), ("\n", "o")]
MERGES += [(" ", "ot"), ("t", " "), (" ", " "), ("ot", "\r\n"), ("o", "o"), ("oo", "\n")]


@pytest.mark.parametrize("mark", ["", "##"])
def test_merges_with_white_space_are_told_apart_by_the_vocabulary(tmp_path, mark):
    entries = [*" \r\not", *(mark + entry for entry in [*" \r\not", *map("".join, MERGES)])]
    entries = list(dict.fromkeys(entries))
    (tmp_path / "vocab.json").write_text(json.dumps({e: i for i, e in enumerate(entries)}))
    text = "#version: 0.2\n" + "".join(f"{mark}{left} {mark}{right}\n" for left, right in MERGES)
    (tmp_path / "merges.txt").write_bytes(text.encode())
    vocabulary = open_vocabulary(tmp_path)
    merged = list(vocabulary)[-len(MERGES) :]
    assert [tuple(parent.text for parent in token.parents) for token in merged] == MERGES
    assert "can't read it back" in vocabulary.source.warnings[0]


def test_without_its_vocabulary_such_a_merge_list_is_refused_with_the_cause(tmp_path):
    with pytest.raises(inspector.InspectorError, match=r"line 3 .* carriage return"):
        open_vocabulary(shutil.copy(FAULTS / "cr-last" / "merges.txt", tmp_path))


@pytest.mark.parametrize("space", ["\xa0", "\u3000", "\u2003 ", "\x85"])
def test_any_white_space_after_a_word_of_a_vocab_txt_is_dropped(tmp_path, space):
    vocabulary = load(tmp_path, f"[UNK]\nblue{space}\n##s{space}\n\u2028\n##\u2028\na\x1c\n")
    assert list(vocabulary.entries)[1:] == ["blue", "##s", "\u2028", "##\u2028", "a\x1c"]
