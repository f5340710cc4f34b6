"""The commands that people run first, on o200k."""

from collections.abc import Iterator

from benchmarks.bench import BASELINE, HAN, Bench, Result, median_usage
from tests import vocabs

TOKSIGHT = (
    "from toksight import loader, stats;"
    "print(stats.top_tokens_by_length(loader.load_tiktoken('o200k_base'), 30))"
)


def results(bench: Bench) -> Iterator[Result]:
    inspector, toksight = bench.inspector, bench.toksight
    base = median_usage([bench.process(*BASELINE) for _ in range(bench.runs)])
    yield Result("`baseline.py`", base)
    if toksight:
        name = "toksight, the longest tokens (it has no script filter)"
        yield bench.against_baseline(name, lambda: bench.process(toksight, "-c", TOKSIGHT))
    yield bench.against_baseline("`longest --script Han`", inspector(*HAN), 0.65, base.megabytes)
    gemma = inspector("info", "-v", str(vocabs.FOLDER / "gguf/ggml-vocab-gemma-4.gguf"))
    yield bench.against_baseline("`info` on the Gemma 4 GGUF", gemma, 4)
    yield bench.against_baseline("`suspicious`", inspector("suspicious"), 5, 400)
    yield bench.against_baseline("`suspicious` again, cached", inspector("suspicious", cold=False))
