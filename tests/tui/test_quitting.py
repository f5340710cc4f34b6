"""The real program in a terminal: keys typed ahead of the screen, and then the end."""

import os
import pty
import re
from contextlib import suppress
from pathlib import Path

import pytest

import inspector
from tests.support import process


def type_and_wait(keys, when_ready=lambda: None):
    """Returns the exit code, and what was printed after the app had left the screen."""
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    child = process("browse", "-v", "sample", env=os.environ | {"TERM": "xterm"}, **streams)
    os.close(theirs)
    printed = b""
    while b"by id" not in printed:
        printed += os.read(ours, 1 << 16)
    when_ready()
    os.write(ours, keys)
    with suppress(OSError):  # Linux ends a closed terminal with an error
        while more := os.read(ours, 1 << 16):
            printed += more
    os.close(ours)
    afterwards = printed.rpartition(b"\x1b[?1049l")[2].decode()
    return child.wait(), re.sub(r"\x1b\[[?<]?\w*?[a-z]", "", afterwards)


def test_quitting_waits_for_the_report():
    code, printed = type_and_wait(b"r\rq")
    assert (code, "Wrote sample-audit.html." in printed) == (0, True)
    page = Path("sample-audit.html").read_text(encoding="utf-8")
    assert inspector.load("sample").digest in page


@pytest.mark.sweep
def test_a_write_that_fails_while_quitting_prints_its_error():
    code, printed = type_and_wait(b"r/proc/audit.html\rq")
    assert (code, "Error: Can't write /proc/audit.html" in printed) == (2, True)


def test_a_verdict_that_fails_while_quitting_prints_its_error(tmp_path):
    def damage():
        (tmp_path / "data").mkdir(exist_ok=True)
        (tmp_path / "data/review.json").write_text("{")

    code, printed = type_and_wait(b"cq", damage)
    assert (code, "review.json" in printed.partition("Error: ")[2]) == (2, True)


def test_quitting_saves_every_verdict_that_was_typed_ahead():
    assert type_and_wait(b"3vcxcq")[0] == 0
    marks = inspector.Audit(inspector.load("sample")).marks.values()
    assert sorted(mark.verdict for mark in marks) == ["confirmed", "confirmed", "dismissed"]
