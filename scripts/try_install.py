"""Install Inspector outside the checkout, and use it there: `make test-install`.

Usage: python -m scripts.try_install wheel|git PYTHON
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import Terminal
from tests import vocabs

ROOT = Path(__file__).resolve().parents[1]
UV = [sys.executable, "-m", "uv", "-q"]

# Between them they need each kind of packaged data: lexicon, sample, sentences and template.
JOBS = {
    "longest --script Han": "181081",
    "suspicious -v sample": "gambling",
    "tokenize 他不相信 --words -v sample": "jieba",
    "report -v sample -o audit.html": "Wrote audit.html",
    "undertrained -v sample": "[weights]",
}


def install(source: str, python: str, folder: Path) -> Path:
    requirement = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*UV, "build", "--out-dir", folder, ROOT], check=True)
        requirement = str(next(folder.glob("*.whl")))
    subprocess.run([*UV, "venv", "--python", python, folder / "venv"], check=True)
    subprocess.run([*UV, "pip", "install", "--python", folder / "venv", requirement], check=True)
    return folder / "venv" / "bin" / "inspector"


def main(source: str, python: str) -> None:
    vocabs.fetch()
    with tempfile.TemporaryDirectory() as folder:
        inspector = str(install(source, python, Path(folder)))
        own = {"INSPECTOR_CACHE_DIR": folder, "INSPECTOR_DATA_DIR": folder}
        environment = os.environ | vocabs.NO_OPENAI | own
        os.chdir(folder)
        for job, expected in JOBS.items():
            done = subprocess.run([inspector, *job.split()], env=environment, capture_output=True)
            if expected not in (said := (done.stdout + done.stderr).decode()):
                sys.exit(f"`inspector {job}` did not say {expected!r}:\n{said}")
        terminal = Terminal([inspector], environment)
        terminal.wait_for("200,000 tokens")
        terminal.close()
    print(f"Inspector works when installed from {source} on {python}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
