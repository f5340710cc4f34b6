import json

import pytest

import inspector
from inspector.analysis.origin.ancestry.relatives import catalogue_name
from inspector.analysis.origin.mixture import era
from inspector.sources.catalogue import BY_NAME
from tests.support import DATA, path_of, real, write_ranks

FETCHED = [line.split("\t")[0] for line in (DATA / "vocabs.tsv").read_text().splitlines()[1:]]
COMPANIONS = (".txt", "config.json", "vocab.json", "added_tokens.json", ".inp", ".out")
REAL_FILES = ["r50k", "p50k_base.tiktoken", *(f for f in FETCHED if not f.endswith(COMPANIONS))]
RELEASED = {
    "xlm-roberta-base/sentencepiece.bpe.model": 2019,
    "j2/j2-tokenizer.model": 2023,
    "aranizer/SP_tokenizer_86.0K.json": 2024,
}
"""The years of the files that are not in the catalogue."""


def years(vocabulary):
    return [row["year"] for row in inspector.era(vocabulary)]


def test_gpt2_is_dated_before_its_release_and_after_2014():
    assert 2015 <= years(real("gpt2"))[0] <= 2018


@pytest.mark.sweep
def test_o200k_knows_covid():
    assert years(real("o200k"))[0] >= 2020


@pytest.mark.sweep
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("file", REAL_FILES)
def test_no_vocabulary_is_dated_later_than_its_release(file):
    vocabulary = inspector.load(path_of(file))
    name = vocabulary.source.known_as or catalogue_name(vocabulary)
    released = int(BY_NAME[name].released[:4]) if name else RELEASED[file]
    assert max(years(vocabulary), default=0) <= released


def test_only_a_whole_word_dates_the_text_and_the_newest_comes_first(tmp_path):
    tokens = [" Brexit", "-COVID", "比特币", " ChatGPTs", "unbrexit", " corona", "新冠", "ipados"]
    rows = inspector.era(inspector.load(write_ranks(tmp_path / "a.tiktoken", tokens)))
    found = [(row["text"], row["year"]) for row in rows]
    assert found == [("-COVID", 2020), (" Brexit", 2012), ("比特币", 2008)]


def test_a_piece_of_an_older_word_dates_nothing(tmp_path):
    assert not years(inspector.load(write_ranks(tmp_path / "a.tiktoken", [" Covid", " Covidien"])))
    (tmp_path / "vocab.txt").write_text("[UNK]\n##covid\nbrexit\n")
    assert years(inspector.load(tmp_path / "vocab.txt")) == [2012]


def test_a_token_that_was_added_by_hand_dates_nothing(tmp_path):
    model = {"type": "BPE", "vocab": {"a": 0, "Brexit": 1}, "merges": []}
    added = [{"id": 2, "content": "ChatGPT", "special": False}]
    (tmp_path / "t.json").write_text(json.dumps({"model": model, "added_tokens": added}))
    vocabulary = inspector.load(tmp_path / "t.json")
    assert vocabulary[2].kind == "added" and years(vocabulary) == [2012]


def test_a_date_from_an_appended_block_holds_only_for_that_block(tmp_path):
    trained = inspector.load(DATA / "mixtures/1.tiktoken.gz").data[256:]
    appended = [*(chr(0x4E00 + n) + "的" for n in range(600)), "文心一言"]
    path = write_ranks(tmp_path / "a.tiktoken", [" Brexit", *trained, *appended])
    note = era.run(inspector.load(path)).notes[0]
    assert note.startswith("2023 holds for the tokens appended from id 8001 on.")


def test_the_answer_says_no_earlier_than_and_that_a_missing_word_proves_little(cli, tmp_path):
    out = " ".join(cli.out("mixture", "--era", "-v", path_of("gpt2")).split())
    assert "no earlier than 2016" in out and "A missing word proves little" in out
    out = cli.out("mixture", "--era", "-v", write_ranks(tmp_path / "a.tiktoken", ["ab"]))
    assert out.startswith("No token of a.tiktoken dates") and "proves little" in out


def test_each_word_is_listed_as_it_is_looked_up():
    assert all(word == word.strip().lower() and " " not in word for word in era.new_words())
