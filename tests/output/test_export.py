import csv
import io
import json

import pytest
import regex
from markdown_it import MarkdownIt

import inspector
from tests.support import AWKWARD, write_ranks

TOKENS = list(inspector.load(AWKWARD))
DRIVES_A_TERMINAL = regex.compile(r"[[\p{Cc}\p{Bidi_Control}]--[\t\r\n]]", regex.V1)


def search(cli, output, vocabulary=AWKWARD):
    return cli.out("search", "-v", vocabulary, "--format", output, "-n", 0).removeprefix("\ufeff")


@pytest.mark.parametrize("output", ["table", "json", "jsonl", "csv", "tsv", "md"])
def test_no_format_can_drive_a_terminal(cli, output):
    assert not DRIVES_A_TERMINAL.search(search(cli, output))


def test_a_table_has_each_token_on_one_line_and_last(cli):
    lines = search(cli, "table").split("\n\n")[1].split("\n")[1:]
    assert [line.split()[-1] for line in lines] == [token.display for token in TOKENS]


def test_json_keeps_the_exact_text(cli):
    rows = json.loads(search(cli, "json"))["rows"]
    assert [row["text"].encode() for row in rows] == [token.data for token in TOKENS]
    assert list(map(json.loads, search(cli, "jsonl").splitlines())) == rows


@pytest.mark.parametrize(("output", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_a_spreadsheet_gets_whole_rows_and_no_formula(cli, tmp_path, output, delimiter):
    formulas = ["=1+1", "+A1", "-A1", "@SUM", " =1", "\t=1", "\r=1"]
    vocabulary = write_ranks(tmp_path / "v", [*formulas, *(token.data for token in TOKENS)])
    text = io.StringIO(search(cli, output, vocabulary), newline="")
    rows = list(csv.DictReader(text, delimiter=delimiter))
    assert [bytes.fromhex(row["hex"]) for row in rows] == inspector.load(vocabulary).data
    assert not [cell for row in rows for cell in row.values() if regex.match(r"\s*[=+\-@]", cell)]


def test_markdown_renders_each_token_as_text(cli):
    parsed = MarkdownIt("commonmark").enable("table").parse(search(cli, "md"))
    cells = [token.children for token in parsed if token.type == "inline"]
    assert {child.type for cell in cells for child in cell} == {"text"}
    assert [cell[0].content for cell in cells[12 + 5 :: 12]] == [token.display for token in TOKENS]


def test_a_file_s_extension_is_its_format_and_csv_is_marked_for_excel(cli, tmp_path):
    assert cli.out("search", "-v", AWKWARD, "-o", "list.csv") == ""
    assert (tmp_path / "list.csv").read_bytes().startswith(b"\xef\xbb\xbfid,kind,")
    assert "--format" in cli("search", "-v", AWKWARD, "-o", "list.xyz").refusal
    assert "Write .csv" in cli("search", "-v", AWKWARD, "-o", "list.xlsx").refusal


def test_only_tables_and_rankings_have_a_default_limit(cli, known_names):
    assert "Showing 50 of 207" in cli.out("search", "彩票")
    assert [len(cli.rows(*c)) for c in (["search", "彩票"], ["longest"], ["search", "-n", 3])] == [
        207,
        30,
        3,
    ]


def test_an_input_is_never_overwritten(cli, tmp_path):
    before = write_ranks(tmp_path / "v.txt", ["ab"]).read_bytes()
    assert "is an input" in cli("search", "-v", "v.txt", "-o", "v.txt").refusal
    assert (tmp_path / "v.txt").read_bytes() == before


@pytest.mark.parametrize(("entries", "warned"), [(1024, False), (1025, True)])
def test_a_bias_list_that_is_too_long_for_an_engine_is_whole_and_warns(cli, entries, warned):
    outcome = cli("search", "-v", "sample", "-n", entries, "--format", "logit-bias")
    assert len(json.loads(outcome.out)) == entries
    assert ("at most 1,024" in outcome.err) == warned
