"""What the groups of the benchmark share: running a job in turns with the baseline."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.measure import Terminal, Usage, run
from tests import vocabs

INSPECTOR = str(Path(sys.executable).with_name("inspector"))
O200K = str(vocabs.FOLDER / "o200k_base.tiktoken")
BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py")), O200K]
HAN = ("longest", "--script", "Han")
TYPED = ("tion", "彩票", "при")


class Result(NamedTuple):
    job: str
    usage: Usage
    figure: str = ""
    target: str = ""
    met: bool = True


def median_usage(usages: list[Usage]) -> Usage:
    return Usage(*map(median, zip(*usages, strict=True)))


class Bench:
    def __init__(self, folder: Path, runs: int, toksight: str | None = None) -> None:
        self.folder, self.runs, self.toksight = folder, runs, toksight
        own = {"INSPECTOR_CACHE_DIR": f"{folder}/cache", "INSPECTOR_DATA_DIR": f"{folder}/data"}
        self.environment = {**os.environ, **vocabs.NO_OPENAI, **own}
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def process(self, *command: str, cold: bool = True) -> Usage:
        """`cold` is without anything that an earlier run has cached."""
        if cold:
            shutil.rmtree(self.folder / "cache", ignore_errors=True)
        return run(command, self.environment)

    def inspector(self, *arguments: str, cold: bool = True) -> Callable[[], Usage]:
        """A job that runs one command."""
        return lambda: self.process(INSPECTOR, *arguments, cold=cold)

    def make_inputs(self) -> None:
        """Write the large texts and the large vocabulary, once."""
        if not (self.folder / "large.txt").exists():
            self.module("benchmarks.inputs", str(self.folder))

    def module(self, *arguments: str) -> str:
        command = [sys.executable, "-m", *arguments]
        return subprocess.check_output(command, env=self.environment, text=True)

    def compare(
        self, reference: Callable[[], Usage], job: Callable[[], Usage], runs: int = 0
    ) -> tuple[Usage, tuple[float, float]]:
        """The job's median usage, and its median ratios to the reference in CPU time and memory.

        The two take turns, so that a slow spell of the machine falls on both.
        """
        pairs = [(reference().in_cpu_time(), job().in_cpu_time()) for _ in range(runs or self.runs)]
        time = median(b.seconds / a.seconds for a, b in pairs)
        memory = median(b.megabytes / a.megabytes for a, b in pairs)
        return median_usage([b for _, b in pairs]), (time, memory)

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
        terminal.wait_for("tokens · by id")
        return terminal.close()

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
        return Usage(sum(times) / len(times), terminal.close().megabytes)

    def slow_pattern(self) -> Usage:
        """How long the next query takes while a pattern that backtracks is being matched."""
        terminal = self.browse()
        terminal.wait_for("tokens · by id")
        terminal.rest(8)
        terminal.press(r"//(\s+)+x/")
        terminal.wait_for("+x/")
        terminal.press("\x15彩票")
        return Usage(terminal.wait_for("207 of"), terminal.close().megabytes)
