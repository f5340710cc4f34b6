"""What keeps the detector safe to change: its thresholds and its signals' records."""

import ast
import re
from dataclasses import fields
from importlib import import_module
from itertools import pairwise

import pytest

from inspector.contamination.findings import REVIEW, Reason, Signal
from inspector.contamination.thresholds import Thresholds
from tests.support import ROOT

FOLDER = ROOT / "inspector/contamination"
MODULES = sorted(FOLDER.glob("signals/[a-z]*.py"))
SIGNALS = [REVIEW] + [
    value
    for path in MODULES
    for value in vars(import_module(f"inspector.contamination.signals.{path.stem}")).values()
    if isinstance(value, Signal)
]


def tree(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def test_each_threshold_has_a_sentence_and_a_use():
    (record,) = (n for n in tree(FOLDER / "thresholds.py").body if isinstance(n, ast.ClassDef))
    explained = {
        field.target.id
        for field, after in pairwise(record.body)
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
    }
    code = "".join(path.read_text(encoding="utf-8") for path in FOLDER.rglob("*.py"))
    used = set(re.findall(r"THRESHOLDS\.(\w+)", code))
    assert explained == used == {field.name for field in fields(Thresholds)}


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.stem)
def test_no_signal_compares_with_a_number_of_its_own(path):
    """0, 1 and 2 stand for none, one and a pair."""
    comparisons = [node for node in ast.walk(tree(path)) if isinstance(node, ast.Compare)]
    constants = [n.value for c in comparisons for n in ast.walk(c) if isinstance(n, ast.Constant)]
    assert {value for value in constants if isinstance(value, int | float)} <= {0, 1, 2}


def test_every_sentence_can_be_drawn_and_quotes_nothing_when_hidden():
    quoted = dict.fromkeys(("term", "gloss", "meaning", "example"), "secret")
    for signal in SIGNALS:
        reason = Reason(signal, "adult", "likely", "zh", **quoted)
        assert reason.sentence().startswith(f"{signal.name}: ")
        assert "secret" not in reason.sentence(hide=True)


def test_the_manual_describes_every_signal():
    manual = (ROOT / "docs/contamination.md").read_text(encoding="utf-8")
    table = manual.partition("| Signal | Evidence |")[2].partition("\n\n")[0]
    described = ", ".join(re.findall(r"^\| (.+?) \|", table, re.MULTILINE)).lower().split(", ")
    assert set(described) == {signal.name for signal in SIGNALS} - {REVIEW.name}
