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


@pytest.mark.parametrize("name", ["x.csv", "x.tsv", "x.jsonl", "x.json", "x.md"])
@pytest.mark.parametrize("command", [("suspicious", "--mask"), ("review",)])
def test_an_untouched_export_changes_nothing(cli, command, name):
    cli.out("review", FORMULA, SMUTX, "--confirm", "--note", "-a\n\x1b b ", *OWN)
    cli.out("review", ZORBLAXES, "--note", "#spam?", *OWN)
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


@pytest.mark.parametrize(
    ("text", "saved_hex", "saved_text"),
    [
        (" under", "1.79769313486232E+308", " under"),
        (" under", "1,79769313486232E+308", " under"),
        (" under", "#NUM!", " under"),
        ("internationally", "696e7465726e6174696f6e616c6c79", "internationally"),
        ("true", "74.727.565", "WAHR"),
        ("007", "303037", "7"),
        ("1-2", "312d32", "02. Jan"),
        ("an", "616e", "an"),
        ("and", "6,16E+66", "and"),
    ],
)
def test_a_row_is_known_by_what_a_spreadsheet_left_of_it(cli, text, saved_hex, saved_text):
    write_ranks(Path("v"), [text, "other"])
    Path("sheet.csv").write_text(f"id;hex;text;verdict\n256;{saved_hex};{saved_text};dismissed\n")
    assert bring(cli).code == 0
    assert marks(cli) == {256: {"verdict": "dismissed"}}
    write_ranks(Path("v"), [" unto"])
    assert "is not token 256" in bring(cli).refusal


@pytest.mark.parametrize(
    "garble",
    [
        lambda data: data.decode().encode("ascii", "replace"),
        lambda data: data.decode("cp1252", "ignore").encode(),
    ],
)
def test_characters_that_a_code_page_lost_replace_no_gloss_or_note(cli, garble):
    write_ranks(Path("v"), ["外挂辅助", " zorblax"])
    Path("terms.csv").write_text("外挂辅助,game,a cheat (外挂)\n", encoding="utf-8")
    cli.out("review", 256, "--note", "确实 spam", *OWN)
    save({256: exported(cli, "suspicious")[256] | {"verdict": "confirmed"}})
    Path("sheet.csv").write_bytes(garble(Path("sheet.csv").read_bytes()))
    assert "line 2 is garbled" in bring(cli).err
    assert marks(cli) == {256: {"verdict": "confirmed", "note": "确实 spam"}}


def test_a_gloss_that_became_a_date_is_no_correction_but_another_number_in_a_note_is(cli):
    Path("terms.csv").write_text("zorblax,game,1/2\n")
    cli.out("review", ZORBLAX, "--note", "1", *OWN)
    save({ZORBLAX: exported(cli, "suspicious")[ZORBLAX] | {"gloss": "01.02.26", "note": "2"}})
    bring(cli)
    assert marks(cli) == {ZORBLAX: {"note": "2"}}


def test_the_gloss_of_a_lexicon_that_has_changed_is_no_correction(cli):
    save(exported(cli, "suspicious"))
    Path("terms.csv").write_text("zorblax,spam,something else\nsmutx,adult,lewd\n")
    assert "give the --lexicon" in bring(cli).err
    assert marks(cli) == {}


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
        ("98,62,maybe,", "line 3: 'maybe' is not a verdict"),
        ("98,62,,casino", "line 3: 'casino' is not a category"),
        ("98,62,#NAME?,", "took it for a formula"),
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
    assert "is a workbook" in bring(cli, "sheet.xlsx").refusal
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
