"""What `--clean` keeps of a Parquet file, and how much of one is in memory at once."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from inspector import InspectorError, scan
from inspector.corpus.formats import parquet, parquet_pages
from tests.corpus.corpora import QUERY, SPAM, flagged, read, write
from tests.support import FAULTS

TEXT = ["one", SPAM, "three"]
DATES = [datetime(9999, 12, 31, 1, 2, 3, 4), None, datetime(1, 1, 1, 5, 6, 7, 8)]


def test_every_type_keeps_its_values(sample):
    columns = {
        "text": pa.array(TEXT, pa.large_string()),
        "category": pa.array(TEXT).dictionary_encode(),
        "decimal": [Decimal("1.10"), None, Decimal("-12345678901234567890.12")],
        "unsigned": pa.array([2**64 - 1, 0, 1], pa.uint64()),
        "nanoseconds": pa.array([1, 2, -3], pa.timestamp("ns", "UTC")),
        "far": DATES,
        "day": [date.min, None, date.max],
        "time": [time(1, 2, 3, 4)] * 3,
        "duration": [timedelta(1)] * 3,
        "map": pa.array([[("a", 1)], [], [("b", None)]], pa.map_(pa.string(), pa.int8())),
        "nested": [[{"a": [1]}], None, [{"a": []}, None]],
        "vector": pa.array([[1, 2], [3, 4], [5, 6]], pa.list_(pa.float32(), 2)),
        "nothing": [None] * 3,
    }
    if hasattr(pa, "json_"):
        columns["json"] = pa.array(["1", "2", "3"], pa.json_())
        columns["uuid"] = pa.array([bytes([n] * 16) for n in range(3)], pa.uuid())
    pq.write_table(pa.table(columns), "a.parquet")
    assert flagged(sample, "a.parquet", clean="out") == [2]
    before = pq.read_table("a.parquet")
    assert pq.read_table("out/a.parquet") == pa.concat_tables([before[:1], before[2:]])


@pytest.mark.skipif(int(pa.__version__.split(".")[0]) < 21, reason="pyarrow can't write views.")
def test_string_views_are_cleaned_and_keep_none_of_the_dropped_text(sample):
    views = pa.array(TEXT, pa.string_view())
    turns = pa.StructArray.from_arrays([views], ["content"])
    chats = pa.LargeListArray.from_arrays([0, 1, 2, 3], turns)  # as Polars has them
    table = pa.table({"text": views, "inner": turns})
    pq.write_table(table, "a.parquet")
    nested = table.append_column("chat", chats)
    with pa.ipc.new_file("a.arrow", nested.schema) as writer:
        writer.write_table(nested)
    assert flagged(sample, "a.*", clean="out") == [2, 2]
    assert pq.read_table("out/a.parquet").to_pylist() == table.to_pylist()[::2]
    assert pa.ipc.open_file("out/a.arrow").read_all().to_pylist() == nested.to_pylist()[::2]
    assert SPAM.encode() not in Path("out/a.arrow").read_bytes()


@pytest.mark.parametrize(
    ("column", "unit"),
    [
        (pa.array(DATES), "us"),
        (pa.array([[{"at": moment}] for moment in DATES]), "us"),
        (pa.array([1, 2, 10**18 + 3], pa.timestamp("ns")), "ns"),
    ],
    ids=["far", "nested", "nanoseconds"],
)
@pytest.mark.parametrize("store_schema", [False, True])
def test_sparks_timestamps_keep_their_values(sample, column, unit, store_schema):
    table = pa.table({"text": TEXT, "at": column})
    options = {"use_deprecated_int96_timestamps": True, "store_schema": store_schema}
    pq.write_table(table, "a.parquet", **options)
    scan(sample, "a.parquet", query=QUERY, clean="out")
    copy = pq.ParquetFile("out/a.parquet", coerce_int96_timestamp_unit=unit)
    assert copy.schema.column(1).physical_type == "INT96"
    assert copy.read()["at"].to_pylist() == table["at"].to_pylist()[::2]


def test_the_last_day_of_9999_stays(sample):
    scan(sample, FAULTS / "corpus/int96.parquet", query="id:618..642", clean="out")
    copy = pq.read_table("out/int96.parquet", coerce_int96_timestamp_unit="us")
    assert [moment.date() for moment in copy["valid_to"].to_pylist()] == [date.max]


def test_values_that_cannot_be_kept_are_refused_before_anything_is_written(sample):
    Path("in").mkdir()
    write(Path("in/a.jsonl"))
    table = pa.table({"text": TEXT, "far": DATES, "fine": pa.array([1, 2, 3], pa.timestamp("ns"))})
    pq.write_table(table, "in/b.parquet", use_deprecated_int96_timestamps=True)
    with pytest.raises(InspectorError, match="would change the column"):
        scan(sample, "in", query=QUERY, clean="out")
    assert not Path("out").exists()


@pytest.mark.parametrize(("name", "cause"), [("times", "in UTC"), ("variant", "VARIANT")])
def test_duckdbs_types_that_pyarrow_would_change_are_refused(sample, name, cause):
    with pytest.raises(InspectorError, match=f"would change the column .*{cause}"):
        scan(sample, FAULTS / f"corpus/duckdb-{name}.parquet", query=QUERY, clean="out")
    assert not Path("out").exists()


@pytest.mark.skipif(not hasattr(pq.ParquetWriter, "add_key_value_metadata"), reason="Too old.")
def test_the_footers_metadata_is_kept(sample):
    table = pa.table({"text": TEXT}, metadata={"inner": "1"})
    with pq.ParquetWriter("a.parquet", table.schema) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata({"licence": "CC0"})
    scan(sample, "a.parquet", query=QUERY, clean="out")
    kept = pq.read_metadata("out/a.parquet").metadata
    assert (kept[b"inner"], kept[b"licence"]) == (b"1", b"CC0")


def batch_rows(path):
    with Path(path).open("rb") as stream:
        group = pq.read_metadata(path).row_group(0)
        return parquet_pages.batch_rows(stream, [group.column(0)], group.num_rows, "")


@pytest.mark.parametrize("row", [["a" * 1000] * 1000, [0.0] * 125_000], ids=["chat", "sound"])
def test_a_row_is_huge_if_its_list_is_long(monkeypatch, row):
    monkeypatch.setattr(parquet_pages, "BATCH_BYTES", 2_000_000)
    pq.write_table(pa.table({"list": [row] * 4}), "a.parquet")
    assert batch_rows("a.parquet") <= 2


def test_huge_rows_behind_a_dictionary_are_read_a_few_at_a_time():
    assert 1 <= batch_rows(FAULTS / "corpus/large-rows.parquet") <= 3


@pytest.mark.parametrize("version", ["1.0", "2.0"])
def test_huge_rows_are_found_among_many_small_ones(monkeypatch, version):
    monkeypatch.setattr(parquet_pages, "BATCH_BYTES", 1_000_000)
    rows = [*map(str, range(4096)), *(str(n) * 1_000_000 for n in range(5))]
    options = {"use_dictionary": False, "write_batch_size": 1, "data_page_size": 1000}
    pq.write_table(pa.table({"text": rows}), "a.parquet", data_page_version=version, **options)
    assert batch_rows("a.parquet") == 1
    monkeypatch.setattr(parquet_pages, "LARGEST_PAGE", 900_000)
    with pytest.raises(InspectorError, match=r"has a page of 1\.0 MB in the column 'text'"):
        read("a.parquet")


@pytest.mark.parametrize(
    "error", [pa.ArrowMemoryError("malloc failed"), OSError("ZSTD: Allocation error")]
)
def test_lack_of_memory_is_not_damage(sample, monkeypatch, error):
    def fail(*arguments):
        raise error

    monkeypatch.setattr(parquet, "_batches", fail)
    with pytest.raises(MemoryError):
        scan(sample, write(Path("a.parquet")), query=QUERY, skip_damaged=True, state="state")
    assert list(Path("state").iterdir()) == []
