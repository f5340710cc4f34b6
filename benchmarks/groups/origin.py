"""Tracing where o200k came from."""

from collections.abc import Iterator

from benchmarks.bench import Bench, Result
from tests import vocabs


def results(bench: Bench) -> Iterator[Result]:
    inspector = bench.inspector
    yield bench.against_baseline("`ancestry`", inspector("ancestry"), 2)
    unknown = bench.folder / "o200k-less-one.tiktoken"
    lines = (vocabs.FOLDER / "o200k_base.tiktoken").read_bytes().splitlines(keepends=True)
    unknown.write_bytes(b"".join(lines[:-1]))
    name = "`ancestry` of o200k less one token, which only its fingerprint can trace"
    yield bench.against_baseline(name, inspector("ancestry", "-v", str(unknown)))
    yield bench.against_baseline("`mixture`", inspector("mixture"), 6, 400)
    spam = ("mixture", "--of", "is:contaminated")
    yield bench.against_baseline("`mixture --of is:contaminated`", inspector(*spam))
    yield bench.against_baseline("`mixture --of` again, cached", inspector(*spam, cold=False))
