"""Acting on o200k's findings, and checking the result."""

from collections.abc import Iterator

from benchmarks.bench import Bench, Result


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
