import gzip
import json
import zlib
from pathlib import Path

import pyarrow.parquet
import pytest

import inspector
from inspector import scan
from inspector.core.files import replacing
from inspector.corpus import compression
from inspector.corpus.destinations import ORIGINS
from tests.corpus.corpora import (
    NAMES,
    PLANTED,
    QUERY,
    SPAM,
    TEXTS,
    TRACE,
    UNSHARDED,
    URLS,
    flagged,
    json_lines,
    write,
)
from tests.support import ROOT

KEPT = [n for n in range(len(TEXTS)) if n + 1 not in PLANTED]


def content(path):
    if path.suffix == ".parquet":
        return pyarrow.parquet.read_table(path)
    if path.suffix == ".arrow":
        table = pyarrow.ipc.open_stream(path.read_bytes()).read_all()
        return table, table.schema.metadata
    unpack = {".gz": gzip.decompress, ".zst": compression.zstd().decompress}.get(path.suffix, bytes)
    return unpack(path.read_bytes())


def dropped(folder="out"):
    return list(map(json.loads, Path(folder, "_dropped.jsonl").read_text().splitlines()))


def test_the_whole_loop_removes_exactly_the_planted_documents(cli):
    crawl, train = ROOT / "samples" / "crawl", ("--field", "text", "--merges", 1000, "--save")
    spam = set((ROOT / "samples/corpus/spam.txt").read_text(encoding="utf-8").splitlines())
    planted = [
        (str(path), number)
        for path in sorted(crawl.iterdir())
        for number, line in enumerate(path.read_bytes().splitlines(), 1)
        if spam.issuperset(json.loads(line)["text"].splitlines())
    ]
    cli.out("train", crawl, *train, "first.json")
    assert cli("suspicious", "-v", "first.json", "--fail-at", 1).code == 1
    rows = cli.rows("scan", crawl, "-v", "first.json", "--by", "document", "--clean", "out")
    assert [(row["file"], row["number"]) for row in rows] == planted and len(planted) == 7
    cli.out("train", "out", *train, "second.json")
    assert cli.rows("suspicious", "-v", "second.json") == []


@pytest.mark.parametrize("name", NAMES + UNSHARDED)
def test_the_copy_is_the_file_without_the_flagged_records(sample, name, small_shards):
    Path("in/deep").mkdir(parents=True)
    before = write(Path("in/deep", name)).read_bytes()
    scan(sample, "in", query=QUERY, lines=True, clean="out")
    expected = write(Path(name), [TEXTS[n] for n in KEPT], [URLS[n] for n in KEPT])
    assert content(Path("out/deep", name)) == content(expected)
    assert Path("in/deep", name).read_bytes() == before
    assert [(e["number"], len(e["ids"])) for e in dropped()] == [(n, 2) for n in PLANTED]


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_the_copy_keeps_the_encoding_line_ends_and_empty_lines(sample, codec):
    lines = json_lines(TEXTS, URLS).decode().replace("\n", "\r\n").splitlines(True)
    Path("a.jsonl").write_bytes("".join([*lines, "\r\n"]).encode(codec))
    scan(sample, "a.jsonl", query=QUERY, clean="out")
    assert Path("out/a.jsonl").read_bytes() == "".join([*(lines[n] for n in KEPT), "\r\n"]).encode(
        codec
    )


def test_a_flagged_text_file_is_left_out_also_if_an_earlier_run_kept_it(sample):
    for folder, text in (("x", SPAM), ("y", "fine")):
        Path(folder).mkdir()
        Path(folder, "a.txt").write_text(text, encoding="utf-8")
    scan(sample, ["x/a.txt", "y"], query=QUERY, clean="out", min_hits=3)
    assert Path("out/x/a.txt").exists()
    scan(sample, ["x/a.txt", "y"], query=QUERY, clean="out")
    assert list(Path("out").rglob("*.txt")) == [Path("out/y/a.txt")]


def test_skipped_damage_is_dropped_and_listed(sample):
    Path("a.json.gz").write_bytes(gzip.compress(b'{"text": "a"}\n{oops\n{"text": "b"}\n')[:-4])
    with pytest.warns(UserWarning, match="Skipped"):
        scan(sample, "a.json.gz", query=QUERY, clean="out", skip_damaged=True)
    assert content(Path("out/a.json.gz")) == b'{"text": "a"}\n{"text": "b"}\n'
    assert [(e["number"], e["reason"][:7]) for e in dropped()] == [(2, "damaged"), (4, "damaged")]


def test_each_record_of_a_wet_copy_is_a_gzip_member(sample):
    scan(sample, write(Path("a.wet.gz")), query=QUERY, clean="out")
    first = zlib.decompressobj(31).decompress(Path("out/a.wet.gz").read_bytes())
    assert first.count(b"WARC/1.0") == 1


def test_damage_in_a_column_that_is_not_scanned_loses_no_row_in_silence(cli):
    path = write(Path("a.parquet"))
    column = pyarrow.parquet.read_metadata(path).row_group(3).column(2)
    with path.open("r+b") as stream:
        stream.seek(column.dictionary_page_offset)
        stream.write(b"\xff" * column.total_compressed_size)
    assert "not valid Parquet" in cli("scan", path, *TRACE, "--clean", "out").refusal
    assert not Path("out/a.parquet").exists()


def test_a_resumed_run_writes_only_the_copies_that_are_missing(sample):
    paths = [write(Path("a.jsonl")), write(Path("a.wet"))]
    scan(sample, paths, query=QUERY, clean="out", state="state")
    kept, lost = Path("out/a.jsonl").stat().st_ino, content(Path("out/a.wet"))
    Path("out/a.wet").unlink()
    scan(sample, paths, query=QUERY, clean="out", state="state")
    assert (Path("out/a.jsonl").stat().st_ino, content(Path("out/a.wet"))) == (kept, lost)


def test_a_file_that_changes_during_the_scan_gets_no_copy(sample):
    def grow(task, done, total):
        if task == "Scanning" and done == total:
            write(Path("a.jsonl"), ["new", *TEXTS], ["u", *URLS])

    with pytest.raises(inspector.InspectorError, match="changed during the scan"):
        scan(sample, write(Path("a.jsonl")), query=QUERY, clean="out", progress=grow)
    assert not Path("out/a.jsonl").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        "in --clean in",
        "in --clean in/sub",
        "in --state in/sub",
        "in/a.jsonl --clean link",
        "in/*.jsonl --clean hard",
        "in/**/*.jsonl --clean in/sub",
        "in/* --state in/sub",
        "in -o in/rows.jsonl",
        "in/*.jsonl -o in/rows.jsonl",
        "in --clean other",
        "in --clean in/a.jsonl",
        "in --clean out -o out/a.jsonl",
        "in --clean out --all",
    ],
)
def test_nothing_of_the_users_is_written_over(cli, arguments):
    for folder in ("in", "hard", "other"):
        Path(folder).mkdir()
    Path("hard/a.jsonl").hardlink_to(write(Path("in/a.jsonl")))
    Path("hard/_dropped.jsonl").touch()
    Path("link").symlink_to("in")
    Path("other/a.jsonl").write_text("mine")
    before = snapshot(".")
    assert cli("scan", *arguments.split(), *TRACE).refusal
    assert snapshot(".") == before


@pytest.mark.parametrize("options", [("--clean", "out"), ("--fail-at", 1)])
def test_cleaning_and_gates_never_use_a_fallback_vocabulary(cli, monkeypatch, tmp_path, options):
    for name in ("TIKTOKEN_CACHE_DIR", "INSPECTOR_CACHE_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "empty"))
    assert "-v" in cli("scan", write(Path("a.jsonl")), "--offline", *options).refusal
    assert not Path("out").exists()


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


@pytest.mark.parametrize("second", ["a.jsonl", "other.jsonl"])
@pytest.mark.parametrize("is_from_first_release", [False, True])
def test_the_copy_of_another_corpus_is_never_replaced(cli, second, is_from_first_release):
    for folder, name in (("x", "a.jsonl"), ("y", second)):
        Path(folder).mkdir()
        write(Path(folder, name))
    cli.out("scan", "x", *TRACE, "--clean", "out")
    if is_from_first_release:
        Path("out", ORIGINS).unlink()
    before = snapshot("out")
    assert "another corpus" in cli("scan", "y", *TRACE, "--clean", "out").refusal
    assert snapshot("out") == before
    write(Path("x/new.jsonl"))
    cli.out("scan", "x/a.jsonl", "x/new.jsonl", *TRACE, "--clean", "out")
    assert len(dropped()) == 2 * len(PLANTED)


@pytest.mark.parametrize("link", ["out/deep", "out/deep/a.jsonl"])
def test_no_link_leads_out_of_the_folder(cli, link):
    Path("in/deep").mkdir(parents=True)
    write(Path("in/deep/a.jsonl"))
    cli.out("scan", "in", *TRACE, "--clean", "out")
    Path(link).symlink_to(Path(link).rename("elsewhere").absolute())
    assert "is a link" in cli("scan", "in", *TRACE, "--clean", "out").refusal


def test_a_folder_that_a_glob_does_not_match_is_outside_the_corpus(sample):
    write(Path("a.jsonl"))
    assert flagged(sample, "*.jsonl", clean="out") == flagged(sample, "*.jsonl") == PLANTED


def test_the_drafts_of_a_killed_run_are_removed(sample):
    Path("out").mkdir()
    killed = replacing(Path("out/a.jsonl"))
    killed.__enter__().close()
    [draft] = Path("out").iterdir()
    scan(sample, write(Path("a.jsonl")), query=QUERY, clean="out")
    assert not draft.exists()
