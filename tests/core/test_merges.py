import random
from dataclasses import replace
from itertools import starmap
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tiktoken._educational import bpe_encode

import inspector
from inspector.core.bpe_arrays import LONGEST
from inspector.core.merges import RankedMerges
from tests.support import CASES, path_of, real


def test_o200k_s_parents():
    assert real("o200k")[185118].parent_ids == (51431, 125694)
    assert real("o200k")[4046].parent_ids == (3302, 3752)


@pytest.mark.sweep
def test_parents_recovered_from_r50k_are_gpt2_s_published_merges():
    r50k, gpt2 = real("r50k"), real("gpt2")
    assert (r50k.parents_origin, gpt2.parents_origin) == ("recovered", "published")
    assert [t.parent_ids for t in r50k] == [t.parent_ids for t in gpt2]
    assert sum(token.parent_ids is not None for token in gpt2) == len(gpt2.merges) == 50_000
    assert (len(gpt2), gpt2[256].rank, r50k[256].rank) == (256 + 50_000 + 1, 0, 256)


def test_llama3_has_678_tokens_with_no_parents():
    merged = (t for t in real("llama3") if len(t.data) > 1 and t.kind != "special")
    assert sum(token.parent_ids is None for token in merged) == 678


def test_a_token_that_no_merge_builds_has_no_parents():
    assert inspector.load(CASES / "orphan.tiktoken")[4].parents is None


def test_a_few_tokens_get_the_same_parents_without_the_whole_index():
    rows = range(300, 128_000, 701)
    few = inspector.load(path_of("llama3")).tokens_at(rows)
    assert [t.parent_ids for t in few] == [real("llama3").at(row).parent_ids for row in rows]
    assert "place_of" not in vars(few[0].vocabulary.merges)


@given(st.lists(st.text("ab", min_size=2, max_size=6).map(str.encode), unique=True, max_size=25))
def test_recovered_parents_are_what_tiktoken_makes_of_lower_ranks(merged):
    data = [b"a", b"b", *merged]
    merges = RankedMerges(range(len(data)), data, first_id=0)
    for rank, token in enumerate(merged, 2):
        ids = bpe_encode({d: r for r, d in enumerate(data[:rank])}, token, visualise=None)
        assert merges.parents(rank, token) == (tuple(ids) if len(ids) == 2 else None)


@pytest.mark.parametrize("by_character", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_all_tokens_at_once_get_the_same_merges_as_one_by_one(seed, by_character):
    """The tokens are nearly in the order of their merges. Some come twice, and some lack a part."""
    chance, texts = random.Random(seed), list("abéx")
    for _ in range(150):
        texts.append((chance.choice(texts[:40]) + chance.choice(texts))[:40])
    ordered = sorted(enumerate(texts), key=lambda item: item[0] + chance.gauss(0, seed))
    data = [b"\xc3", b"\xa9"] * (not by_character) + [t.encode() for _, t in ordered if t != "x"]
    one_by_one, at_once = (RankedMerges(range(len(data)), data, 0, by_character) for _ in "12")
    with patch("inspector.core.merges._WORTH_ARRAYS", 0):
        at_once.foresee_all()
    for rank, token in enumerate(data):
        parents = one_by_one.parents(rank, token)
        assert at_once.parents(rank, token) == parents
        if parents and len(token) <= LONGEST:
            assert token not in at_once._replayed
        assert at_once.builds(rank, token) == one_by_one.builds(rank, token)


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["llama3", "mistral"])
def test_a_real_vocabulary_gets_the_same_merges_at_once_as_one_by_one(name):
    at_once, one_by_one = (replace(real(name).merges) for _ in "12")
    at_once.foresee_all()
    tokens = list(zip(at_once.order, at_once.data, strict=True))
    with patch.object(one_by_one, "foresee_all"):
        expected = list(starmap(one_by_one.parents, tokens))
    assert list(starmap(at_once.parents, tokens)) == expected
