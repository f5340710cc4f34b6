"""The lists of CLIP, RWKV, js-tiktoken, fairseq, Marian, minbpe and llama2.c."""

import json
import pickle
import shutil
import struct
from itertools import product

import pytest
import sentencepiece

import inspector
from inspector.core.spelling import BYTE_TABLE
from tests.loaders.samples import FORMATS, all_samples, text_samples
from tests.support import FAULTS, path_of, real


def loaded(tmp_path, content, name="file"):
    (path := tmp_path / name).write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    return inspector.load(path)


def ids(vocabulary, text):
    return inspector.tokenize(vocabulary, text)["ids"]


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_is_recognised_and_pickles(tmp_path, name):
    vocabulary = loaded(tmp_path, all_samples()[name])
    assert vocabulary.format == name.removeprefix("prefixed ")
    assert pickle.loads(pickle.dumps(vocabulary)).digest == vocabulary.digest


def test_clip_uses_as_many_merges_as_give_49408_tokens(tmp_path):
    merges = "".join(f"{left} {right}\n" for left, right in product(BYTE_TABLE, repeat=2))
    vocabulary = loaded(tmp_path, '"bpe_simple_vocab_16e6.txt#version: 0.2\n' + merges)
    assert (len(vocabulary), vocabulary[49407].text) == (49408, "<|endoftext|>")


def test_clip_s_merge_list_is_the_vocabulary_of_its_folder():
    alone, folder = (inspector.load(FAULTS / n) for n in ("clip-merges.txt.gz", "clip-folder"))
    assert alone.digest == folder.digest
    assert ids(alone, "The otter, the River 42") == [513, 529, 267, 513, 525, 275, 273]


def test_clip_repairs_a_text_first_as_its_own_code_does():
    vocabulary = inspector.load(FAULTS / "clip-merges.txt.gz")
    assert ids(vocabulary, "it\u2019s\uff0c <b> &amp;") == ids(vocabulary, "it's, <b> &")
    assert ids(vocabulary, "ΣΟΣ") == ids(vocabulary, "σος")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("4 'a' + open('made', 'w').name + '' 5", "line 4 is not"),
        ("4 b'é' 2", "line 4 is not"),
        ("4 '\\ud800' 3", "line 4 is not"),
        ("4 'ab' 3", "not as long"),
        ("3 'ab' 2", "id 3"),
    ],
)
def test_an_rwkv_line_is_one_string_of_its_stated_length(tmp_path, line, cause):
    with pytest.raises(inspector.InspectorError, match=cause):
        loaded(tmp_path, f"1 'a' 1\n2 'b' 1\n3 'c' 1\n{line}\n")


@pytest.mark.parametrize("form", ["export default {};\n", "module.exports = {};"])
def test_js_ranks_in_a_module_are_those_of_the_json(tmp_path, form):
    clean = text_samples()["js-tiktoken"]
    module = loaded(tmp_path, form.format(clean.decode()), "ranks.js")
    assert module.digest == loaded(tmp_path, clean).digest


@pytest.mark.parametrize("ranks", ["! 0 YQ== Yg==\n! 7 YWI=", "YQ== 0\nYg== 1\nYWI= 7\n"])
def test_js_ranks_may_have_gaps(tmp_path, ranks):
    spec = {"pat_str": r"\w+", "special_tokens": {"<end>": 4}, "bpe_ranks": ranks}
    vocabulary = loaded(tmp_path, json.dumps(spec))
    assert {t.id: t.text for t in vocabulary} == {0: "a", 1: "b", 4: "<end>", 7: "ab"}
    assert ids(vocabulary, "abb") == [7, 1]


def test_only_claude_s_ranks_apply_nfkc(tmp_path):
    spec = {"pat_str": ".", "bpe_ranks": "! 5 Mg== wg== sg=="}
    assert ids(loaded(tmp_path, json.dumps(spec)), "²") == [6, 7]
    names = ["<EOT>", "<META>", "<META_START>", "<META_END>", "<SOS>"]
    spec["special_tokens"] = {name: token_id for token_id, name in enumerate(names)}
    assert ids(loaded(tmp_path, json.dumps(spec)), "²") == [5]


def test_a_fairseq_dictionary_looks_up_pieces_and_says_that_it_does_not_split(tmp_path):
    vocabulary = loaded(tmp_path, "the 9\not@@ 5\nter 5\nmadeupword0000 0\n")
    assert [t.display for t in vocabulary if t.kind == "text"] == ["the␣", "ot", "ter␣"]
    row = inspector.tokenize(vocabulary, "the ot@@ ter otter")
    assert row["ids"] == [4, 5, 6, 3]
    assert "BPE codes" in row["notes"][0]


def test_fairseq_repeats_a_token_only_where_the_line_allows_it(tmp_path):
    assert ids(loaded(tmp_path, "a 9\nb 8\na 7 #fairseq:overwrite\n"), "a b") == [6, 5]
    with pytest.raises(inspector.InspectorError, match="line 3 repeats the token 'a'"):
        loaded(tmp_path, "a 9\nb 8\na 7\n")


def test_a_list_of_tokens_and_ids_is_not_read_as_counts(tmp_path):
    assert loaded(tmp_path, "<blk> 0\na 1\nb 2\nc 3\n")[1].text == "a"


def test_every_key_of_marian_s_yaml_is_text(tmp_path):
    content = '</s>: 0\n<unk>: 1\nno: 2\nnull: 3\n007: 4\n"\\x01": 5\n? long\n: 6\n<<: 7\n'
    texts = [token.text for token in loaded(tmp_path, content)]
    assert texts[2:] == ["no", "null", "007", "\x01", "long", "<<"]


@pytest.mark.parametrize(
    "line", ["a: *first", "a: [1]", "a: {b: 2}", "a: !!python/name:os.getcwd", "a: " + "[" * 9999]
)
def test_marian_s_yaml_is_one_flat_map(tmp_path, line):
    with pytest.raises(inspector.InspectorError, match="line 5"):
        loaded(tmp_path, f"</s>: &first 0\n<unk>: 1\nx: 2\ny: 3\n{line}\n")


def test_minbpe_with_no_pattern_merges_across_spaces(tmp_path):
    vocabulary = loaded(tmp_path, "minbpe v1\n\n1\n<|end|> 300\n97 32\n256 98\n")
    assert ids(vocabulary, "a b a") == [257, 32, 97]
    assert (vocabulary[257].parent_ids, vocabulary[300].kind) == ((256, 98), "special")


def test_minbpe_s_listing_leads_to_its_model(tmp_path):
    listing = "[\\u0000] 0\n[\\u0001] 1\n"
    with pytest.raises(inspector.InspectorError, match=r"Give the \.model"):
        loaded(tmp_path, listing, "mine.vocab")
    shutil.copy(FAULTS / "minbpe.model", tmp_path / "mine.model")
    assert loaded(tmp_path, listing, "mine.vocab")[257].text == "the"


@pytest.mark.parametrize("bytes_as_characters", [False, True])
def test_a_llama2c_export_is_its_sentencepiece_model(tmp_path, bytes_as_characters):
    model = sentencepiece.SentencePieceProcessor(model_file=str(path_of("mistral")))
    pieces = [model.id_to_piece(n).replace("▁", " ") for n in range(len(model))]
    pieces[1:3] = "\n<s>\n", "\n</s>\n"
    if bytes_as_characters:
        pieces[3:259] = map(chr, range(256))
    records = (
        struct.pack("<fI", model.get_score(n), len(data)) + data
        for n, data in enumerate(map(str.encode, pieces))
    )
    vocabulary = loaded(tmp_path, struct.pack("<I", 48) + b"".join(records))
    assert vocabulary.digest == real("mistral").digest
    assert ids(vocabulary, text := " Two  otters\n🦦") == model.encode(text)


def test_a_merge_list_with_a_prefix_opens_alone_and_without_its_header(tmp_path):
    vocabulary = loaded(tmp_path, text_samples()["prefixed merges"].partition(b"\n")[2])
    (token,) = vocabulary.find("ter", continuation=True)
    assert [(part.text, part.continuation) for part in token.parents] == [("t", True), ("er", True)]


def test_plain_text_codes_with_letters_of_the_byte_table_are_not_bytes(tmp_path):
    assert loaded(tmp_path, "#version: 0.2\nč e\nče ł</w>\n").find("čeł ")


def test_a_vocab_txt_loses_spaces_and_tabs_only_at_the_end_of_a_line(tmp_path):
    vocabulary = loaded(tmp_path, "[UNK] \na\t\n b\n\u2028\n\u3000\n##c \t\n")
    assert [token.text for token in vocabulary] == ["[UNK]", "a", " b", "\u2028", "\u3000", "c"]
