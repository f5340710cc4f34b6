"""A vocabulary ten times the size of o200k."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.bench import HAN, INSPECTOR, O200K, Bench, Result
from benchmarks.measure import Usage


def results(bench: Bench) -> Iterator[Result]:
    bench.make_inputs()
    jobs: dict[str, Callable[[str], Usage]] = {
        "`longest --script Han`": lambda v: bench.process(INSPECTOR, *HAN, "-v", v),
        "`search 彩票`": lambda v: bench.process(INSPECTOR, "search", "彩票", "-v", v),
        "`suspicious`": lambda v: bench.process(INSPECTOR, "suspicious", "-v", v),
        "TUI, first paint": lambda v: bench.first_paint("-v", v),
    }
    large = str(bench.folder / "large.tiktoken")
    for name, job in jobs.items():
        usage, (time, memory) = bench.compare(partial(job, O200K), partial(job, large), runs=3)
        figure = f"{time:.1f}× o200k's time, {memory:.1f}× its memory"
        yield Result(f"2 million tokens: {name}", usage, figure, "≤ 12×", max(time, memory) <= 12)
