import json
import runpy
from pathlib import Path

import pytest
import tiktoken
from hypothesis import given
from hypothesis import strategies as st
from tiktoken.load import load_tiktoken_bpe

import inspector
from inspector.encoding.learn import learn_bpe, merge_word
from inspector.encoding.learn_fast import learn_fast
from inspector.encoding.tokenizers_library import Tokenizer
from inspector.encoding.training import PATTERN, corpus_of_counts, corpus_of_texts
from inspector.sources.choose import SAMPLE
from tests.support import ROOT

LOW = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
CORPUS = ROOT / "samples/corpus/german.txt"


def merges(rows):
    return ", ".join(f"{'+'.join(row['pair'])} {row['count']}" for row in rows)


def test_the_textbook_corpus_is_merged_until_no_pair_is_left():
    rows = inspector.train(LOW, 99)
    assert merges(rows) == (
        "e+s 9, es+t 9, l+o 7, lo+w 7, e+w 6, ew+est 6, n+ewest 6, d+est 3, i+dest 3, w+idest 3, "
        "e+r 2, low+er 2"
    )
    assert [row["symbols"] for row in rows] == [70, 61, 54, 47, 41, 35, 29, 26, 23, 20, 18, 16]
    assert rows[0]["runners_up"][0] == {"pair": ["s", "t"], "count": 9}


def test_ties_can_go_to_the_first_seen():
    assert inspector.train(LOW, 5, ties="first")[4]["pair"] == ["n", "e"]


def test_the_hug_corpus(cli):
    rows = cli.rows("train", "--counts", "hug:10,pug:5,pun:12,bun:4,hugs:5", "--merges", 7)
    assert merges(rows) == "u+g 20, u+n 16, h+ug 15, p+un 12, hug+s 5, p+ug 5, b+un 4"


def test_merging_goes_left_to_right_without_overlap():
    (row,) = inspector.train({"abab": 1}, 1)
    assert (row["count"], row["symbols"]) == (2, 2)
    assert merge_word((b"a",) * 3, (b"a", b"a")) == (b"aa", b"a")


@given(
    st.dictionaries(st.text("abc", min_size=1, max_size=8), st.integers(1, 4), max_size=8),
    st.sampled_from(["smallest", "first"]),
)
def test_the_fast_trainer_agrees_with_the_readable_one(counts, ties):
    words = corpus_of_counts(counts).words
    assert list(learn_fast(words, ties)) == list(learn_bpe(words, ties))


def test_a_corpus_read_in_blocks_is_the_same_corpus():
    text = CORPUS.read_text(encoding="utf-8")
    blocks = [text[start : start + 7] for start in range(0, len(text), 7)]
    assert corpus_of_texts([blocks]) == corpus_of_texts([[text]])


def test_both_saved_forms_load_in_their_libraries_and_agree(cli, monkeypatch):
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", "")
    for name in ("mine.json", "mine.tiktoken"):
        cli.out("train", CORPUS, "--merges", 200, "--save", name)
    text, ranks = "Die Straße ist 猫.", load_tiktoken_bpe("mine.tiktoken")
    ids = tiktoken.Encoding(
        "mine", pat_str=PATTERN, mergeable_ranks=ranks, special_tokens={}
    ).encode(text)
    assert Tokenizer(json.loads(Path("mine.json").read_bytes())).encode(text) == ids
    rows = cli.rows("tokenize", text, "-v", "mine.json", "-v", "mine.tiktoken")
    assert [row["ids"] for row in rows] == [ids, ids]
    assert cli.rows("diff", "-v", "mine.json", "-v", "mine.tiktoken")[0]["both"] == 456


def test_counted_words_are_saved_as_characters():
    inspector.train(LOW, 4, save_as="low.json")
    assert inspector.tokenize(inspector.load("low.json"), "lowest")["pieces"] == ["low", "est"]


@pytest.mark.parametrize("counts", ["low", "low:0", "low:x"])
def test_bad_counts_are_refused(cli, counts):
    assert "low:5,lower:2" in cli("train", "--counts", counts, "--merges", 1).refusal


def test_the_sample_is_what_its_script_makes_and_holds_planted_spam(tmp_path):
    runpy.run_path(str(ROOT / "scripts/make_sample.py"))["main"](tmp_path / "sample.tiktoken")
    assert (tmp_path / "sample.tiktoken").read_bytes() == SAMPLE.read_bytes()
    assert inspector.families(inspector.load("sample"))[0]["category"] == "gambling"
