"""Install Inspector outside the checkout, and use it there: `make test-install`.

Usage: python -m scripts.try_install wheel|git PYTHON
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import Terminal
from tests import vocabs
from tests.support import write_ranks

ROOT = Path(__file__).resolve().parents[1]
UV = [sys.executable, "-m", "uv", "-q"]

# Each job, and something that it must say. Between them they read each kind of packaged data.
# The last two need an extra, and must name it.
JOBS = {
    "longest --script Han": "181081",
    "suspicious -v sample": "gambling",
    "suspicious -v spam.tiktoken": "Hangul 1, Katakana 1, Thai 1",
    "tokenize 他不相信 --words -v sample": "jieba",
    "cost -v sample --lang de,hi": "Hindi",
    "ancestry -v cl100k": "llama3",
    "mixture -v sample": "Chinese",
    "mixture --of is:contaminated": "of the Chinese text",
    "mixture --era": "2020",
    "compare -v sample -v spam.tiktoken": "sample is the worst",
    "compare -v cl100k -v o200k --language ko,ar": "o200k_base is the cheapest",
    "scan crawl.jsonl -v spam.tiktoken": "1 of 1 document flagged",
    "words book.txt -v sample": "by jieba",
    "ban -v sample --for vllm": "logit_bias",
    "prune -v sample --save pruned.tiktoken": "saved pruned.tiktoken",
    "convert -v sample --save tokenizer.json": "tokenizer.json (BPE)",
    "report -v sample -o audit.html": "Wrote audit.html",
    "check -v sample": "no errors",
    "check -v model": "stop-token",
    "extend book.txt -v sample --tokens 2 --save extended.json": "Added 2 tokens",
    "judge -v sample --dry-run": "request",
    "probe -v sample --server http://127.0.0.1:9/v1": "[server]",
    "tokenize สวัสดี --words -v sample": "[words]",
}
NEED_AN_EXTRA = ("[server]", "[words]")
LICENCE_FILES = ("LICENSE", "data/README.md")
SPAM = [" 바카라사이트", " オンラインカジノ", " บาคาร่า"]


def install(source: str, python: str, folder: Path) -> Path:
    requirement = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*UV, "build", "--out-dir", folder, ROOT], check=True)
        requirement = str(next(folder.glob("*.whl")))
    subprocess.run([*UV, "venv", "--python", python, folder / "venv"], check=True)
    subprocess.run([*UV, "pip", "install", "--python", folder / "venv", requirement], check=True)
    return folder / "venv" / "bin" / "inspector"


def check_files(folder: Path) -> None:
    """Check that each file of the package was installed, and the licences with the metadata."""
    (packages,) = folder.glob("venv/lib/*/site-packages")
    (licences,) = packages.glob("vocab_inspector-*.dist-info/licenses")
    listing = subprocess.check_output(["git", "ls-files", "inspector"], cwd=ROOT, text=True)
    names = listing.splitlines()
    expected = [packages / name for name in names]
    expected += [licences / name for name in ["LICENSE", *names] if name.endswith(LICENCE_FILES)]
    if missing := [str(path) for path in expected if not path.is_file()]:
        sys.exit(f"These files were not installed: {', '.join(missing)}")


def write_inputs() -> None:
    write_ranks(Path("spam.tiktoken"), SPAM)
    Path("crawl.jsonl").write_text(json.dumps({"text": "".join(SPAM)}) + "\n", encoding="utf-8")
    shutil.copytree(ROOT / "samples/model", "model")
    Path("book.txt").write_text("他不相信这个故事。\n" * 20, encoding="utf-8")


def run_jobs(inspector: str, environment: dict[str, str]) -> None:
    for job, expected in JOBS.items():
        done = subprocess.run([inspector, *job.split()], env=environment, capture_output=True)
        said = (done.stdout + done.stderr).decode()
        code = 2 if expected in NEED_AN_EXTRA else 0
        if expected not in said or done.returncode != code:
            sys.exit(f"`inspector {job}` did not say {expected!r} and exit with {code}:\n{said}")


def main(source: str, python: str) -> None:
    vocabs.fetch()
    with tempfile.TemporaryDirectory() as folder:
        inspector = str(install(source, python, Path(folder)))
        check_files(Path(folder))
        own = {"INSPECTOR_CACHE_DIR": folder, "INSPECTOR_DATA_DIR": folder}
        environment = os.environ | vocabs.NO_OPENAI | own
        os.chdir(folder)
        write_inputs()
        run_jobs(inspector, environment)
        terminal = Terminal([inspector], environment)
        terminal.wait_for("200,000 tokens")
        terminal.close()
    print(f"Inspector works when installed from {source} on {python}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
