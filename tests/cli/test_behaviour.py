"""What holds for every command."""

import os
import subprocess
import sys

import pytest
from rich.cells import cell_len

from inspector.analysis.registry import ANALYSES
from tests.support import ROOT, finished, path_of, process

pytestmark = pytest.mark.usefixtures("known_names")

ROW_COMMANDS = [
    "vocabs",
    "info -v sample",
    "longest -v sample",
    "scripts -v sample",
    "search the -v sample",
    "show 300 -v sample",
    "fragments -v sample",
    "decode 300 301 -v sample",
    "suspicious -v sample",
    "suspicious --families -v sample",
    "review 300 --confirm -v sample",
    "defects -v {mistral}",
    "diff -v sample -v r50k",
    "tokenize the猫 --trace --words --variants -v sample",
    "why he --in the -v sample",
    "labels yes no -v sample",
    "cost --lang en,hi --context 900 --price 2 -v sample",
    "train --counts low:5 --merges 2",
]


def words(command):
    return [word.format(mistral=path_of("mistral")) for word in command.split()]


@pytest.mark.parametrize("command", ROW_COMMANDS)
def test_every_format_has_the_same_rows(cli, tmp_path, command):
    rows = cli.rows(*words(command), "-n", 2)
    assert 1 <= len(rows) <= 2
    for extension, heading in (("jsonl", 0), ("tsv", 1), ("md", 2)):
        cli.out(*words(command), "-n", 2, "-o", path := tmp_path / f"out.{extension}")
        assert path.read_bytes().count(b"\n") == heading + len(rows)
    assert cli.out(*words(command), "--format", "csv").splitlines()[0].lstrip("\ufeff").split(
        ","
    ) == list(rows[0])


@pytest.mark.parametrize(
    "command",
    [
        *ROW_COMMANDS[2:],
        "longest --script Han --flags",
        "scripts -v r50k -v cl100k -v o200k",
        "scripts",
        "show 181081",
        "suspicious --families",
        "cost -v r50k",
    ],
)
def test_a_table_fits_80_columns(cli, command):
    lines = cli.out(*words(command)).splitlines()
    to_copy = (os.sep, f" {os.sep}", "inspector ")  # a path or a command is never wrapped
    assert [line for line in lines if cell_len(line) > 80 and not line.startswith(to_copy)] == []


@pytest.mark.parametrize("name", [analysis.name for analysis in ANALYSES])
def test_help_shows_an_example(cli, name):
    assert f"inspector {name}" in cli.out(name, "--help").partition("Examples:")[2]


def test_with_no_terminal_a_bare_command_prints_help_by_job(cli):
    assert "Find what should not be there:\n  check" in cli.out()
    assert "needs a terminal" in cli("browse").refusal


@pytest.mark.parametrize(
    ("command", "nearest"),
    [
        ("longest --script Hann", "Han"),
        ("longest --script devnagari", "Devanagari"),
        ("longest -v o200", "o200k"),
        ("longest --by letters", "chars, bytes, graphemes"),
        ("longest --scrpt Han", "--script"),
        ("info gpt2", "after -v"),
        ("cost --lang de hi", "--lang en,de"),
        ("longets", "longest"),
        ("show 199998", "199997, 199999"),
        ("show --text strawbery", "␣strawberry"),
        ("decode 12x", "not an id"),
        ("cost --lang hindy", "Hindi"),
        ("suspicious --category gamble", "gambling"),
    ],
)
def test_a_mistake_gets_one_line_with_the_nearest_choices(cli, command, nearest):
    outcome = cli(*command.split())
    assert nearest in outcome.refusal
    assert outcome.err.count("\n") == 1


def test_colour_can_be_forced_and_forbidden(cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[" in cli.out("longest", "-v", "sample")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in cli.out("longest", "-v", "sample")


def test_the_main_job_imports_no_tui_hub_or_encoder():
    command = [sys.executable, "-X", "importtime", "-m", "inspector", "longest", "--script", "Han"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
    assert "click" in imported
    heavy = {"textual", "huggingface_hub", "tiktoken", "tokenizers", "sentencepiece", "numpy"}
    assert not imported & heavy


def test_a_closed_pipe_is_no_error():
    child = process("search", "--format", "jsonl")
    child.stdout.readline()
    child.stdout.close()
    assert (child.stderr.read(), child.wait()) == (b"", 0)


INTERRUPTED_WHILE_WRITING = """
import glob, signal
from inspector.__main__ import main
from inspector.output import export

def write_and_interrupt(result):
    yield "id"
    print(len(glob.glob(".all.csv*")), "draft")
    signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
export.WRITERS["csv"] = write_and_interrupt
main()
"""


def test_ctrl_c_leaves_no_traceback_and_no_partial_file(tmp_path):
    arguments = ["search", "-v", "sample", "-o", "all.csv"]
    command = [sys.executable, "-c", INTERRUPTED_WHILE_WRITING, *arguments]
    child = subprocess.run(command, capture_output=True, text=True)
    assert (child.stdout, child.stderr.strip(), child.returncode) == ("1 draft\n", "", 130)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("longest -v o200k_b", "o200k_base"),
        ("longest --script Deva", "Devanagari"),
        ("susp", "suspicious"),
    ],
)
def test_the_shell_completes(typed, offered):
    asking = {"_INSPECTOR_COMPLETE": "bash_complete", "COMP_WORDS": f"inspector {typed}"}
    outcome = finished(env=os.environ | asking | {"COMP_CWORD": str(len(typed.split()))}, cwd=ROOT)
    assert f"plain,{offered}" in outcome.out.splitlines()
