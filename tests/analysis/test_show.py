import pytest

import inspector
from tests.support import path_of, real


@pytest.mark.parametrize(
    "how", [["262"], ["--text", " the"], ["--hex", "20746865"], ["Ġthe"], ["␣the"], ["IHRoZQ=="]]
)
def test_a_token_is_named_in_many_ways(cli, how):
    assert cli.ids("show", *how, "-v", path_of("gpt2")) == [262]


def test_chinese_is_glossed_and_its_characters_named():
    row = inspector.show(real("o200k"), "彩票")
    assert row["gloss"] == [{"word": "彩票", "meaning": "lottery ticket"}]
    assert row["code_points"][0]["name"] == "CJK UNIFIED IDEOGRAPH-5F69"


def test_children_are_the_tokens_whose_last_merge_takes_it():
    r50k = real("r50k")
    expected = [token.id for token in r50k if 262 in (token.parent_ids or ())]
    assert inspector.show(r50k, 262)["children"] == expected != []


def test_the_merge_tree_goes_down_to_bytes(cli, known_names):
    tree = cli.out("show", "--text", "彩票").partition("merge tree")[2]
    assert all(rf"\x{byte:02x}" in tree for byte in "彩票".encode())


def test_a_continuation_is_another_token():
    assert [inspector.show(real("bert-chinese"), s)["id"] for s in ("我", "##我")] == [2769, 15826]


def test_a_family_s_size_agrees_with_the_list_of_families(cli, known_names):
    largest = inspector.families(real("o200k"))[0]
    said = cli.out("show", "--text", largest["family"])
    assert f" tokens, {largest['count']} of them likely)" in said
