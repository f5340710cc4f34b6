"""The terminal app, in a pseudo-terminal."""

from collections.abc import Iterator

from benchmarks.bench import Bench, Result


def results(bench: Bench) -> Iterator[Result]:
    yield bench.against_baseline("TUI, first paint", bench.first_paint, 1.3)
    yield bench.against_baseline("TUI, a key in the filter", lambda: bench.keystroke(8), 0.1)
    yield bench.against_baseline("The same while the detector runs", lambda: bench.keystroke(0.5))
    yield bench.against_baseline(r"TUI, the next query after `/(\s+)+x/`", bench.slow_pattern, 0.5)
