"""Every case of tests/data/faults/cases.json. The README there explains the keys of `expect`."""

import json
import shutil

import pytest

from tests.support import FAULTS

CASES = json.loads((FAULTS / "cases.json").read_bytes())
KEYS = {
    *("tokens", "word_end_space", "ids", "pieces", "ids_present", "ids_absent"),
    *("rows", "no_error"),
    *("exit", "error", "says", "never_says", "or_says"),
}


def check_rows(rows, expect):
    if "tokens" in expect:
        found = {str(row["id"]): row["hex"] for row in rows}
        for token_id, data in expect["tokens"].items():
            allowed = (data, data + "20") if "word_end_space" in expect else (data,)
            assert found.get(token_id) in allowed, token_id
    for field in expect.keys() & {"ids", "pieces"}:
        assert rows[0][field] == expect[field]
    ids = {row.get("id") for row in rows}
    assert ids >= set(expect.get("ids_present", ()))
    assert ids.isdisjoint(expect.get("ids_absent", ()))
    for wanted in expect.get("rows", ()):
        assert any(all(row[field] in wanted[field] for field in wanted) for row in rows), wanted
    if "no_error" in expect:
        assert [row for row in rows if row["severity"] == "error"] == []


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["command"]))
def test_a_hard_input_gives_its_right_result(cli, monkeypatch, request, tmp_path, case):
    command, expect = case["command"], case["expect"]
    assert expect.keys() <= KEYS
    if {"r50k", "o200k"} & set(command):
        request.getfixturevalue("known_names")
    monkeypatch.chdir(shutil.copytree(FAULTS, tmp_path / "faults"))
    outcome = cli(*command, "--format", "jsonl")
    said = outcome.err.lower()
    if "says" in expect:
        assert expect["says"].lower() in said
    if "never_says" in expect:
        assert expect["never_says"].lower() not in said
    names_the_trap = "or_says" in expect and expect["or_says"].lower() in said
    if "error" in expect or (names_the_trap and outcome.code == 2):
        assert (expect.get("error") or expect["or_says"]).lower() in outcome.refusal.lower()
        return
    assert outcome.code == expect.get("exit", 0), outcome.err
    if not names_the_trap:
        check_rows([json.loads(line) for line in outcome.out.splitlines()], expect)
