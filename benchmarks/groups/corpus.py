"""`scan` and `cost` on 50 MB and on 500 MB of text that never repeats.

A speed is the difference in size over the difference in time, which leaves start-up out.
"""

import json
from collections.abc import Iterator
from statistics import median

from benchmarks.bench import INSPECTOR, Bench, Result, median_usage
from benchmarks.measure import Usage

SMALL, LARGE = 50, 500
JOBS = {
    "all": ("scan", "--all", "--jobs", "1"),
    "flagged": ("scan", "--jobs", "1"),
    "tokens": ("scan", "--rule", "tokens", "--jobs", "1"),
    "two cores": ("scan", "--all", "--jobs", "2"),
    "cost": ("cost", "--field", "text"),
}


def results(bench: Bench) -> Iterator[Result]:
    files = {size: str(bench.folder / f"web-{size}.jsonl") for size in (SMALL, LARGE)}
    for size, file in files.items():
        bench.module("benchmarks.web_text", file, str(size))
    bench.process(INSPECTOR, "suspicious")  # every run then finds the findings cached
    loops: list[float] = []
    runs: dict[tuple[str, int], list[Usage]] = {(job, size): [] for job in JOBS for size in files}
    for _ in range(min(bench.runs, 3)):
        seconds, counts = json.loads(bench.module("benchmarks.tiktoken_loop", files[SMALL]))
        loops.append(seconds)
        for (job, size), usages in runs.items():
            usages.append(bench.process(INSPECTOR, *JOBS[job], files[size], cold=False))
    usage = {key: median_usage(usages) for key, usages in runs.items()}
    speed = {
        job: (LARGE - SMALL) / (usage[job, LARGE].seconds - usage[job, SMALL].seconds)
        for job in JOBS
    }
    speed["loop"] = SMALL / median(loops)

    def compared(name: str, job: str, reference: str, least: float) -> Result:
        ratio = speed[job] / speed[reference]
        other = "the tiktoken loop" if reference == "loop" else "one core"
        figure = f"{speed[job]:.0f} MB/s, {ratio:.1f}× {other}"
        return Result(f"{name}, 500 MB", usage[job, LARGE], figure, f"≥ {least}×", ratio >= least)

    yield Result("A tiktoken loop, 50 MB", Usage(median(loops), 0), f"{speed['loop']:.1f} MB/s")
    yield compared("`scan --all`, one core", "all", "loop", 2)
    yield compared("`scan`, one core", "flagged", "loop", 4)
    yield compared("`scan --rule tokens`, one core", "tokens", "loop", 8)
    yield compared("`scan --all`, two cores", "two cores", "all", 1.7)
    yield compared("`cost`", "cost", "loop", 2)
    for name, job in (("`scan --all`", "all"), ("`scan`", "flagged")):
        growth = usage[job, LARGE].megabytes / usage[job, SMALL].megabytes
        figure = f"500 MB take {growth:.2f}× the memory"
        yield Result(f"{name}, one core, 50 MB", usage[job, SMALL], figure, "≤ 1.2×", growth <= 1.2)
    yield _same_counts(bench, files[SMALL], counts)


def _same_counts(bench: Bench, file: str, counts: list[int]) -> Result:
    rows = bench.folder / "counts.jsonl"
    usage = bench.process(INSPECTOR, "scan", "--all", file, "-o", str(rows), cold=False)
    with rows.open("rb") as lines:
        ours = {row["id"]: row["count"] for row in map(json.loads, lines) if row["count"]}
    same = ours == {token_id: count for token_id, count in enumerate(counts) if count}
    figure = "tiktoken's count of every token" if same else "wrong counts"
    return Result("`scan --all -o`, all cores, 50 MB", usage, figure, "equal", same)
