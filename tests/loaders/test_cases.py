"""Small files modelled on public bug reports."""

import json

import pytest

import inspector
from tests.support import CASES

RESULTS = json.loads((CASES / "cases.json").read_bytes())


@pytest.mark.parametrize("name", [name for name in RESULTS if "tokens" in RESULTS[name]])
def test_a_tricky_file_loads_exactly(name):
    vocabulary, case = inspector.load(CASES / name), RESULTS[name]
    ordinary = {str(t.id): t.data.hex() for t in map(vocabulary.at, vocabulary.ordinary_indexes)}
    assert ordinary == case["tokens"]
    for token_id, data in case.get("reserved", {}).items():
        token = vocabulary[int(token_id)]
        assert (token.data.hex(), token.kind in ("special", "added")) == (data, True)
    for token_id, parents in case.get("parents", {}).items():
        assert list(vocabulary[int(token_id)].parent_ids) == parents


@pytest.mark.parametrize("name", [name for name in RESULTS if "error" in RESULTS[name]])
def test_a_broken_file_is_refused_with_its_cause(cli, name):
    message = cli("info", "-v", CASES / name).refusal.replace(str(CASES / name), "")
    assert RESULTS[name]["error"] in message.lower()


def test_a_real_replacement_character_is_text():
    kinds = [token.kind for token in inspector.load(CASES / "fragments.tiktoken")]
    assert kinds == ["fragment", "fragment", "text", "text"]


def test_an_id_is_not_a_line_number(cli):
    assert "has no token 1" in cli("show", 1, "-v", CASES / "gap.tiktoken").refusal
