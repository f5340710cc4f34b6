"""Hold every speed target, side by side in one run: `make bench`, on Linux.

Prints a Markdown table, and exits with 1 if a target is missed.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.measure import Terminal, Usage, run
from tests import vocabs

INSPECTOR = str(Path(sys.executable).with_name("inspector"))
O200K = str(vocabs.FOLDER / "o200k_base.tiktoken")
BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py")), O200K]
TOKSIGHT = (
    "from toksight import loader, stats;"
    "print(stats.top_tokens_by_length(loader.load_tiktoken('o200k_base'), 30))"
)
HAN = ("longest", "--script", "Han")
TYPED = ("tion", "彩票", "при")


class Result(NamedTuple):
    job: str
    usage: Usage
    figure: str = ""
    target: str = ""
    met: bool = True


def _median(usages: list[Usage]) -> Usage:
    return Usage(*map(median, zip(*usages, strict=True)))


class Bench:
    def __init__(self, folder: Path, runs: int) -> None:
        self.folder, self.runs = folder, runs
        own = {"INSPECTOR_CACHE_DIR": f"{folder}/cache", "INSPECTOR_DATA_DIR": f"{folder}/data"}
        self.environment = {**os.environ, **vocabs.NO_OPENAI, **own}
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def process(self, *command: str, cold: bool = True) -> Usage:
        """`cold` is without the findings that an earlier run has cached."""
        if cold:
            shutil.rmtree(self.folder / "cache", ignore_errors=True)
        return run(command, self.environment)

    def module(self, *arguments: str) -> str:
        command = [sys.executable, "-m", *arguments]
        return subprocess.check_output(command, env=self.environment, text=True)

    def compare(
        self, reference: Callable[[], Usage], job: Callable[[], Usage], runs: int = 0
    ) -> tuple[Usage, Usage]:
        """The job's median usage, and its median ratios to the reference.

        The two take turns, so that a slow spell of the machine falls on both.
        """
        pairs = [(reference(), job()) for _ in range(runs or self.runs)]
        ratios = [Usage(b.seconds / a.seconds, b.megabytes / a.megabytes) for a, b in pairs]
        return _median([b for _, b in pairs]), _median(ratios)

    def against_baseline(
        self, name: str, job: Callable[[], Usage], times: float = 0, megabytes: float = 0
    ) -> Result:
        usage, (ratio, _) = self.compare(lambda: self.process(*BASELINE, cold=False), job)
        room = megabytes or float("inf")
        target = f"≤ {times}×" * bool(times) + f", ≤ {room:.0f} MB" * bool(megabytes)
        met = ratio <= (times or ratio) and usage.megabytes <= room
        return Result(name, usage, f"{ratio:.2f}× baseline", target, met)

    def browse(self, *arguments: str) -> Terminal:
        shutil.rmtree(self.folder / "cache", ignore_errors=True)
        return Terminal([INSPECTOR, "browse", *arguments], self.environment)

    def first_paint(self, *arguments: str) -> Usage:
        terminal = self.browse(*arguments)
        return Usage(terminal.wait_for("tokens · by id"), terminal.close())

    def keystroke(self, rest: float) -> Usage:
        """The mean time from a key to the new list, `rest` seconds after the first paint."""
        terminal, times = self.browse(), []
        terminal.wait_for("tokens · by id")
        terminal.rest(rest)
        terminal.press("/")
        for word in TYPED:
            for key in word:
                terminal.rest(0.15)
                terminal.press(key)
                times.append(terminal.wait_for(" of 200,000"))
            terminal.press("\x15")  # Ctrl+U empties the box
            terminal.wait_for("200,000 tokens")
        return Usage(sum(times) / len(times), terminal.close())

    def slow_pattern(self) -> Usage:
        """How long the next query takes while a pattern that backtracks is being matched."""
        terminal = self.browse()
        terminal.wait_for("tokens · by id")
        terminal.rest(8)
        terminal.press(r"//(\s+)+x/")
        terminal.wait_for("+x/")
        terminal.press("\x15彩票")
        return Usage(terminal.wait_for("207 of"), terminal.close())


def commands(bench: Bench, toksight: str | None) -> Iterator[Result]:
    def inspector(*arguments: str, cold: bool = True) -> Callable[[], Usage]:
        return lambda: bench.process(INSPECTOR, *arguments, cold=cold)

    base = _median([bench.process(*BASELINE) for _ in range(bench.runs)])
    yield Result("`baseline.py`", base)
    if toksight:
        name = "toksight, the longest tokens (it has no script filter)"
        yield bench.against_baseline(name, lambda: bench.process(toksight, "-c", TOKSIGHT))
    yield bench.against_baseline("`longest --script Han`", inspector(*HAN), 0.75, base.megabytes)
    gemma = inspector("info", "-v", str(vocabs.FOLDER / "gguf/ggml-vocab-gemma-4.gguf"))
    yield bench.against_baseline("`info` on the Gemma 4 GGUF", gemma, 4)
    yield bench.against_baseline("`suspicious`", inspector("suspicious"), 6, 400)
    yield bench.against_baseline("`suspicious` again, cached", inspector("suspicious", cold=False))


def tui(bench: Bench) -> Iterator[Result]:
    yield bench.against_baseline("TUI, first paint", bench.first_paint, 2)
    yield bench.against_baseline("TUI, a key in the filter", lambda: bench.keystroke(8), 0.1)
    yield bench.against_baseline("The same while the detector runs", lambda: bench.keystroke(0.5))
    yield bench.against_baseline(r"TUI, the next query after `/(\s+)+x/`", bench.slow_pattern, 0.5)


def text(bench: Bench) -> Iterator[Result]:
    rows = bench.folder / "cost.jsonl"
    usage = bench.process(INSPECTOR, "cost", str(bench.folder / "large.txt"), "-o", str(rows))
    counted = json.loads(rows.read_text().partition("\n")[0])["tokens"]
    exact = counted == json.loads((bench.folder / "count.json").read_text())
    figure = "tiktoken's count" if exact else "a wrong count"
    yield Result("`cost` on 100 MB", usage, figure, "< 1000 MB", exact and usage.megabytes < 1000)
    ours, theirs = json.loads(bench.module("benchmarks.training", str(bench.folder / "small.txt")))
    figure, met = f"{theirs / ours:.0f}× as fast as `tiktoken._educational`", theirs >= 20 * ours
    yield Result("`train`, 256 merges on 200 KB", Usage(ours, 0), figure, "≥ 20×", met)


def scale(bench: Bench) -> Iterator[Result]:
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help="commands, tui, text or scale; by default all")
    parser.add_argument("--toksight", metavar="PYTHON", help="an interpreter that has toksight")
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.runs)
        groups = {
            "commands": commands(bench, options.toksight),
            "tui": tui(bench),
            "text": text(bench),
            "scale": scale(bench),
        }
        chosen = options.groups or list(groups)
        bench.module("tests.vocabs")
        bench.process(INSPECTOR, "suspicious", "-v", "sample")  # leaves compiled modules behind
        if {"text", "scale"}.intersection(chosen):
            bench.module("benchmarks.inputs", folder)
        print("| Job | Seconds | MB | Figure | Target |\n|---|--:|--:|---|---|")
        missed = False
        for job, usage, figure, target, met in (r for name in chosen for r in groups[name]):
            missed |= not met
            memory, verdict = (
                f"{usage.megabytes:.0f}" * bool(usage.megabytes),
                " MISSED" * (not met),
            )
            print(f"| {job} | {usage.seconds:.3f} | {memory} | {figure} | {target}{verdict} |")
    sys.exit(missed)


if __name__ == "__main__":
    main()
