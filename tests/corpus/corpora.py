"""A small corpus with planted spam, written in every format."""

import csv
import gzip
import io
import json
from collections import Counter
from pathlib import Path

import tiktoken

from inspector import scan
from inspector.core.rules import PATTERNS
from inspector.corpus import compression, reader
from inspector.corpus.documents import Reading
from inspector.corpus.files import files_of, find_sources
from inspector.languages.parallel import parallel_text

SPAM = "1北京赛车开奖直播2娱乐城注册送彩金"
QUERY = "/^(?:北京赛车开奖直播|娱乐城注册送彩金)$/"
"""Two tokens of the `sample` vocabulary."""
TRACE = ("-v", "sample", "--query", QUERY)
TEXTS = [line for code in ("en", "zh", "hi", "de") for line in parallel_text(code).splitlines()]
PLANTED = [1, 40, 77, 120]
for number in PLANTED:
    TEXTS[number - 1] += f" {SPAM}"
TEXTS[9] += " 3娱乐城注册送彩金"  # one hit is not enough
URLS = [f"https://{'SPAM' if n in PLANTED else 'good'}.example:8080/{n}" for n in range(1, 121)]

NAMES = ["a.jsonl", "a.json.gz", "a.jsonl.zst", "a.parquet", "a.wet", "a.warc.wet.gz", "a.txt"]
UNSHARDED = ["a.csv", "a.json", "a.arrow"]


def json_lines(texts, urls):
    records = ({"id": 0, "text": text, "url": url} for text, url in zip(texts, urls, strict=True))
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def warc_record(kind, body, url=""):
    header = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\n"
    return f"{header}Content-Length: {len(body)}\r\n\r\n".encode() + body + b"\r\n\r\n"


def write(path, texts=TEXTS, urls=URLS):
    if path.suffix == ".parquet":
        import pyarrow.parquet

        table = pyarrow.table({"text": texts, "url": urls, "size": list(map(len, texts))})
        pyarrow.parquet.write_table(table, path, row_group_size=16)
        return path
    if path.suffix == ".arrow":
        import pyarrow

        table = pyarrow.table({"text": texts, "url": urls}, metadata={"huggingface": "{}"})
        with pyarrow.ipc.new_stream(str(path), table.schema) as writer:
            writer.write_table(table, max_chunksize=16)
        return path
    if path.suffix == ".csv":
        csv.writer(out := io.StringIO()).writerows(
            [("text", "url"), *zip(texts, urls, strict=True)]
        )
        parts = [out.getvalue().encode()]
    elif path.suffix == ".json":
        parts = [b"[" + b",".join(json_lines(texts, urls).splitlines()) + b"]"]
    elif ".wet" in path.name:
        parts = [warc_record("warcinfo", b"format: WARC")]
        parts += [
            warc_record("conversion", t.encode(), u) for t, u in zip(texts, urls, strict=True)
        ]
    elif ".json" in path.name:
        parts = [json_lines(texts, urls)]
    else:
        parts = ["".join(text + "\n" for text in texts).encode()]
    compress = {".gz": gzip.compress, ".zst": compression.zstd().compress}.get(path.suffix, bytes)
    path.write_bytes(b"".join(map(compress, parts)))  # Common Crawl compresses each record
    return path


def saved(name, content):
    Path(name).write_bytes(content)
    return name


def read(path, field=None, encoding=None):
    """The records of a corpus, shard by shard. Text is read by lines."""
    reading = Reading(field=field or "text", lines=True, encoding=encoding)
    files = files_of(find_sources(path, field=field, encoding=encoding))
    shards = [shard for file in files for shard in reader.shards_of(file, reading)]
    return [record for shard in shards for record in reader.records(shard, reading)]


def flagged(vocabulary, path, **options):
    """The numbers of the documents that hold SPAM."""
    return [row["number"] for row in scan(vocabulary, path, query=QUERY, by="document", **options)]


def tiktoken_counts(vocabulary, texts=TEXTS):
    """For each id that occurs, how often and in how many documents, by tiktoken itself."""
    ranks = {token.data: token.id for token in vocabulary}
    encoding = tiktoken.Encoding(
        "", pat_str=PATTERNS["o200k"], mergeable_ranks=ranks, special_tokens={}
    )
    return counts_of(map(encoding.encode_ordinary, texts))


def counts_of(encoded):
    counts, documents = Counter(), Counter()
    for ids in encoded:
        counts.update(ids)
        documents.update(set(ids))
    return {token_id: (count, documents[token_id]) for token_id, count in counts.items()}


def seen(rows):
    return {row["id"]: (row["count"], row["documents"]) for row in rows if row["count"]}
