"""The commands that people run first, on o200k."""

from collections.abc import Iterator

from benchmarks.bench import BASELINE, HAN, Bench, Result, median_usage
from tests import vocabs

TOKSIGHT = (
    "from toksight import loader, stats;"
    "print(stats.top_tokens_by_length(loader.load_tiktoken('o200k_base'), 30))"
)
FIVE = (
    "o200k_base.tiktoken",
    "llama3/tokenizer.model",
    "llama4/tokenizer.model",
    "qwen/qwen.tiktoken",
    "deepseek/tokenizer.json",
)


def results(bench: Bench) -> Iterator[Result]:
    inspector, toksight = bench.inspector, bench.toksight
    base = median_usage([bench.process(*BASELINE).in_cpu_time() for _ in range(bench.runs)])
    yield Result("`baseline.py`", base)
    if toksight:
        name = "toksight, the longest tokens (it has no script filter)"
        yield bench.against_baseline(name, lambda: bench.process(toksight, "-c", TOKSIGHT))
    yield bench.against_baseline("`longest --script Han`", inspector(*HAN), 0.6, base.megabytes)
    gemma = inspector("info", "-v", str(vocabs.FOLDER / "gguf/ggml-vocab-gemma-4.gguf"))
    yield bench.against_baseline("`info` on the Gemma 4 GGUF", gemma, 4)
    yield bench.against_baseline("`suspicious`", inspector("suspicious"), 5, 400)
    yield bench.against_baseline("`suspicious` again, cached", inspector("suspicious", cold=False))
    yield bench.against_baseline("`defects`", inspector("defects"), 3.5)
    export = ("search", "-n", "0", "-o", str(bench.folder / "all.jsonl"))
    yield bench.against_baseline("`search -n 0 -o all.jsonl`", inspector(*export), 10)
    report = ("report", "-o", str(bench.folder / "report.html"))
    yield bench.against_baseline("`report`", inspector(*report), 13)
    yield bench.against_baseline("`report` again, cached", inspector(*report, cold=False), 6)
    five = inspector("compare", *(f"--vocab={vocabs.FOLDER / name}" for name in FIVE), cold=False)
    five()  # fills the cache
    name = "`compare` of o200k, Llama 3, Llama 4, Qwen and DeepSeek, cached"
    yield bench.against_baseline(name, five, 8)
