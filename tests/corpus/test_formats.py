"""CSV, JSON arrays, chats, Arrow, archives and compression, as people really have them."""

import bz2
import csv
import gzip
import io
import json
import lzma
import os
import tarfile
import zipfile
from pathlib import Path

import pyarrow
import pyarrow.feather
import pyarrow.parquet
import pytest

import inspector
from inspector import InspectorError, scan
from inspector.analysis.origin.mixture.samples import count_words, read_sample
from inspector.corpus.documents import Damage, Document, NoText
from inspector.corpus.formats import json_array
from tests.corpus.corpora import PLANTED, QUERY, SPAM, TEXTS, TRACE, flagged, read, saved, write

CELLS = ["one", f'a, b; "c"\n{SPAM}\r\nd\te', "three"]


def table(rows, **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(rows)
    return out.getvalue()


def texts(path, **reading):
    return [getattr(record, "text", record) for record in read(path, **reading)]


@pytest.mark.parametrize(
    ("name", "separator", "above", "codec", "option"),
    [
        ("a.csv", ",", "", "utf-8", None),
        ("a.csv", ";", "sep=;\r\n", "utf-8-sig", None),
        ("a.csv", "|", "", "gb18030", "gb18030"),
        ("a.tsv", "\t", "", "utf-8", None),
        ("a.txt", "\t", "", "utf-16", None),
        ("a.csv.gz", ",", "", "utf-8-sig", None),
    ],
)
def test_a_table_is_read_and_cleaned_by_rows(sample, name, separator, above, codec, option):
    def content(cells):
        rows = [["id", "Text", "URL"], *([len(cell), cell, "u"] for cell in cells)]
        return (above + table(rows, delimiter=separator)).encode(codec)

    is_packed = name.endswith(".gz")
    saved(name, gzip.compress(content(CELLS)) if is_packed else content(CELLS))
    assert read(name, field="text", encoding=option) == [Document(cell, "u") for cell in CELLS]
    assert flagged(sample, name, field="text", encoding=option, lines=True, clean="out") == [2]
    copy = Path("out", name).read_bytes()
    assert (gzip.decompress(copy) if is_packed else copy) == content(["one", "three"])


@pytest.mark.parametrize(
    ("name", "content", "field", "expected"),
    [
        ("a.tsv", 'n\ttext\n1\t"Hi\n2\t"Oh" no\n3\tx\n', "text", ['"Hi', '"Oh" no', "x"]),
        ("a.tsv", 'n\ttext\n1\ta"\n2\t"b\n3\tc"\n', "text", ['a"', '"b', 'c"']),
        ("a.tsv", 'n\ttext\n1\t"a"""\n2\t"b\n3\tc"\n', "text", ['a"', "b\n3\tc"]),
        ("a.tsv", 'n\ttext\n1\t"if a:\n\tb"\n', "text", ["if a:\n\tb"]),
        ("a.csv", 'n, text\n1, "a, b"\n', "text", ["a, b"]),
        ("a.csv", "n,text,,\r1,a\r,,,\r2,b,,,\r", "text", ["a", None, "b"]),
        ("a.csv", '1,"a;b;c"\n0,d\n', "2", ["a;b;c", "d"]),
        ("a.csv", f"text\n{'a' * 200_000}\n", "text", ["a" * 200_000]),
        ("a.csv", table([["c"], [json.dumps([{"role": "user", "content": "中"}])]]), "c", ["中"]),
    ],
    ids=[
        *("no quoting", "stray quotes", "quoting", "code"),
        *("spaces", "empty cells", "no header", "long cell", "chat"),
    ],
)
def test_tables_of_other_makers(name, content, field, expected):
    assert texts(saved(name, content.encode()), field=field) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"n,text\n1,a, b\n", "row 1 has 3 cells, and not 2"),
        (b"n,text,url\n1,a\nb,u\n", "row 1 has 2 cells, and not 3"),
        (b'n,text\n1,a\n2,"b\n3,c\n', "quote that is not closed at the end of its cell, at row 2"),
        (b"n,text\n1,a\n2,caf\xe9\n", "row 2 is not UTF-8 text"),
        (b'n\ttext\n1\t"a\n2\tb"\n', "quoted cell whose lines may each be a row, at row 1"),
        (b"text,text\na,b\n", "several columns"),
        (b"n,kind,body\n1,text,a\n2,text,b\n", "no column 'text' (it has n, kind, body)"),
        (b"n;body\n1;a\n", "no column 'text' (it has n, body)"),
        ("n,text\n1,a\n".encode("utf-16-le"), "--encoding"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(cli, content, message):
    assert message in cli("scan", saved("a.csv", content), "--field", "text", *TRACE).refusal


def test_lines_above_a_header_are_mentioned_and_kept(sample):
    saved("a.csv", f"My pages\n\nn,text\n1,{SPAM}\n2,b\n".encode())
    with pytest.warns(UserWarning, match="line 3 is taken for the header"):
        assert flagged(sample, "a.csv", clean="out") == [1]
    assert Path("out/a.csv").read_bytes() == b"My pages\n\nn,text\n2,b\n"


def test_a_table_with_no_text_column_is_plain_text_and_is_never_cut_by_lines(cli):
    saved("a.csv", table([["n", "body"], *enumerate(CELLS)]).encode())
    outcome = cli("scan", "a.csv", *TRACE)
    assert "1 of 1 document flagged" in outcome.out and "(it has n, body)" in outcome.err
    assert "by lines" in cli("scan", "a.csv", *TRACE, "--lines", "--clean", "out").refusal
    assert not Path("out").exists()


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_an_array_keeps_the_very_characters_of_its_records(sample, monkeypatch, codec, place):
    def array(records):
        return ("[\r\n  " + ",\r\n  ".join(records) + "\r\n]\r\n").encode(codec)

    monkeypatch.setattr(json_array, "_BLOCK", 3)
    kept = ['{"text": "],", "n": 1.10, "big": 123456789012345678901}', '{"text":"é","x":NaN}']
    saved("a.json", array([*kept[:place], json.dumps({"text": SPAM}), *kept[place:]]))
    assert flagged(sample, "a.json", clean="out") == [place + 1]
    assert Path("out/a.json").read_bytes() == array(kept)


def test_the_copy_of_a_cut_off_array_is_an_array(sample):
    saved("a.json", b'["a", {"text": "b"}, {"te')
    with pytest.warns(UserWarning, match="Skipped"):
        scan(sample, "a.json", query=QUERY, clean="out", skip_damaged=True)
    assert json.loads(Path("out/a.json").read_bytes()) == ["a", {"text": "b"}]


def test_a_second_array_is_not_passed_over():
    assert "goes on after" in read(saved("a.json", b'["a"] ["b"]'))[-1].problem


PICTURE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
CHATS = {
    "OpenAI": [{"role": "user", "content": "a"}, {"role": "assistant", "content": "b"}],
    "ShareGPT": [{"from": "human", "value": "a"}, {"from": "gpt", "value": "b"}],
    "parts": [
        {"role": "user", "content": [{"type": "text", "text": "a"}, PICTURE]},
        {"role": "assistant", "content": [{"type": "text", "text": "b"}]},
    ],
    "Gemini": [{"role": "user", "parts": [{"text": "a"}, {"text": "b"}]}],
    "tools": [
        {"role": "assistant", "tool_calls": [{"function": {"name": "f", "arguments": "a"}}]},
        {"role": "tool", "content": "b", "tool_call_id": "1"},
    ],
    "reasoning": [{"reasoning_content": "a", "content": "b", "country": "Chad"}],
    "pairs": [{"human": "a", "assistant": "b"}],
    "strings": ["a", "b"],
    "JSON": json.dumps([{"from": "human", "value": "a"}, {"from": "gpt", "value": "b"}]),
    "JSON turns": [json.dumps({"role": "user", "content": word}) for word in "ab"],
    "pandas": "[{'role': 'user', 'content': 'a'}, {'role': 'assistant', 'content': 'b'}]",
    "numpy": "[{'from': 'human', 'value': 'a'}\n {'from': 'gpt', 'value': 'b'}]",
    "lists": [["a", "b"]],
    "Sequence": {"from": ["human", "gpt"], "value": ["a", "b"]},
}


@pytest.mark.parametrize("turns", CHATS.values(), ids=CHATS)
def test_a_chat_is_one_document_in_every_format(turns):
    record = {"chat": turns, "url": "u"}
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([record]), "a.parquet")
    pyarrow.feather.write_feather(pyarrow.Table.from_pylist([record]), "a.feather")
    saved("a.jsonl", json.dumps(record).encode())
    saved("a.json", json.dumps([record], indent=1).encode())
    assert read("a.*", field="chat") == [Document("a\nb", "u")] * 4


@pytest.mark.parametrize("cell", [r"[{'role': 'a', 'content': '\ud800'}]", "[{'role': f()}]", "{'"])
def test_python_that_is_no_chat_stays_text(cell):
    assert texts(saved("a.csv", table([["c"], [cell]]).encode()), field="c") == [cell]


def test_a_field_goes_through_a_list():
    pyarrow.parquet.write_table(pyarrow.table({"chat": [CHATS["pairs"] * 2]}), "a.parquet")
    assert texts("a.parquet", field="chat.human") == ["a\na"]


def test_a_wrong_field_gets_the_chat_as_a_choice(cli):
    saved("a.jsonl", json.dumps({"ids": [1], "messages": CHATS["OpenAI"]}).encode())
    assert "(it has messages)" in cli("scan", "a.jsonl", *TRACE).refusal
    assert "a list of other things" in cli("scan", "a.jsonl", *TRACE, "--field", "ids").refusal


def test_a_null_text_is_counted_and_kept(sample):
    saved("a.jsonl", b'{"text": null}\n' + json.dumps({"text": SPAM}).encode())
    assert isinstance(read("a.jsonl")[0], NoText)
    with pytest.warns(UserWarning, match="is null or holds no text in 1 record"):
        assert flagged(sample, "a.jsonl", clean="out") == [2]
    assert Path("out/a.jsonl").read_bytes() == b'{"text": null}\n'


def test_a_saved_data_set_is_read_and_its_copy_is_one_too(sample):
    Path("set/train").mkdir(parents=True)
    notes = ["dataset_dict.json", "train/dataset_info.json", "train/state.json"]
    for name in notes:
        saved(f"set/{name}", b'{\n  "splits": ["train"]\n}')
    write(Path("set/train/data-00000-of-00001.arrow"))
    write(Path("set/train/cache-0123.arrow"))
    assert flagged(sample, "set", clean="out") == PLANTED
    assert all(Path("out", n).read_bytes() == Path("set", n).read_bytes() for n in notes)
    assert inspector.cost(sample, "set")[0]["chars"] == sum(map(len, TEXTS))


@pytest.mark.parametrize("name", ["a.zip", "a.tar", "a.tgz", "a.tar.xz"])
def test_an_archive_is_read_by_its_name_or_by_the_url_in_the_message(sample, name):
    members = [write(Path("b.jsonl")), write(Path("c.parquet")), saved("._b.jsonl", b"\0")]
    Path("in").mkdir()
    if name == "a.zip":
        with zipfile.ZipFile(f"in/{name}", "w", zipfile.ZIP_DEFLATED) as archive:
            for member in members:
                archive.write(member, f"deep/{member}")
    else:
        mode = {"a.tar": "w", "a.tgz": "w:gz", "a.tar.xz": "w:xz"}[name]
        with tarfile.open(f"in/{name}", mode) as archive:
            for member in members:
                archive.add(member, f"./deep/{member}")
    assert flagged(sample, f"in/{name}", clean="out") == PLANTED * 2
    assert len(read("out/deep")) == 2 * (len(TEXTS) - len(PLANTED))
    with pytest.raises(InspectorError, match="archive") as refusal:
        flagged(sample, "in")
    assert flagged(sample, str(refusal.value).split("'")[1]) == PLANTED * 2


@pytest.mark.parametrize("cut", [1024, 1100, 1540])
def test_a_cut_off_archive_is_refused(cli, cut):
    with tarfile.open("a.tar", "w", format=tarfile.USTAR_FORMAT) as archive:
        archive.add(saved("a.txt", b"some words"))
        archive.add(saved("b.txt", b"more words"))
    assert (
        "cut off" in cli("scan", saved("a.tar", Path("a.tar").read_bytes()[:cut]), *TRACE).refusal
    )


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_a_tars_compression_is_told_by_its_content(pack):
    with tarfile.open("a.tar", "w") as archive:
        archive.add(saved("a.txt", b"words"))
    assert texts(saved("download", pack(Path("a.tar").read_bytes()))) == ["words"]


def test_an_archive_that_cannot_be_read_in_place_is_to_be_unpacked(cli):
    for outer, inner in (("a.zip", saved("a.txt", b"words")), ("b.zip", "a.zip")):
        with zipfile.ZipFile(outer, "w") as archive:
            archive.write(inner)
    assert "Unpack the archive around it" in cli("scan", "b.zip", *TRACE).refusal
    deflate64 = bytearray(Path("a.zip").read_bytes())
    deflate64[deflate64.index(b"PK\1\2") + 10] = 9
    assert "Unpack the archive first" in cli("scan", saved("c.zip", deflate64), *TRACE).refusal


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.parquet", "a.jsonl.gz"])
def test_a_git_lfs_pointer_is_called_one(cli, name):
    saved(name, b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n")
    for command in ("scan", "cost"):
        assert "git lfs pull" in cli(command, name, "-v", "sample").refusal


@pytest.mark.parametrize(
    ("start", "kind"), [(b"ORC\n\x06\0", "ORC"), (b"Obj\1", "Avro"), (b"\x80\5\x95", "pickle")]
)
def test_another_format_of_data_is_not_called_text(cli, start, kind):
    assert kind in cli("scan", saved("data", start), *TRACE).refusal


def test_the_description_in_a_hub_repository_is_no_document():
    saved("dataset_infos.json", b'{"default": {}}')
    write(Path("a.parquet"))
    assert texts(["a.parquet", "dataset_infos.json"]) == TEXTS


def test_a_workbook_is_called_one(cli):
    with zipfile.ZipFile("a.xlsx", "w") as book:
        book.writestr("[Content_Types].xml", "<Types/>")
    for command in (["scan"], ["cost"]):
        assert "Save it as CSV" in cli(*command, "a.xlsx", "-v", "sample").refusal


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_compression_is_told_by_content_and_read_to_the_real_end(pack):
    first, second = pack(b'{"text": "a"}\n'), pack(b'{"text": "b"}\n')
    assert texts(saved("a.jsonl", first + bytes(8) + second + bytes(4))) == ["a", "b"]
    for end in (b"?" + second[1:], second[:3], second[:-2]):
        records = read(saved("a.jsonl", first + end))
        assert records[0].text == "a" and records[-1].ends_file


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_parquet_may_be_compressed_from_outside(pack):
    assert texts(saved("packed", pack(write(Path("a.parquet")).read_bytes()))) == TEXTS


def test_parquet_that_is_named_for_the_gzip_inside_it_is_read():
    assert texts(write(Path("a.parquet")).rename("a.parquet.gz")) == TEXTS


@pytest.mark.parametrize("ends", ["\r\r\r", "\r\r\n", "\n\r\r"])
def test_a_lone_carriage_return_ends_a_line(sample, ends):
    saved("a.txt", "one{}{SPAM}{}three{}".format(*ends, SPAM=SPAM).encode())
    assert flagged(sample, "a.txt", lines=True, clean="out") == [2]
    assert Path("out/a.txt").read_bytes() == f"one{ends[0]}three{ends[2]}".encode()


def test_a_bad_byte_in_another_encoding_spoils_one_record():
    lines = ['{"text": "今天"}\n'.encode("gb18030"), b'{"text": "\xff\x81"}\n', b'{"text": "c"}']
    first, bad, last = texts(saved("a.jsonl", b"".join(lines)), encoding="gb18030")
    assert (first, last) == ("今天", "c")
    assert isinstance(bad, Damage) and bad.problem == "is not gb18030 text"


def test_a_url_in_angle_brackets_has_a_site(sample):
    path = write(Path("a.wet"), ["a"], ["<https://river.example/1>"])
    assert scan(sample, path, query=QUERY, by="site")[0]["site"] == "river.example"


@pytest.mark.parametrize(
    ("name", "content", "field", "notice"),
    [
        ("a.txt", "words " * 60, "body", "--field body does not apply"),
        ("a.html", "<!DOCTYPE html>" + "<p>words" * 60, None, "HTML is read as plain text"),
        ("a.csv", "n,body\n" + "1,words\n" * 60, None, "no column 'text'"),
    ],
    ids=["field", "HTML", "CSV"],
)
def test_every_function_gives_the_same_notice(sample, name, content, field, notice):
    path, named = Path(saved(name, content.encode())), {"field": field} if field else {}
    calls = [scan, inspector.cost, inspector.words]
    calls.append(lambda _, path, **named: inspector.train(path, 1, **named))
    calls.append(
        lambda sample, path, **named: inspector.ban(sample, engine="vllm", spare=path, **named)
    )
    for call in calls:
        with pytest.warns(UserWarning, match=notice):
            call(sample, path, **named)


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv", "a.parquet"])
def test_a_sample_for_the_mixture_is_a_corpus(name):
    counted = read_sample("mine", write(Path(name)))
    assert counted.words == count_words(TEXTS).words
    assert "does not apply" in read_sample("mine", write(Path("a.txt")), "text").notices[0]


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="A pipe has no name here.")
@pytest.mark.parametrize("name", ["a.jsonl", "a.json.gz", "a.csv", "a.json", "a.arrow"])
def test_a_pipe_is_told_by_its_content(sample, name):
    def piped(**options):
        reading, writing = os.pipe()
        with os.fdopen(writing, "wb") as stream:
            stream.write(write(Path(name), ["a", SPAM], ["u", "u"]).read_bytes())
        with os.fdopen(reading, "rb"):
            return flagged(sample, f"/dev/fd/{reading}", **options)

    assert piped(field="text") == [2]
    if name != "a.arrow":
        with pytest.warns(UserWarning, match="read as plain text.*--field text"):
            assert piped() == [1]


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv", "a.wet"])
def test_a_gate_fails_if_it_read_no_document(cli, name):
    command = ("scan", saved(name, b""), *TRACE)
    assert "holds no document" in cli(*command, "--fail-at", 1, "--clean", "out").refusal
    assert not Path("out").exists() and cli(*command).code == 0
