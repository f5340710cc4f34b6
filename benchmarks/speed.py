"""Hold every speed target, side by side in one run: `make bench`, on Linux.

Prints a Markdown table, and exits with 1 if a target is missed.
"""

import argparse
import pkgutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks import groups
from benchmarks.bench import INSPECTOR, Bench

GROUPS = [module.name for module in pkgutil.iter_modules(groups.__path__)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"{', '.join(GROUPS)}; by default all")
    parser.add_argument("--toksight", metavar="PYTHON", help="an interpreter that has toksight")
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.runs, options.toksight)
        bench.module("tests.vocabs")
        bench.process(INSPECTOR, "suspicious", "-v", "sample")  # leaves compiled modules behind
        print("| Job | Seconds | MB | Figure | Target |\n|---|--:|--:|---|---|")
        for name in options.groups or GROUPS:
            results = import_module(f"benchmarks.groups.{name}").results(bench)
            for job, usage, figure, target, met in results:
                missed |= not met
                memory = f"{usage.megabytes:.0f}" if usage.megabytes else ""
                verdict = "" if met else " MISSED"
                print(f"| {job} | {usage.seconds:.3f} | {memory} | {figure} | {target}{verdict} |")
    sys.exit(missed)


if __name__ == "__main__":
    main()
