"""Counting and training on large texts."""

import json
from collections.abc import Iterator

from benchmarks.bench import INSPECTOR, Bench, Result
from benchmarks.measure import Usage


def results(bench: Bench) -> Iterator[Result]:
    bench.make_inputs()
    rows = bench.folder / "cost.jsonl"
    usage = bench.process(INSPECTOR, "cost", str(bench.folder / "large.txt"), "-o", str(rows))
    counted = json.loads(rows.read_text().partition("\n")[0])["tokens"]
    exact = counted == json.loads((bench.folder / "count.json").read_text())
    figure = "tiktoken's count" if exact else "a wrong count"
    yield Result("`cost` on 100 MB", usage, figure, "< 1000 MB", exact and usage.megabytes < 1000)
    ours, theirs = json.loads(bench.module("benchmarks.training", str(bench.folder / "small.txt")))
    figure, met = f"{theirs / ours:.0f}× as fast as `tiktoken._educational`", theirs >= 20 * ours
    yield Result("`train`, 256 merges on 200 KB", Usage(ours, 0), figure, "≥ 20×", met)
