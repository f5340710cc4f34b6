import json

import pytest
import tiktoken

import inspector
from inspector.analysis.text import measure
from inspector.languages.parallel import LANGUAGES, parallel_text
from tests.corpus import corpora
from tests.support import FAULTS, path_of, real

TEXT = "Zwei Straßen,\nदो सड़कें.\n"


def test_a_row_for_each_vocabulary_and_text_then_the_baseline(cli, known_names):
    rows = cli.rows("cost", "-v", "cl100k", "-v", "o200k", "--lang", "en,Hindi")
    names = ("cl100k_base", "o200k_base", "bytes")
    assert [(r["vocab"], r["source"]) for r in rows] == [
        (v, s) for v in names for s in ("en", "hi")
    ]
    english, hindi = (
        len(tiktoken.get_encoding(names[0]).encode(parallel_text(c))) for c in ("en", "hi")
    )
    assert (rows[1]["tokens"], rows[1]["premium"]) == (hindi, hindi / english)
    assert rows[1]["attention"] == pytest.approx((hindi / english) ** 2)
    assert rows[5]["tokens"] == len(parallel_text("hi").encode())


def test_the_built_in_text_is_parallel_and_says_who_wrote_it(cli):
    assert {"de", "hi", "ta", "ml", "ar", "yo"} <= LANGUAGES.keys()
    assert {len(parallel_text(code).splitlines()) for code in LANGUAGES} == {30}
    assert "model-written" in cli.out("cost", "-v", "sample")


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (TEXT.encode("utf-8-sig"), []),
        (TEXT.encode("utf-16"), []),
        (TEXT.replace("\n", "\r\n").encode(), []),
        (TEXT.encode("gb18030"), ["--encoding", "gb18030"]),
    ],
)
def test_a_saved_file_counts_as_the_clean_one(cli, tmp_path, content, options, known_names):
    (tmp_path / "text").write_bytes(content)
    row = cli.rows("cost", "text", "-v", "r50k", *options)[0]
    assert (row["tokens"], row["chars"]) == (
        inspector.tokenize(real("r50k"), TEXT)["count"],
        len(TEXT),
    )


def test_line_ends_can_be_kept(cli, tmp_path, known_names):
    (tmp_path / "text").write_bytes(b"a\r\n")
    assert cli.rows("cost", "text", "-v", "r50k", "--keep-line-ends")[0]["tokens"] == 3


def test_another_encoding_is_refused_with_the_option_to_use(cli, tmp_path):
    (tmp_path / "text").write_bytes("Straße".encode("cp1252"))
    assert "--encoding" in cli("cost", "text", "-v", "sample").refusal


def test_an_empty_file_has_no_premium(cli, tmp_path):
    (tmp_path / "text").touch()
    row = cli.rows("cost", "text", "-v", "sample")[0]
    assert (row["tokens"], row["premium"]) == (0, None)
    assert "text" in cli.out("cost", "text", "-v", "sample")


def test_room_and_price():
    english, hindi, *_ = inspector.cost(
        real("r50k"), languages=["en", "hi"], context=1000, reserve=200, price=2
    )
    assert (english["fits"], english["room"]) == (True, 800 - english["tokens"])
    assert (hindi["fits"], hindi["price"]) == (False, hindi["tokens"] * 2 / 1e6)


def test_strings_are_measured_as_files_are():
    (row,) = inspector.cost(real("r50k"), texts={"mine": TEXT}, baseline=False)
    assert (row["source"], row["tokens"]) == (
        "mine",
        inspector.tokenize(real("r50k"), TEXT)["count"],
    )


@pytest.mark.parametrize("price", ["nan", "inf", "-inf"])
def test_a_price_that_is_no_number_is_refused(cli, price):
    assert "--price" in cli("cost", "-v", "sample", "--price", price).refusal
    with pytest.raises(inspector.InspectorError, match="not a price"):
        inspector.cost(inspector.load("sample"), price=float(price))


@pytest.mark.parametrize(
    "options", [("-v", FAULTS / "three.tiktoken"), ("-v", "sample", "--pattern", r"[ -~\n]+")]
)
def test_dropped_text_never_looks_cheap_in_silence(cli, options):
    outcome = cli("cost", "--lang", "zh", *options, "--format", "json")
    assert "too cheap: Chinese" in outcome.err
    assert json.loads(outcome.out)["rows"][0]["dropped"] > 500
    assert "Dropped text" in cli.out("cost", "--lang", "zh", *options)


def test_the_bars_of_several_vocabularies_share_a_scale(cli):
    out = cli.out("cost", "--lang", "hi", "-v", path_of("r50k"), "-v", "sample")
    r50k, sample, *_ = (line for line in out.splitlines() if line.startswith("Hindi"))
    assert r50k.count("█") > 1.5 * sample.count("█") > 0


@pytest.mark.parametrize("name", ["a.jsonl.zst", "a.parquet", "a.warc.wet.gz"])
def test_a_folder_of_documents_is_one_text(cli, tmp_path, name):
    (tmp_path / "in").mkdir()
    corpora.write(tmp_path / "in" / name)
    row = cli.rows("cost", "in", "-v", "sample", "--field", "text")[0]
    tokens = sum(n for n, _ in corpora.tiktoken_counts(inspector.load("sample")).values())
    assert (row["source"], row["tokens"]) == ("in", tokens)
    assert row["chars"] == sum(map(len, corpora.TEXTS))


@pytest.mark.parametrize("command", [("cost", "-v", "sample"), ("train", "--merges", 20)])
def test_json_lines_with_no_field_count_as_plain_text_and_say_so(cli, tmp_path, command):
    path = corpora.write(tmp_path / "a.jsonl")
    (tmp_path / "a.txt").write_bytes(path.read_bytes())
    as_json, as_text = (cli(*command, name, "--format", "csv") for name in ("a.jsonl", "a.txt"))
    assert as_json.out.replace("a.jsonl", "a.txt") == as_text.out
    assert "--field" in as_json.err and "--field" not in as_text.err
    assert cli(*command, "a.jsonl", "--field", "text", "--format", "csv").out != as_json.out


def test_words_are_what_white_space_sets_apart_in_any_blocks():
    text = "".join(f"é{char}{char}" for char in map(chr, range(0x3100)))
    documents = [[text[:100], text[100:301], text[301:]], ["a b"], [], ["c"]]
    measured = measure.Text("", documents)
    measure.count_tokens([], measured, 0, lambda *report: None)
    assert (measured.words, measured.chars) == (len(text.split()) + 3, len(text) + 4)
