"""`id:@FILE`: the rows of one command as the query of the next."""

from pathlib import Path

import pytest

from tests.support import write_ranks

TOKENS = [" zorblax", " zorblaxes", " smutx", "a|b\\", '"<x>"', " under", "true", "=1", "\n\n"]
IDS = list(range(256, 256 + len(TOKENS)))
OWN = ("-v", "./v", "--lexicon", "terms.csv")


@pytest.fixture(autouse=True)
def _vocabulary(_own_folders):
    write_ranks(Path("v"), TOKENS + [f"{number:03}" for number in range(1000)])
    write_ranks(Path("other"), TOKENS[::-1])
    Path("terms.csv").write_text("zorblax,game,a cheat\nsmutx,adult,lewd\n")


def found(cli, name):
    return cli.ids("search", f"id:@{name}", *OWN)


@pytest.mark.parametrize("suffix", ["ids", "csv", "tsv", "md", "json", "jsonl", "logit-bias"])
@pytest.mark.parametrize(
    ("command", "ids"),
    [
        (("search", "id:256..264"), IDS),
        (("search", "id:99999"), []),
        (("suspicious", "--mask"), IDS[:3]),
        (("suspicious", "--families"), IDS[:3]),
    ],
)
def test_every_export_gives_back_its_ids(cli, command, ids, suffix):
    cli.out(*command, *OWN, "-o", f"x.{suffix}")
    assert found(cli, f"x.{suffix}") == ids


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("", []),
        ("\ufeff300\r\n\r\n7 # a bell\r\n300\r\n", [7, 300]),
        ("[300, 302]", [300, 302]),
        ("300,302", [300, 302]),
        ("1 200", [1, 200]),
        ('"1,200"\n1,046\n1.201\n1\xa0202\n300.0\n7;;\n', [7, 300, 1046, 1200, 1201, 1202]),
        ("My list\n\nID;Text\n261,0;under\n262;WAHR\n;\n", [261, 262]),
        ("id;hex;text\n261;1,79769313486232E+308; under\n", [261]),
        ('family,count,ids\na,1,"1,200"\nb,2,256 257\n', [256, 257, 1200]),
        ('{"logit_bias": {"300": -100}}', [300]),
        ('{"logit_bias": [[300, false]]}', [300]),
        ('{"suppress_tokens": [300, 7]}', [7, 300]),
        ("vocab,ids\n./other,1 2\nv,3 4\n", [3, 4]),
    ],
)
def test_ids_are_read_as_people_and_spreadsheets_write_them(cli, text, ids):
    Path("my ids").write_bytes(text.encode())
    assert found(cli, '"my ids"') == found(cli, "my ids -kind:added") == ids


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\ntwo\n", "line 2 is not an id"),
        ("-1\n", "line 1 is not an id"),
        ("1,200\n", "one id or two"),
        ("99999\n", "the id 99999, which ./v lacks"),
        ("script,tokens\nHan,3\n", "no column 'id'"),
        ('{"script": "Han"}\n', "no column 'id'"),
        ("id\n1.81E+05\n", "line 2 has no whole number"),
        ("id;hex;text\n261;1,79769313486232E+308; unter\n", "is not token 261"),
        ("family,count,ids\na,2,1200\n", "not a list of 2 ids"),
        ("vocab,ids\nr50k,1 2\n", "exported from r50k"),
    ],
)
def test_a_file_that_may_be_misread_is_refused(cli, text, cause):
    Path("x").write_text(text)
    assert cause in cli("search", "id:@x", *OWN).refusal


def test_an_export_of_another_vocabulary_is_refused_unless_its_tokens_are_the_same(cli):
    cli.out("search", "id:256", "-v", "./other", "-o", "moved.csv")
    assert "is not token 256 of ./v" in cli("search", "id:@moved.csv", *OWN).refusal
    cli.out("suspicious", "--families", "-v", "./other", *OWN[2:], "-o", "families.json")
    assert "exported from ./other" in cli("search", "id:@families.json", *OWN).refusal
    cli.out("search", "id:97", "-v", "./other", "-o", "same.json")
    assert found(cli, "same.json") == [97]


def test_a_table_for_people_is_refused_since_it_may_be_cut_short(cli):
    cli.out("search", *OWN, "-o", "x.txt")
    assert "any format but `table`" in cli("search", "id:@x.txt", *OWN).refusal


@pytest.mark.parametrize(
    "command",
    [
        ("search", "id:@x.json", "-o"),
        ("ban", "id:@x.json", "--for", "vllm", "-o"),
        ("prune", "id:@x.json", "--save"),
        ("scan", "terms.csv", "--query", "-id:@x.json", "-o"),
    ],
)
def test_no_output_replaces_the_file(cli, command):
    Path("x.json").write_text("[256]")
    assert "is an input" in cli(*command, "x.json", *OWN).refusal
    assert Path("x.json").read_text() == "[256]"
