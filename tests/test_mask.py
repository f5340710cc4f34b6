"""Every command, in every format, under the mask."""

import re
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

from inspector.analysis import registry
from inspector.cli.main import cli as root
from inspector.output.export import ID_FORMATS
from tests.support import write_ranks

# One word is explicit by the built-in lexicon, and the other by the user's.
BUILT_IN, OWN = "色情网站", "zzsmut"
TOKENS = ["色", "情", "网", "站", "色情", "网站", BUILT_IN, "zz", "sm", "ut", "smut", OWN]
SECRET = re.compile("|".join(form for w in (BUILT_IN, OWN) for form in (w, w.encode().hex())))
TEXT = f"{BUILT_IN}，{OWN}"

COMMANDS = {
    "longest": ["--flags", "--per-script"],
    "search": [""],
    "show": ["{built_in}", "{own}", "{parent}", f"--text {OWN}s"],
    "fragments": [""],
    "decode": ["{built_in} {own}"],
    "compare": ["-v other.tiktoken"],
    "info": [""],
    "scripts": [""],
    "diff": ["-v other.tiktoken --only a", "-v other.tiktoken --changes"],
    "suspicious": ["--level possible", "--families"],
    "review": ["{built_in} {own} --confirm"],
    "defects": [""],
    "undertrained": ["--weights weights.safetensors -n 0"],
    "ancestry": ["", "--blocks"],
    "mixture": [""],
    "scan": [
        "corpus.txt --jobs 1",
        "corpus.txt --jobs 1 --by document",
        "corpus.txt --jobs 1 --all",
    ],
    "prune": ["--save pruned.tiktoken"],
    "convert": ["--save converted.json"],
    "tokenize": [f"{TEXT} --trace --words --variants"],
    "why": [f"{OWN} --in {TEXT}", f"smut --in {TEXT}"],
    "words": ["corpus.txt", "corpus.txt --tokens"],
    "labels": [f"{BUILT_IN} {OWN} {OWN}s"],
    "cost": ["corpus.txt"],
}
ELSEWHERE = {
    "browse": "the app's tests",
    "report": "test_the_report_holds_no_explicit_token",
    "ban": "it writes only ids",
    "vocabs": "it opens no vocabulary",
    "train": "it opens no vocabulary",
}


@pytest.fixture
def masked(cli, tmp_path):
    """Runs a command on a small vocabulary, and returns all that it printed."""
    halves = [char.encode()[:2] for char in BUILT_IN]
    tokens = [*halves, *TOKENS, " " + OWN]
    write_ranks(tmp_path / "v.tiktoken", tokens)
    write_ranks(tmp_path / "other.tiktoken", ["ab"])
    Path("terms.csv").write_text(f"term,category\n{OWN},adult\n")
    Path("corpus.txt").write_text(f"See {TEXT} now, 看{BUILT_IN}吧\n", encoding="utf-8")
    weights = np.random.default_rng(0).normal(size=(256 + len(tokens), 4)).astype(np.float32)
    save_file({"wte.weight": weights}, "weights.safetensors")
    words = {"built_in": BUILT_IN, "own": OWN, "parent": "smut"}
    ids = {name: 256 + tokens.index(word) for name, word in words.items()}

    def run(command, *more, mask=("--mask",)):
        shared = [*mask, "--lexicon", "terms.csv", "-v", "v.tiktoken"]
        return cli(*shared, *command.format(**ids).split(), *more)

    return run


def formats_of(name):
    option = next(p for p in root.get_command(None, name).params if "--format" in p.opts)
    return [choice for choice in option.type.choices if choice not in ID_FORMATS]


def test_no_command_is_left_out():
    assert {*COMMANDS, *ELSEWHERE} == {analysis.name for analysis in registry.ANALYSES}


@pytest.mark.parametrize("name", COMMANDS)
def test_nothing_explicit_is_printed(masked, name):
    for options in COMMANDS[name]:
        for file_format in formats_of(name):
            outcome = masked(f"{name} {options}", "--format", file_format)
            assert outcome.code == 0 or name == "mixture" or "--text" in options, outcome.err
            assert SECRET.findall(outcome.out + outcome.err) == [], (options, file_format)


@pytest.mark.parametrize("name", ["longest", "search", "show", "why", "labels", "scan", "prune"])
def test_without_the_mask_the_same_commands_print_it(masked, name):
    outcome = masked(f"{name} {COMMANDS[name][0]}", "--format", "json", mask=())
    assert SECRET.search(outcome.out)


def test_the_report_holds_no_explicit_token(masked):
    assert masked("report -o audit.html").code == 0
    assert SECRET.findall(Path("audit.html").read_text(encoding="utf-8")) == []


def test_every_command_that_takes_the_mask_takes_a_lexicon():
    for analysis in registry.ANALYSES:
        options = {o for p in root.get_command(None, analysis.name).params for o in p.opts}
        assert ("--mask" in options) == ("--lexicon" in options), analysis.name
