from collections import Counter

import pytest

import inspector
from tests.support import real


@pytest.mark.parametrize(("name", "longer"), [("r50k", 216), ("cl100k", 645), ("o200k", 1434)])
def test_fragments_beyond_single_bytes_are_as_magikarp_publishes(name, longer):
    assert len(real(name).fragment_indexes) == longer + 128


def test_o200k_s_shapes():
    assert Counter(row["shape"] for row in inspector.fragments(real("o200k"))) == {
        "head": 611,
        "text+head": 630,
        "continuation": 144,
        "tail+text": 156,
        "bridge": 8,
        "never-valid": 13,
    }


def test_a_head_gives_an_exact_range():
    row = inspector.show(real("r50k"), 11976)
    assert (row["first"], row["last"], row["blocks"]) == (0x900, 0x93F, ["Devanagari"])


def test_a_tail_is_explained_by_what_it_builds():
    row = inspector.show(real("o200k"), 4046)
    assert (row["shape"], row["first"], row["builds"]) == ("tail+text", None, 24)
    assert all("北京赛车" in real("o200k")[i].text for i in row["examples"])


def test_ids_decode_to_characters_with_their_makers():
    row = inspector.decode(real("cl100k"), [20627, 101, 32601, 222])
    assert row["text"] == "நீ"
    assert [char["ids"] for char in row["characters"]] == [[20627, 101], [32601, 222]]
    assert inspector.decode(real("gpt2"), [30266, 109])["text"] == "東"


def test_half_a_character_decodes_to_no_text():
    row = inspector.decode(real("gpt2"), [30266])
    assert (row["text"], row["hex"], row["display"]) == (None, "e69d", r"\xe6\x9d")
