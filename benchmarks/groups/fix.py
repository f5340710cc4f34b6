"""Acting on o200k's findings, checking the result, and extending a model."""

import shutil
from collections.abc import Iterator

from benchmarks.bench import Bench, Result
from benchmarks.measure import Usage
from tests.model.llama import model_folder


def results(bench: Bench) -> Iterator[Result]:
    pruned, converted = f"{bench.folder}/pruned.tiktoken", f"{bench.folder}/converted.json"
    jobs = {
        "`ban --for vllm`": ("ban", "--for", "vllm"),
        "`prune`": ("prune", "--save", pruned),
        "`convert` to tokenizer.json": ("convert", "--save", converted),
        "`diff --changes` with that": ("diff", "--changes", "-v", "o200k", "-v", converted),
    }
    for name, arguments in jobs.items():
        yield bench.against_baseline(name, bench.inspector(*arguments))
    yield _extending(bench)


def _extending(bench: Bench) -> Result:
    """SmolLM2 with its weights, from text in ten languages that never repeats itself."""
    text, folder = bench.folder / "web-50.jsonl", bench.folder / "extended"
    if not text.exists():
        bench.module("benchmarks.web_text", str(text), "50")
    model = ("-v", str(model_folder("smollm2")), "--save", f"{folder}/")
    extend = bench.inspector("extend", str(text), "--field", "text", "--tokens", "2000", *model)

    def job() -> Usage:
        shutil.rmtree(folder, ignore_errors=True)
        return extend()

    return bench.against_baseline("`extend` by 2,000 tokens, 50 MB", job, 60, 1500)
