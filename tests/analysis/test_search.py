import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import save_file

import inspector
from inspector.analysis.query import match
from inspector.analysis.query.grammar import completion, parse, quote
from inspector.analysis.query.match import matching_indexes
from inspector.core.utf8 import loose
from tests.support import real, write_ranks

TOKENS = [" the", "the", "The", "http://", "a-b", "中文", "中".encode() + b"\xe6", "ΟΔΟΣ", "a b"]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return inspector.load(write_ranks(tmp_path_factory.mktemp("search") / "v", TOKENS))


def test_a_substring_finds_fragments_too():
    assert len(inspector.search(real("o200k"), "彩票")) == 207
    kinds = [row["kind"] for row in inspector.search(real("o200k"), "京赛车")]
    assert (len(kinds), kinds.count("fragment")) == (25, 1)


@pytest.mark.parametrize(
    ("query", "places"),
    [
        ("the", [0, 1, 2]),
        ("The", [2]),
        ('" the"', [0]),
        ("␣the", [0]),
        ('the -" the"', [1, 2]),
        ("/^[Tt]he$/", [1, 2]),
        ("http://", [3]),
        ("a-b", [4]),
        ("中", [5, 6]),
        ("script:chinese", [5]),
        ("中 kind:fragment", [6]),
        ("len>=4 -script:latin", [7]),
        ("id:257..258", [1, 2]),
        ("id:256,258..259,264..", [0, 2, 3, 8]),
        ("id>255 -id:256,258..", [1]),
        ("script:Han,greek", [5, 7]),
        ("id>255 kind:fragment,special", [6]),
        ("rank>263", [8]),
        ("bytes=8", [7]),
        ("hex:ade6", [5, 6]),
    ],
)
def test_each_term(small, query, places):
    assert [row["id"] - 256 for row in inspector.search(small, query)] == places


@pytest.mark.parametrize(
    ("query", "remedy"),
    [
        ("kind:word", "text, fragment, special, added"),
        ("script:Hann", "Han"),
        ("len>=x", "len>=6"),
        ("id:9..1", "rising"),
        ("id:4,046", "no comma inside a number"),
        ("id:1, 2", "no spaces"),
        ("language:ko,", "a comma too many"),
        ("category:spam,casino", "'casino'"),
        ("language:yo", "no words of Yoruba"),
        ("id:@", "needs a file"),
        ("id:@missing.csv", "Can't read missing.csv"),
        ("hex:e", "two digits"),
        ("/(/", "not a regular expression"),
        ('"open', "not closed"),
        ("/(a{999}){999}/", "repeats too much"),
    ],
)
def test_a_bad_query_is_refused_with_a_remedy(cli, query, remedy):
    assert remedy in cli("search", query, "-v", "sample").refusal


def test_a_pattern_that_backtracks_ends(tmp_path):
    vocabulary = inspector.load(write_ranks(tmp_path / "v", ["a" * 60 + "!"]))
    with pytest.raises(inspector.InspectorError, match="too slow"):
        inspector.search(vocabulary, "/^(a|aa)+$/")


def test_time_that_a_busy_machine_takes_away_does_not_count_against_a_pattern(small, monkeypatch):
    monkeypatch.setattr(match, "_SECONDS_FOR_ALL", (0.1, 0))
    found = matching_indexes(
        inspector.Audit(small), parse("/^The$/"), progress=lambda *_: time.sleep(0.05)
    )
    assert found == [258]


def test_findings_are_contaminated_or_junk(tmp_path):
    vocabulary = inspector.load(write_ranks(tmp_path / "v", [" zorblax", " quuxfoot", "하나"]))
    (tmp_path / "terms.csv").write_text("zorblax,game,a cheat\nquuxfoot,boilerplate,a footer\n")
    audit = inspector.Audit(vocabulary, lexicons=tmp_path / "terms.csv")
    for query, ids in {
        "is:contaminated": [256],
        "is:junk": [257],
        "category:game,boilerplate": [256, 257],
        "language:tr,Korean id>255": [258],
    }.items():
        assert [row["id"] for row in inspector.search(vocabulary, query, audit=audit)] == ids


def test_undertrained_tokens_are_read_from_the_weights(cli, tmp_path):
    (folder := tmp_path / "model").mkdir()
    write_ranks(folder / "tokenizer.model", [f"w{n}" for n in range(44)])
    assert "undertrained --weights" in cli("search", "is:undertrained", "-v", folder).refusal
    weights = np.random.default_rng(0).normal(size=(300, 64)).astype(np.float32)
    weights[[0xC0, 0xC1, *range(0xF5, 0x100), 260, 290]] = weights[0xC0]
    save_file({"model.embed_tokens.weight": weights}, folder / "model.safetensors")
    assert cli.ids("search", "is:undertrained", "id>255", "-v", folder) == [260, 290]


def test_a_negated_term_is_no_option(cli, known_names):
    assert cli.ids("search", "京赛车", "-kind:text") == [4046]


@given(st.text(min_size=1, max_size=6))
def test_quoting_gives_back_any_text(text):
    (term,) = parse(quote(text)).terms
    assert (term.key, term.value) == ("text", text.replace("␣", " "))


@pytest.mark.sweep
@pytest.mark.parametrize("text", ["ing", "Qu", "é", "İ", "i\u0307", "12", "日本", "на", " ", "()"])
def test_the_short_cut_for_rare_text_finds_what_a_plain_look_does(text):
    o200k = real("o200k")
    fold = str.lower if text == text.lower() else str
    expected = [row for row, data in enumerate(o200k.data) if text in fold(loose(data))]
    assert matching_indexes(inspector.Audit(o200k), parse(quote(text))) == expected


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("scr", "script:"),
        ("a -script:Dev", "a -script:Devanagari"),
        ("is:s", "is:suspicious"),
        ("category:spam,ad", "category:spam,adult"),
        ("x", None),
    ],
)
def test_keys_and_values_are_completed(typed, completed):
    assert completion(typed) == completed
