"""Inputs that are long in one place: a token, a word, a chain of merges, a text to tokenize."""

import random
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from benchmarks.bench import Bench, Result
from tests import vocabs

MISTRAL = str(vocabs.FOLDER / "mistral-v1/tokenizer.model.v1")
ENGLISH = Path(__file__).parents[2] / "samples/corpus/english.txt"
TIMES_LARGER = 4
MOST_TIMES_SLOWER = 6

Command = Callable[[Path, int], tuple[str, ...]]
"""Writes an input of about so many bytes to a folder, and returns the command that reads it."""


def _write_ranks(path: Path, tokens: Iterable[bytes]) -> str:
    data = [*(bytes([byte]) for byte in range(256)), *tokens]
    path.write_bytes(b"".join(b"%s %d\n" % (b64encode(d), rank) for rank, d in enumerate(data)))
    return str(path)


def _write_english(folder: Path, size: int) -> str:
    path, text = folder / f"english-{size}.txt", ENGLISH.read_text(encoding="utf-8")
    path.write_text((text * (size // len(text) + 1))[:size], encoding="utf-8")
    return str(path)


def _write_chain(folder: Path, size: int) -> str:
    lengths = range(2, round((2 * size) ** 0.5))
    return _write_ranks(folder / f"chain-{size}.tiktoken", (b"a" * length for length in lengths))


def trace(folder: Path, size: int) -> tuple[str, ...]:
    return "tokenize", "--trace", "-v", MISTRAL, "--file", _write_english(folder, size)


def show(folder: Path, size: int) -> tuple[str, ...]:
    chars = random.Random(0).choices(range(0x4E00, 0x9FA6), k=size // 3)
    token = "".join(map(chr, chars)).encode()
    return "show", "256", "-v", _write_ranks(folder / f"han-{size}.tiktoken", [token])


def suspicious(folder: Path, size: int) -> tuple[str, ...]:
    return "suspicious", "-v", _write_chain(folder, size)


def report(folder: Path, size: int) -> tuple[str, ...]:
    return "report", "-v", _write_chain(folder, size), "-o", str(folder / "chain.html")


def train(folder: Path, size: int) -> tuple[str, ...]:
    """The merges grow with the word, so a merge that reads all of it shows."""
    path = folder / f"word-{size}.txt"
    path.write_text("".join(random.Random(0).choices("acgt", k=size)))
    return "train", str(path), "--merges", str(size // 100)


def tokenize(folder: Path, size: int) -> tuple[str, ...]:
    return "tokenize", "--file", _write_english(folder, size)


GROWING: dict[str, tuple[Command, int]] = {
    "`tokenize --trace` with Mistral, 32 KB": (trace, 32_000),
    "`show` on one Han token of 18 KB": (show, 18_000),
    "`suspicious` on the chain a, aa, aaa… of 2 MB": (suspicious, 2_000_000),
    "`report` on the same chain": (report, 2_000_000),
    "`train` on one word of 400 KB": (train, 400_000),
}


def results(bench: Bench) -> Iterator[Result]:
    job = bench.inspector(*trace(bench.folder, 8000))
    yield bench.against_baseline("`tokenize --trace` with Mistral, 8 KB", job, 5)
    for name, (command, size) in GROWING.items():
        small, large = (command(bench.folder, n) for n in (size // TIMES_LARGER, size))
        usage, (time, _) = bench.compare(bench.inspector(*small), bench.inspector(*large), runs=3)
        figure = f"{time:.1f}× the time of a quarter of the input"
        yield Result(name, usage, figure, f"≤ {MOST_TIMES_SLOWER}×", time <= MOST_TIMES_SLOWER)
    usage = bench.inspector(*tokenize(bench.folder, 10_000_000))()
    yield Result("`tokenize` on 10 MB", usage, "", "< 400 MB", usage.megabytes < 400)
