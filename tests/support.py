"""What tests share: the real vocabularies, their right answers, and small made-up ones."""

import json
import signal
import subprocess
import sys
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import inspector
from inspector.loaders.tiktoken import dump
from tests.vocabs import DATA, FOLDER, fetch

ROOT = Path(__file__).parents[1]
CASES = DATA / "cases"
FAULTS = DATA / "faults"
AWKWARD = CASES / "awkward.tiktoken"
ANSWERS = json.loads((DATA / "answers.json").read_bytes())
BYTES = [bytes([byte]) for byte in range(256)]

FILES = {
    "o200k": "o200k_base.tiktoken",
    "cl100k": "cl100k_base.tiktoken",
    "r50k": "r50k_base.tiktoken",
    "gpt2": "gpt2/tokenizer.json",
    "llama3": "llama3/tokenizer.model",
    "qwen": "qwen/qwen.tiktoken",
    "deepseek": "deepseek/tokenizer.json",
    "bert-chinese": "bert-base-chinese/tokenizer.json",
    "mistral": "mistral-v1/tokenizer.model.v1",
    "smollm2": "smollm2/tokenizer.json",
    "t5": "t5-small/spiece.model",
}


def path_of(name):
    """A real vocabulary's file. One that can't be fetched fails the test: none is skipped."""
    fetch()
    return FOLDER / FILES.get(name, name)


@lru_cache(maxsize=6)
def real(name):
    return inspector.load(path_of(name))


def write_ranks(path, tokens):
    """A .tiktoken file of the 256 bytes, and then these tokens."""
    data = [token.encode() if isinstance(token, str) else token for token in tokens]
    path.write_bytes(dump(enumerate([*BYTES, *data])))
    return path


def process(*arguments, **options):
    """Starts Inspector as a process of its own."""
    command = [sys.executable, "-m", "inspector", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, **pipes | {"preexec_fn": _heed_ctrl_c} | options)


def _heed_ctrl_c():
    """A shell's background job ignores the signal, and its children would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def refusal(self):
        """The message of a run that ended as bad input must."""
        assert (self.code, self.out) == (2, ""), self
        errors = [line for line in self.err.splitlines() if line.startswith("Error: ")]
        assert errors == self.err.splitlines()[-1:] != [], self.err
        return errors[0]


def finished(*arguments, stdin=None, **options):
    child = process(*arguments, stdin=subprocess.PIPE, **options)
    out, err = child.communicate(stdin, timeout=120)
    return Outcome(child.returncode, (out or b"").decode(), err.decode())
