"""`review --from` and `review --carry`."""

import csv
import io
import json
from pathlib import Path

import pytest

from tests.support import write_ranks

TOKENS = [" zorblax", " zorblaxes", " smutx", "=1+1", "12345678901", "\t ", " 国", "a;b\n"]
ZORBLAX, ZORBLAXES, SMUTX, FORMULA, DIGITS, BLANK, *_ = range(256, 256 + len(TOKENS))
OWN = ("-v", "./v", "--review", "r.json", "--lexicon", "terms.csv")


@pytest.fixture(autouse=True)
def _vocabulary(_own_folders):
    write_ranks(Path("v"), TOKENS)
    Path("terms.csv").write_text("zorblax,game,-a cheat\nsmutx,adult,lewd\n")


def marks(cli, *options):
    fields = ("verdict", "category", "gloss", "note")
    rows = cli.rows("review", *(options or OWN))
    return {row["id"]: {key: row[key] for key in fields if row[key]} for row in rows}


def exported(cli, *command):
    text = cli.out(*command, *OWN, "--format", "csv").removeprefix("\ufeff")
    return {int(row["id"]): row for row in csv.DictReader(io.StringIO(text, newline=""))}


def save(rows, encoding="utf-8", **dialect):
    names = dict.fromkeys(name for row in rows.values() for name in row)
    with Path("sheet.csv").open("w", encoding=encoding, newline="") as stream:
        writer = csv.DictWriter(stream, names, **dialect)
        writer.writeheader()
        writer.writerows(rows.values())


def bring(cli, name="sheet.csv"):
    return cli("review", "--from", name, *OWN, "--format", "json")


@pytest.mark.parametrize(
    ("encoding", "separator"), [("utf-8", ","), ("utf-8-sig", ";"), ("utf-16", "\t")]
)
def test_only_what_was_filled_in_is_saved(cli, encoding, separator):
    rows = exported(cli, "suspicious")
    rows[ZORBLAX] |= {"verdict": "Confirmed", "note": "'=sure,\nreally"}
    rows[ZORBLAXES] |= {"category": "Spam", "gloss": "外挂"}
    save(rows, encoding, delimiter=separator)
    assert "Read 3 rows of sheet.csv, and changed 2 tokens" in bring(cli).err
    assert marks(cli) == {
        ZORBLAX: {"verdict": "confirmed", "note": "=sure,\nreally"},
        ZORBLAXES: {"category": "spam", "gloss": "外挂"},
    }
    assert "changed 0 tokens" in bring(cli).err


@pytest.mark.parametrize("name", ["x.csv", "x.tsv", "x.jsonl", "x.json"])
@pytest.mark.parametrize("command", [("suspicious", "--mask"), ("review",)])
def test_an_untouched_export_changes_nothing(cli, command, name):
    cli.out("review", FORMULA, SMUTX, "--confirm", "--note", "-a\n\x1b b ", *OWN)
    cli.out("review", ZORBLAX, "--category", "video", "--gloss", "@mine", *OWN)
    before = Path("r.json").read_bytes()
    cli.out(*command, *OWN, "-o", name)
    outcome = bring(cli, name)
    assert "changed 0 tokens" in outcome.err
    assert "Ignored" not in outcome.err
    assert Path("r.json").read_bytes() == before


def test_a_search_takes_a_new_column_and_survives_hex_read_as_numbers(cli):
    rows = exported(cli, "search", "id>=256")
    rows[DIGITS] |= {"hex": "3,13233E+21", "text": "1,23E+10", "display": "1,23E+10"}
    rows[BLANK] |= {"hex": "920", "id": f"{BLANK}.0"}
    save({i: row | {"Verdict": "dismiss", "Who": "AB"} for i, row in rows.items()}, delimiter=";")
    assert "Ignored the columns 'who'" in bring(cli).err
    assert marks(cli) == {i: {"verdict": "dismissed"} for i in rows}


def test_a_masked_row_takes_a_verdict_and_stays_masked(cli):
    rows = exported(cli, "suspicious", "--mask")
    rows[SMUTX] |= {"verdict": "confirmed", "gloss": "very lewd"}
    save(rows)
    shown = cli.out("review", "--from", "sheet.csv", "--mask", *OWN)
    assert "smutx" not in shown
    assert "lewd" not in shown
    assert marks(cli) == {SMUTX: {"verdict": "confirmed", "gloss": "very lewd"}}


def test_an_older_export_does_not_undo_a_correction(cli):
    save(exported(cli, "suspicious"))
    cli.out("review", ZORBLAX, "--category", "video", *OWN)
    assert "Kept your corrections for line 2" in bring(cli).err
    assert marks(cli) == {ZORBLAX: {"category": "video"}}


def test_json_lines_are_read(cli):
    rows = cli.rows("suspicious", *OWN)
    rows[1]["verdict"] = "dismissed"
    Path("x").write_text("".join(json.dumps(row) + "\r\n" for row in rows), encoding="utf-8-sig")
    bring(cli, "x")
    assert marks(cli) == {ZORBLAXES: {"verdict": "dismissed"}}


def test_findings_of_a_lexicon_that_is_left_out_do_not_become_corrections(cli):
    save(exported(cli, "suspicious"))
    assert "give the --lexicon" in cli.out("review", "--from", "sheet.csv", *OWN[:4])
    assert marks(cli) == {}


@pytest.mark.parametrize(
    ("last_row", "cause"),
    [
        ("98,62,maybe,", "line 3: 'maybe' is no verdict"),
        ("98,62,,casino", "line 3: 'casino' is no category"),
        ("98,63,confirmed,", "line 3 is not token 98 of"),
        ("106,6b,,", "line 3 is not token 106 of"),
        ("9999,62,confirmed,", "line 3 is not token 9999 of"),
        (",62,confirmed,", "line 3 has no whole number"),
        ("97,61,dismissed,", "line 3 contradicts"),
        ("98,62,confirmed,,x", "line 3 has more cells"),
        ('98,62,"confirmed,\n99,63,,', "line 3: a quote is not closed"),
    ],
)
def test_one_wrong_row_is_named_and_nothing_is_saved(cli, last_row, cause):
    Path("sheet.csv").write_text(f"id,hex,verdict,category\n97,61,confirmed,\n{last_row}\n")
    assert cause in bring(cli).refusal
    assert not Path("r.json").exists()


def test_rows_with_only_an_id_are_taken_with_a_warning(cli):
    Path("sheet.csv").write_text('My "list\n\nID;Verdict\n97;confirmed\n')
    assert "ids on line 4" in bring(cli).err
    assert marks(cli) == {97: {"verdict": "confirmed"}}


def test_files_that_are_no_export_of_tokens_are_refused(cli):
    cli.out("review", 97, "--confirm", *OWN)
    cli.out("suspicious", "--families", *OWN, "-o", "sheet.csv")
    assert "--families" in bring(cli).refusal
    assert "is a review file" in bring(cli, "r.json").refusal
    assert "one place" in cli("review", 97, "--from", "sheet.csv", *OWN).refusal
    assert "an input" in cli("review", "--from", "sheet.csv", "-o", "sheet.csv", *OWN).refusal


def test_verdicts_are_carried_by_bytes_and_never_over_a_newer_verdict(cli):
    write_ranks(Path("new"), ["=1+1", " smutx", " zorblax"])
    new = ("-v", "./new", "--review", "r.json")
    cli.out("review", ZORBLAX, ZORBLAXES, SMUTX, FORMULA, "--confirm", "--note", "old", *OWN)
    cli.out("review", ZORBLAX, "--category", "spam", "--gloss", "g", *OWN)
    cli.out("review", 257, "--dismiss", *new)
    cli.out("review", 256, "--note", "new", *new)
    old = marks(cli)
    said = cli.out("review", "--carry", "./v", *new)
    assert "Carried 2 of 4" in said
    assert "lacks 1" in said
    assert marks(cli, *new) == {
        256: {"verdict": "confirmed", "note": "new"},
        257: {"verdict": "dismissed"},
        258: old[ZORBLAX],
    }
    assert marks(cli) == old


def test_carrying_keeps_a_word_apart_from_the_piece_that_continues_one(cli):
    Path("a.txt").write_text("[UNK]\n[CLS]\n[SEP]\ning\n##ing\n")
    Path("b.txt").write_text("[UNK]\n[CLS]\n[SEP]\n##ing\nx\ning\n")
    assert "Nothing to carry" in cli.out("review", "--carry", "a.txt", "-v", "b.txt")
    cli.out("review", 4, "--dismiss", "-v", "a.txt")
    assert cli.ids("review", "--carry", "a.txt", "-v", "b.txt") == [3]
