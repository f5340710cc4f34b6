import json
import os
from dataclasses import replace
from pathlib import Path

import pytest
import sentencepiece
import tokenizers

import inspector
from inspector import scan
from inspector.corpus import job
from tests.corpus.corpora import (
    NAMES,
    PLANTED,
    QUERY,
    SPAM,
    TEXTS,
    TRACE,
    UNSHARDED,
    URLS,
    counts_of,
    seen,
    tiktoken_counts,
    write,
)
from tests.support import FAULTS, finished, path_of, real, write_ranks


@pytest.mark.parametrize("name", NAMES + UNSHARDED)
def test_counts_are_tiktokens_in_every_format(sample, name, small_shards):
    path, expected = write(Path(name)), tiktoken_counts(sample)
    rows = scan(sample, path, all=True, lines=True)
    assert len(rows) == len(sample) and seen(rows) == expected
    assert [row["count"] for row in rows] == sorted((row["count"] for row in rows), reverse=True)
    flagged = scan(sample, path, query=QUERY, by="document", lines=True)
    assert [(row["number"], row["hits"]) for row in flagged] == [(n, 2) for n in PLANTED]


@pytest.mark.sweep
def test_counts_are_sentencepieces_and_tokenizers_own():
    path = write(Path("a.jsonl"))
    model = sentencepiece.SentencePieceProcessor(model_file=str(path_of("mistral")))
    assert seen(scan(real("mistral"), path, all=True)) == counts_of(model.encode(TEXTS))
    inspector.train(path, 200, field="text", save_as="own.json")
    library = tokenizers.Tokenizer.from_file("own.json")
    library = library.compile() if hasattr(library, "compile") else library
    expected = counts_of(library.encode(text, add_special_tokens=False).ids for text in TEXTS)
    assert seen(scan(inspector.load("own.json"), path, all=True)) == expected


def test_searching_first_misses_no_token_and_adds_none(sample):
    path, expected = write(Path("a.jsonl")), tiktoken_counts(sample)
    chosen = {row["id"] for row in inspector.search(sample, "bytes>=6")}
    found = seen(scan(sample, path, query="bytes>=6"))
    assert found == {i: counts for i, counts in expected.items() if i in chosen} != {}


def test_a_token_that_appears_only_after_normalizing_is_found(tmp_path):
    plain = inspector.load(write_ranks(tmp_path / "v.tiktoken", ["é"]))
    composing = replace(plain, rules=replace(plain.rules, nfc=True), guess=None)
    path = write(Path("a.jsonl"), ["cafe\u0301"], ["u"])
    assert seen(scan(composing, path, query="é")) == {256: (1, 1)}


def test_rows_are_the_same_for_any_number_of_jobs(sample, small_shards):
    paths = [write(Path(name)) for name in ("a.jsonl", "a.wet", "a.json.gz")]
    reports = []
    serial = scan(sample, paths, query="kind:text", jobs=1)
    parallel = scan(sample, paths, query="kind:text", jobs=2, progress=lambda *r: reports.append(r))
    assert parallel == serial
    size = sum(path.stat().st_size for path in paths)
    assert reports[-1] == ("Scanning", size, size)


def test_examples_show_the_token_where_it_is(sample):
    first, second = scan(sample, write(Path("a.jsonl")), query=QUERY)
    assert (first["text"], first["count"], first["documents"]) == ("娱乐城注册送彩金", 5, 5)
    assert first["places"] == ["a.jsonl:1", "a.jsonl:10", "a.jsonl:40"]
    assert [example.endswith(SPAM) for example in second["examples"]] == [True] * 3


def test_unseen_tokens_are_the_others(sample):
    unseen = {row["id"] for row in scan(sample, write(Path("a.jsonl")), unseen=True)}
    assert unseen == set(sample.ids) - tiktoken_counts(sample).keys()


def test_sites_are_ranked_by_flagged_documents(sample):
    paths = [write(Path("a.jsonl")), write(Path("a.txt"))]
    assert scan(sample, paths, query=QUERY, by="site", min_hits=1) == [
        {"site": "spam.example", "documents": 4, "flagged": 4},
        {"site": "good.example", "documents": 116, "flagged": 1},
        {"site": None, "documents": 1, "flagged": 1},
    ]


def test_a_bad_record_stops_the_scan_or_is_counted(cli, small_shards):
    lines = write(Path("a.jsonl")).read_bytes().splitlines(True)
    Path("a.jsonl").write_bytes(b"".join([*lines[:99], b"{oops\n", *lines[100:]]))
    Path("b.json.gz").write_bytes(write(Path("b.json.gz")).read_bytes()[:-4])
    assert "a.jsonl: line 100 is not valid JSON" in cli("scan", "a.jsonl", *TRACE).refusal
    assert "b.json.gz is cut off, at line 121" in cli("scan", "b.json.gz", *TRACE).refusal
    outcome = cli("scan", "a.jsonl", "b.json.gz", *TRACE, "--skip-damaged", "--format", "json")
    assert "Skipped 1 damaged record, and the rest of 1 damaged file." in outcome.err
    assert [json.loads(outcome.out)[key] for key in ("documents", "damaged")] == [239, 2]


def test_skipping_every_record_is_no_result(cli):
    write(Path("a.jsonl"))
    assert "--field" in cli("scan", "a.jsonl", *TRACE, "--field", "x", "--skip-damaged").refusal


def test_a_text_file_over_the_limit_is_refused_with_the_way_out(cli):
    Path("a.txt").write_bytes(b"word\n" * 6_400_001)
    message = cli("scan", "a.txt", *TRACE).refusal
    assert "limit of 32 MB" in message and "--lines" in message


def test_a_document_that_the_library_refuses_is_named(cli):
    write(Path("a.jsonl"), ["fine", " " * 1_100_000], URLS[:2])
    assert "a.jsonl: line 2 is refused" in cli("scan", "a.jsonl", "-v", "sample", "--all").refusal


@pytest.fixture
def scanned(monkeypatch):
    """The shards that get scanned. The scan is interrupted when `stop_after` of them are done."""

    class Log(list):
        stop_after = None

    log, scan_shard = Log(), job._Scanner.scan

    def logged(self, shard, advance):
        if len(log) == log.stop_after:
            raise KeyboardInterrupt
        log.append(shard)
        return scan_shard(self, shard, advance)

    monkeypatch.setattr(job._Scanner, "scan", logged)
    return log


@pytest.mark.parametrize("options", [{"all": True}, {}, {"by": "document"}, {"by": "site"}])
def test_an_interrupted_scan_resumes_to_the_same_rows(sample, scanned, small_shards, options):
    path = write(Path("a.jsonl"))
    expected = scan(sample, path, query=QUERY, **options)
    shards = scanned.copy()
    scanned.clear()
    scanned.stop_after = 5
    with pytest.raises(KeyboardInterrupt):
        scan(sample, path, query=QUERY, state="state", **options)
    scanned.stop_after = None
    assert scan(sample, path, query=QUERY, state="state", **options) == expected
    assert scanned == shards


def test_state_is_not_reused_for_other_content_vocabulary_or_settings(sample, scanned):
    path = write(Path("a.jsonl"))
    scan(sample, path, query=QUERY, state="state")
    scan(sample, path, query=QUERY, state="state")
    assert len(scanned) == 1
    scan(sample, path, query=QUERY, state="state", field="url")
    scan(sample, path, query=QUERY, state="state", min_hits=1)
    scan(sample, path, query="彩", state="state")
    scan(inspector.load("sample", pattern="gpt2"), path, query=QUERY, state="state")
    assert len(scanned) == 5
    before = path.stat()
    path.write_bytes(path.read_bytes().replace("北京".encode(), "南京".encode()))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert len(scan(sample, path, query=QUERY, state="state")) == 1


def test_damaged_state_is_made_again(sample):
    expected = scan(sample, write(Path("a.jsonl")), query=QUERY, state="state")
    [saved] = Path("state").iterdir()
    saved.write_bytes(saved.read_bytes().replace(b"5", b"6"))
    assert scan(sample, "a.jsonl", query=QUERY, state="state") == expected


def test_standard_input_is_scanned():
    data = write(Path("a.jsonl")).read_bytes()
    outcome = finished("scan", "-", "--field", "text", *TRACE, "--fail-at", 4, stdin=data)
    assert outcome.code == 1 and "4 of 120 documents flagged" in outcome.out


@pytest.mark.parametrize("options", [["--all"], ["--query", "a"]])
def test_dropped_text_is_reported(cli, options):
    outcome = cli("scan", write(Path("a.jsonl")), "-v", FAULTS / "three.tiktoken", *options)
    assert outcome.code == 0 and "drops" in outcome.err


@pytest.mark.parametrize("address", ["local", "auto", "", "ray://", "host", "host:0", "x://h:1"])
def test_an_address_that_could_start_a_cluster_is_refused(cli, address):
    assert "never starts" in cli("scan", "a.jsonl", "--ray", address).refusal


def test_no_output_replaces_a_file_of_the_corpus(cli):
    Path("in").mkdir()
    before = write(Path("in/a.jsonl")).read_bytes()
    assert "is an input" in cli("scan", "in", *TRACE, "-o", "in/a.jsonl").refusal
    assert Path("in/a.jsonl").read_bytes() == before


def test_a_snippet_is_one_harmless_line(cli):
    write(Path("a.jsonl"), [f"\x1b]0;x\x07\u202e\n{SPAM}"], ["\x1b[2J"])
    assert cli.rows("scan", "a.jsonl", *TRACE, "--by", "document")[0]["snippet"].isprintable()
    assert "\x1b" not in cli.out("scan", "a.jsonl", *TRACE, "--by", "document")


def test_no_part_of_an_explicit_word_shows_at_any_edge(cli):
    Path("terms.csv").write_text("term,category\n甲乙丙丁戊,adult\nzqxjvkwzq,adult\n")
    pads = [(word, "的" * n) for word in ("甲乙丙丁戊", " zqxjvkwzq ") for n in range(18)]
    texts = [f"{word}{pad}1北京赛车开奖直播2{pad}{word}" for word, pad in pads]
    write(Path("a.jsonl"), texts, URLS[: len(texts)])
    command = ("scan", "a.jsonl", *TRACE, "--min-hits", 1, "--by", "document")
    command += ("--lexicon", "terms.csv")
    plain = [row["snippet"] for row in cli.rows(*command)]
    assert any(text.endswith("甲乙丙…") for text in plain)
    masked = [row["snippet"] for row in cli.rows(*command, "--mask")]
    assert all("北京赛车开奖直播" in text for text in masked)
    assert not set("".join(masked)) & set("甲乙丙丁戊zqxjvkw")


def test_a_masked_token_has_no_example(cli):
    Path("terms.csv").write_text("term,category\n北京赛车开奖直播,adult\n")
    write(Path("a.jsonl"))
    for by in ("token", "document"):
        options = ("--by", by, "--lexicon", "terms.csv", "--mask", "--format", "json")
        out = cli.out("scan", "a.jsonl", *TRACE, *options)
        assert "▒" in out and "赛车" not in out


def test_a_query_with_too_few_tokens_to_flag_a_document_says_so(cli):
    Path("a.txt").write_text("a")
    assert "--min-hits 1" in cli.out("scan", "a.txt", "-v", "sample", "--query", "id:97")
