import gzip
import json
from pathlib import Path

import fsspec
import pytest

from inspector import InspectorError
from inspector.corpus import reader
from inspector.corpus.documents import Damage, Document, Reading, Shard
from inspector.corpus.files import files_of, find_sources
from inspector.corpus.formats import lines
from tests.corpus.corpora import (
    NAMES,
    TEXTS,
    UNSHARDED,
    URLS,
    json_lines,
    read,
    saved,
    warc_record,
    write,
)

BY_LINE = Reading(lines=True)


@pytest.mark.parametrize("name", NAMES)
def test_every_format_gives_the_same_documents_whole_in_shards_and_unnamed(name, small_shards):
    urls = [None] * len(TEXTS) if name == "a.txt" else URLS
    documents = list(map(Document, TEXTS, urls))
    [file] = files_of(find_sources(write(Path(name))))
    assert (len(reader.shards_of(file, BY_LINE)) > 3) == (file.compression is None)
    assert list(reader.records(Shard(file), BY_LINE)) == read(name) == documents
    assert read(Path(name).rename("no-suffix")) == documents


def test_a_cut_at_any_byte_loses_and_repeats_no_line():
    [file] = files_of(find_sources(saved("a.txt", "a\n\n中文\r\nlast".encode())))
    for cut in range(1, file.size):
        halves = (Shard(file, 0, cut), Shard(file, cut))
        records = [record for shard in halves for record in reader.records(shard, BY_LINE)]
        assert records == [Document("a"), None, Document("中文"), Document("last")]


def test_a_page_that_quotes_a_warc_record_is_one_document(small_shards):
    texts = [warc_record("conversion", b"x" * 99).decode() * 9] * 9
    assert [document.text for document in read(write(Path("a.wet"), texts, URLS[:9]))] == texts


@pytest.mark.parametrize(
    "name", [name for name in NAMES + UNSHARDED if name not in ("a.txt", "a.csv")]
)
def test_a_cut_off_file_ends_in_damage(name):
    whole = write(Path(name)).read_bytes()
    for size in (len(whole) // 2, len(whole) - 3):
        *before, last = read(saved(name, whole[:size]))
        assert isinstance(last, Damage)
        assert [document.text for document in before] == TEXTS[: len(before)]


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.jsonl", b'{"body": "x"}', "has no text in the field 'text' (it has body)"),
        ("a.jsonl", b'{"text": 7}', "has no text in the field 'text', but 7"),
        ("a.jsonl", b"7", "is not a JSON object"),
        ("a.jsonl", b'{"text": "\\ud800"}', "surrogate"),
        ("a.jsonl", b'{"text": "\xe9"}', "is not UTF-8"),
        ("a.jsonl", b"[" * 100_000, "is not valid JSON"),
        ("a.jsonl.gz", b"", "is cut off"),
        ("a.jsonl.gz", b"<html>", "is not valid gzip"),
        ("a.jsonl.zst", b"<html></html>", "is not valid zstd"),
        ("a.wet", b"<html>", "has no WARC header"),
        ("a.wet", warc_record("response", b"<html>"), "not a WET file"),
        ("a.txt", b"a\0b\0", "is not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_names_its_cause(name, content, problem):
    [damage] = read(saved(name, content))
    assert problem in damage.problem


def test_a_line_over_the_limit_is_damage_and_the_next_is_read(monkeypatch):
    monkeypatch.setattr(lines, "DOCUMENT_LIMIT", 10)
    for encoding in ("utf-8", "utf-16"):
        first, long, last = read(saved("a.txt", f"a\n{'b' * 50}\nc\n".encode(encoding)))
        assert (first.text, last.text) == ("a", "c") and "limit" in long.problem


@pytest.mark.parametrize(
    ("codec", "option"), [("utf-8-sig", None), ("utf-16", None), ("gb18030", "gb18030")]
)
def test_json_lines_are_read_as_windows_saves_them(codec, option, small_shards):
    content = json_lines(TEXTS, URLS).decode().replace("\n", "\r\n").encode(codec)
    assert read(saved("a.jsonl", content), encoding=option) == [*map(Document, TEXTS, URLS)]


def test_nested_fields_and_pythons_nan_are_read():
    record = {"page": {"body": "x"}, "metadata": {"url": "u"}, "score": float("nan")}
    name = saved("a.jsonl", json.dumps(record).encode())
    assert read(name, field="page.body") == [Document("x", "u")]


def test_a_folder_is_read_in_name_order_without_hidden_files_or_link_loops():
    Path("in/b").mkdir(parents=True)
    for name in ("in/c.txt", "in/b/a.txt", "in/a[1].txt", "in/.DS_Store", "in/_dropped.jsonl"):
        saved(name, name.encode())
    Path("in/b/loop").symlink_to("..")
    names = ["in/a[1].txt", "in/b/a.txt", "in/c.txt"]
    assert [document.text for document in read("in")] == names
    assert [document.text for document in read(["in/a[1].txt", "in/b/*.txt", "in"])] == names


def test_a_url_names_a_file_a_folder_or_a_glob():
    with fsspec.open("memory://crawl/x/a.jsonl.gz", "wb") as stream:
        stream.write(gzip.compress(json_lines(TEXTS, URLS)))
    for url in ("memory://crawl/x/a.jsonl.gz", "memory://crawl", "memory://crawl/*/*.gz"):
        assert read(url) == list(map(Document, TEXTS, URLS))


class Bucket(fsspec.AbstractFileSystem):
    """The working folder, served by ranges of bytes as S3 and its like serve theirs."""

    protocol = "bucket"

    def ls(self, path, detail=True, **options):
        sizes = {file.name: file.stat().st_size for file in Path().glob("a.*")}
        return [{"name": name, "size": size, "type": "file"} for name, size in sizes.items()]

    def cat_file(self, path, start=None, end=None, **options):
        return Path(path).read_bytes()[start:end]


@pytest.mark.parametrize("name", NAMES)
def test_an_object_store_is_read_in_shards(name, small_shards):
    fsspec.register_implementation("bucket", Bucket, clobber=True)
    assert read(f"bucket://{write(Path(name))}") == read(name)
    assert find_sources(f"bucket://{name}")[0].files[0].stamp is None  # so state never trusts it


@pytest.mark.parametrize("path", ["", "none.txt", "*.none", "memory://none", "nosuch://bucket/a"])
def test_a_path_with_no_file_is_refused(path):
    with pytest.raises(InspectorError, match=r"Check the path\.$"):
        find_sources(path)
