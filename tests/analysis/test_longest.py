import pytest

import inspector
from inspector.core.scripts import script_names
from tests.support import real, write_ranks


def test_o200k_s_longest_han_tokens():
    rows = inspector.longest(real("o200k"), "Han", n=0)
    assert len(rows) == 7534
    assert [(row["id"], row["length"]) for row in rows[:8]] == [
        *((i, 10) for i in (181081, 185118)),
        *((i, 9) for i in (113125, 128031, 170996, 177431, 187716, 188394)),
    ]
    assert sum(row["length"] == 8 for row in rows) == 33


def test_the_table_shows_the_joint_and_the_rest_of_a_tie(cli, known_names):
    out = cli.out("longest", "--script", "Han")
    assert "30 of 7,534 Han tokens" in out
    assert "181081  181081  ␣微信┊公众号天天中彩票" in out
    assert "11 more tie at length 8" in out
    assert "inspector suspicious" in out


@pytest.mark.parametrize(
    ("options", "text", "length"),
    [
        ({}, "abcd中", 5),
        ({"by": "bytes"}, "कीकी", 12),
        ({"by": "graphemes", "script": "hindi"}, "कीकी", 2),
        ({"script": "Han"}, "中文", 2),
        ({"include_all": True}, "------", 6),
    ],
)
def test_length_goes_by_the_unit_and_the_script(tmp_path, options, text, length):
    path = write_ranks(tmp_path / "v", ["------", "abcd中", "कीकी", "中文"])
    (row,) = inspector.longest(inspector.load(path), n=1, **options)
    assert (row["text"], row["length"]) == (text, length)


def test_per_script_is_each_script_s_own_ranking(cli, known_names):
    rows = cli.rows("longest", "--per-script", "-n", 2, "-v", "cl100k")
    for script in ("Han", "Cyrillic", "Latin"):
        assert [r for r in rows if r["script"] == script] == inspector.longest(
            real("cl100k"), script, n=2
        )


def test_flags_add_the_category(cli, known_names):
    rows = cli.rows("longest", "--script", "Han", "--flags", "-n", 2)
    assert [row["category"] for row in rows] == ["gambling", "adult"]


def test_a_joint_differs_from_every_character_of_a_token(cli, tmp_path):
    tokens = ["||", "|||", "a|b", "┊".encode()[:2], "┊", "┊+", "++"]
    path = write_ranks(tmp_path / "v.tiktoken", tokens)
    shown = [line.split()[-1] for line in cli.out("longest", "--all", "-v", path).splitlines()[3:8]]
    assert shown == ["||┊|", "a|b", "|┊|", r"\u250a┊+", "+┊+"]
    assert "+┊+" in cli.out("tokenize", "++", "--trace", "-v", path)


def test_every_name_of_a_script_can_be_asked_for(tmp_path):
    vocabulary = inspector.load(write_ranks(tmp_path / "a.tiktoken", ["かな"]))
    found = {name for name in script_names() if inspector.longest(vocabulary, name)}
    assert {"Latin", "Hira", "japanese"} < found and "Han" not in found
    assert inspector.longest(vocabulary, "Katakana_Or_Hiragana")[0]["text"] == "かな"
