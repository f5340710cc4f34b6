from itertools import pairwise

import pytest

import inspector
from inspector.analysis.origin.ancestry.id_map import IdMap
from tests.support import DATA, path_of, real, write_ranks


def starts(vocabulary):
    return {block["first_id"]: block["kind"] for block in inspector.blocks(vocabulary)}


def test_llama_3_appends_other_languages_to_cl100k():
    trained, appended = inspector.blocks(real("llama3"))
    assert (trained["kind"], trained["inherited_from"]) == ("trained", "cl100k_base")
    assert (appended["kind"], appended["query"]) == ("appended", "id:100256..127999")
    assert "Cyrillic" in appended["about"]
    assert len(inspector.search(real("llama3"), appended["query"])) == appended["tokens"] == 27_744


@pytest.mark.sweep
def test_qwen_has_its_strong_boundaries():
    blocks = {block["first_id"]: block for block in inspector.blocks(real("qwen"))}
    for boundary in (99_156, 103_920, 119_014, 123_792, 144_006, 150_849):
        assert blocks[boundary]["kind"] == "appended"
    assert blocks[99_156]["about"].startswith("Han")


@pytest.mark.sweep
@pytest.mark.parametrize(
    "name", ["o200k", "llama4/tokenizer.model", "deepseek", "tekken/tekken_240718.json"]
)
def test_one_run_of_training_has_no_boundary(name):
    assert list(starts(real(name)).values()) == ["trained"]


@pytest.mark.parametrize(
    ("name", "first"), [("gguf/ggml-vocab-llama-spm.gguf", 29_871), ("mistral", 28_705)]
)
def test_a_closing_alphabet_is_no_extension(name, first):
    assert starts(real(name)) == {3: "trained", first: "alphabet"}


def test_an_opening_alphabet_is_not_the_trained_block():
    assert list(starts(real("bert-chinese")).values()) == ["alphabet", "trained", "alphabet"]


def test_a_block_too_small_for_a_seam_shows_beside_the_ancestor():
    assert starts(real("p50k_base.tiktoken")) == {0: "trained", 50_257: "appended"}


@pytest.mark.parametrize("number", [200, 2000])
def test_a_block_is_found_with_no_known_ancestor(number, tmp_path):
    trained = inspector.load(DATA / "mixtures/1.tiktoken.gz").data[256:]
    han = [chr(0x4E00 + n) + "的" for n in range(number)]
    vocabulary = inspector.load(write_ranks(tmp_path / "a.tiktoken", [*trained, *han]))
    assert starts(vocabulary) == {0: "trained", 8000: "appended"}


def test_merges_that_a_trainer_sorted_for_their_equal_counts_are_no_block(tmp_path):
    trained = inspector.load(DATA / "mixtures/2.tiktoken.gz").data[256:]
    bounds = sorted({len(trained) * 4 // count for count in range(4, 2000)} | {0})
    tokens = [token for start, stop in pairwise(bounds) for token in sorted(trained[start:stop])]
    assert starts(inspector.load(write_ranks(tmp_path / "a.tiktoken", tokens))) == {0: "trained"}


def test_the_map_counts_each_token_finding_and_seam_once():
    stretches = IdMap(real("llama3"), [100_256], [5, 100_300, 100_301]).stretches(70)
    assert sum(sum(stretch["scripts"].values()) for stretch in stretches) == 128_000
    assert [
        (s["findings"], s["boundaries"]) for s in stretches if s["findings"] or s["boundaries"]
    ] == [
        (1, []),
        (2, [100_256]),
    ]


def test_the_table_is_a_map_that_fits_the_terminal(cli):
    lines = cli.out("ancestry", "--blocks", "-v", path_of("p50k_base.tiktoken")).splitlines()
    lanes = {line.split()[0]: line for line in lines if line.strip()}
    assert "█" in lanes["Latin"] and lanes["findings"] and "─▲" in "".join(lines)
    assert "appended" in lanes["50257..50280"]
    assert max(map(len, lines[2:-1])) <= 80  # the last is a command, with a path


def test_merges_sorted_by_their_parents_ids_are_no_block():
    """That is how the tokenizers library orders merges of equal count."""
    assert starts(inspector.load(DATA / "mixtures/ties.json.gz")) == {0: "trained"}
