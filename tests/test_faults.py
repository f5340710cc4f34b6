"""Every case of tests/data/faults/cases.json. The README there explains the keys of `expect`."""

import json

import pytest

from tests.support import FAULTS

CASES = json.loads((FAULTS / "cases.json").read_bytes())
KEYS = {
    *("tokens", "word_end_space", "ids", "pieces", "ids_present", "ids_absent"),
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


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["command"]))
def test_a_hard_input_gives_its_right_result(cli, monkeypatch, request, case):
    command, expect = case["command"], case["expect"]
    assert expect.keys() <= KEYS
    if "r50k" in command:
        request.getfixturevalue("known_names")
    monkeypatch.chdir(FAULTS)
    outcome = cli(*command, "--format", "jsonl")
    said = outcome.err.lower()
    if "or_says" in expect and expect["or_says"].lower() in said:
        return
    if "says" in expect:
        assert expect["says"].lower() in said
    if "never_says" in expect:
        assert expect["never_says"].lower() not in said
    if "error" in expect:
        assert expect["error"].lower() in outcome.refusal.lower()
        return
    assert outcome.code == expect.get("exit", 0), outcome.err
    check_rows([json.loads(line) for line in outcome.out.splitlines()], expect)
