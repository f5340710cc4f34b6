import json
import random
from dataclasses import replace

import pytest

import inspector
from inspector.analysis.origin.ancestry import analysis as ancestry
from inspector.analysis.origin.ancestry import relatives
from inspector.analysis.origin.ancestry.fingerprints import fingerprint_of, known_fingerprints
from inspector.analysis.origin.ancestry.inheritance import inherited_among
from inspector.analysis.origin.ancestry.relations import known_relations
from inspector.analysis.origin.ancestry.slots import slot_ids
from inspector.core.source import Source
from inspector.loaders.tiktoken import dump
from inspector.sources.catalogue import CATALOGUE, first_with_same_tokens
from tests.support import DATA, path_of, real

P50K = "p50k_base.tiktoken"
MISTRAL_V3 = "mistral-v3/mistral_instruct_tokenizer_240323.model.v3"
LLAMA4 = "llama4/tokenizer.model"


def tokens_of(name):
    vocabulary = real(name)
    return [vocabulary.data[index] for index in vocabulary.ordinary_indexes]


def new_tokens(number):
    return [b" zq%dx" % n for n in range(number)]


def thinned(tokens, kept):
    chance = random.Random(1).random
    return tokens[:256] + [token for token in tokens[256:] if chance() < kept]


def relations(*arguments):
    return {row["relative"]: row["relation"] for row in inspector.ancestry(*arguments)}


@pytest.fixture
def made(tmp_path):
    """Makes a vocabulary of these tokens."""

    def make(tokens, name="made"):
        (tmp_path / f"{name}.tiktoken").write_bytes(dump(enumerate(dict.fromkeys(tokens))))
        return inspector.load(f"{name}.tiktoken")

    return make


@pytest.fixture
def nothing_at_hand(monkeypatch, tmp_path):
    for name in ("TIKTOKEN_CACHE_DIR", "INSPECTOR_CACHE_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "empty"))


def test_each_known_vocabulary_has_a_fingerprint():
    entries = [first_with_same_tokens(known) for known in CATALOGUE if known.fingerprinted]
    unpinned = {"bert-base-uncased": 30_517, "roberta-base": 50_260, "sample": 1756}
    sizes = {known.name: known.ordinary or unpinned[known.name] for known in entries}
    assert {name: found.tokens for name, found in known_fingerprints().items()} == sizes
    assert known_relations().keys() == sizes.keys()
    assert known_fingerprints()["sample"] == fingerprint_of(inspector.load("sample"))
    assert known_fingerprints()["r50k_base"] == fingerprint_of(real("gpt2"))


def test_the_catalogue_has_these_relations_and_no_others():
    found = {(name, r.kinship, r.relative) for name, rs in known_relations().items() for r in rs}
    assert found == {
        ("roberta-base", "ancestor", "r50k_base"),
        ("p50k_base", "ancestor", "r50k_base"),
        ("qwen", "ancestor", "cl100k_base"),
        ("llama3", "ancestor", "cl100k_base"),
        ("llama3", "sibling", "qwen"),
        ("mistral-v3", "ancestor", "mistral-v1"),
        ("qwen3.5", "ancestor", "cl100k_base"),
        ("qwen3.5", "sibling", "qwen"),
        ("qwen3.5", "sibling", "llama3"),
    }


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "other", "relation", "shared"),
    [
        (P50K, "r50k", "ancestor", 50_256),
        (MISTRAL_V3, "mistral", "ancestor", 31_997),
        ("cl100k", "qwen", "descendant", 99_156),
        ("qwen", "llama3", "sibling", 109_566),
        ("llama3", "cl100k", "ancestor", 100_256),
    ],
)
def test_related_pairs_are_told_by_their_order(name, other, relation, shared):
    (row,) = inspector.ancestry(real(name), real(other))
    assert (row["relation"], row["shared"]) == (relation, shared)
    assert row["order"] > 0.9


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("llama3", LLAMA4),
        (LLAMA4, "o200k"),
        ("o200k", "cl100k"),
        ("gpt2", "whisper-tiny/tokenizer.json"),
    ],
)
def test_overlap_alone_relates_nothing(name, other):
    result = ancestry.run(real(name), [real(other)])
    assert result.rows == []
    assert "is not related to" in result.summary


def test_a_known_vocabulary_is_traced_with_no_other_file(cli, nothing_at_hand):
    out = " ".join(cli.out("ancestry", "-v", path_of("qwen")).split())
    assert "extends cl100k_base: it keeps 99,156 of its tokens, drops 1,100 and adds 52,487." in out
    assert relations(real("qwen")) == {
        "qwen": "same",
        "cl100k_base": "ancestor",
        "llama3": "sibling",
        "qwen3.5": "sibling",
    }


def test_an_independent_vocabulary_has_no_rows(cli):
    path = DATA / "mixtures/0.tiktoken.gz"
    assert cli.rows("ancestry", "-v", path) == []
    assert "has no ancestor" in " ".join(cli.out("ancestry", "-v", path).split())


@pytest.mark.parametrize(
    "change",
    [
        lambda tokens: (tokens[:1200], 0),
        lambda tokens: (thinned(tokens, 0.25), 0),
        lambda tokens: (tokens[:256] + tokens[256::2], 0),
        lambda tokens: (thinned(tokens, 0.3) + new_tokens(5000), 5000),
        lambda tokens: (tokens[:256] + new_tokens(300) + tokens[256:], 300),
        lambda tokens: (tokens + new_tokens(5), 5),
    ],
    ids=["cut", "pruned", "halved", "pruned and extended", "moved", "extended"],
)
def test_a_changed_vocabulary_is_traced_by_the_fingerprint(change, made, nothing_at_hand):
    tokens, added = change(tokens_of("cl100k"))
    (row,) = [row for row in inspector.ancestry(made(tokens)) if row["relation"] == "ancestor"]
    assert (row["relative"], row["order"]) == ("cl100k_base", 1)
    assert (row["shared"], row["only_vocab"]) == (len(tokens) - added, added)


def test_a_cut_that_was_trained_further_is_traced(made, nothing_at_hand):
    vocabulary = made(tokens_of("cl100k")[:50_000] + tokens_of("o200k")[30_000:90_000])
    assert relations(vocabulary) == {"cl100k_base": "ancestor"}
    assert inherited_among(vocabulary, [49_999, 50_000]) == {49_999: "cl100k_base"}


def test_shuffled_ids_are_traced_by_the_merges(tmp_path):
    content = json.loads(path_of("gpt2").read_bytes())
    entries = list(content["model"]["vocab"])[:-1]
    random.Random(1).shuffle(entries)
    content["model"]["vocab"] = {entry: n for n, entry in enumerate([*entries, "zqx"])}
    content["added_tokens"] = []
    (tmp_path / "tokenizer.json").write_text(json.dumps(content))
    assert relations(inspector.load("tokenizer.json"))["r50k_base"] == "ancestor"


def test_the_nearest_ancestor_is_the_parent_and_the_oldest_gave_the_token(made):
    child = made(tokens_of(P50K) + new_tokens(100))
    assert ancestry.run(child).summary == (
        "made.tiktoken extends p50k_base: it keeps all 50,280 of its tokens, drops none and "
        "adds 100. It also descends from r50k_base."
    )
    assert inherited_among(child, [9000, 50_260, 50_300]) == {
        9000: "r50k_base",
        50_260: "p50k_base",
    }


def test_two_extensions_of_one_vocabulary_are_siblings(made):
    one = made(tokens_of("r50k") + new_tokens(24), "one")
    other = made(tokens_of("r50k") + new_tokens(90)[50:], "other")
    assert relations(one) == {"r50k_base": "ancestor", "p50k_base": "sibling"}
    assert relations(one, other) == {"other.tiktoken": "sibling"}
    assert relations(real("r50k"), [one]) == {"one.tiktoken": "descendant"}


def test_between_two_unknown_vocabularies_the_direction_is_unknown(made):
    whole = inspector.load(DATA / "mixtures/0.tiktoken.gz")
    assert relations(whole, made(whole.data[:5000])) == {"made.tiktoken": "related"}
    assert relations(whole, made(whole.data, "copy")) == {"copy.tiktoken": "same"}


def test_inheritance_is_exact_only_where_the_ancestor_is_at_hand(made, known_names, request):
    tokens = tokens_of("cl100k")
    tokens[5000:5010] = new_tokens(10)
    assert inherited_among(made(tokens), [4999, 5000]) == {4999: "cl100k_base"}
    request.getfixturevalue("nothing_at_hand")
    assert relatives.at_hand("cl100k_base") is None
    assert list(inherited_among(made(tokens), [4999, 5000])) == [4999, 5000]


def test_llama_3_inherits_its_first_tokens_and_no_special_one():
    assert inherited_among(real("llama3"), [100_255, 100_256, 128_000]) == {100_255: "cl100k_base"}


def test_diff_ancestry_and_info_count_the_same_tokens(cli):
    path = path_of("mistral")  # 125 of its byte pieces have the bytes of another token
    (info,) = cli.rows("info", "-v", path)
    (relation,) = cli.rows("ancestry", "-v", path, "--against", path)
    both = cli.rows("diff", "-v", path, "-v", path)[0]["both"]
    assert info["ordinary"] == relation["shared"] == both == 31_997


def relabelled(vocabulary, ids):
    """A copy that is in no catalogue, and has these tokens as added ones."""
    reserved = {**vocabulary.reserved, **dict.fromkeys(ids, "added")}
    return replace(vocabulary, name="copy", reserved=reserved, source=Source())


def test_tokens_that_one_file_calls_added_are_not_dropped(nothing_at_hand):
    r50k = real("r50k")
    copy = relabelled(r50k, [*range(300, 400), *range(49_000, 50_256)])
    for result in (ancestry.run(copy), ancestry.run(copy, r50k), ancestry.run(r50k, copy)):
        row = result.rows[0]
        assert (row["relation"], row["shared"]) == ("related", 50_256)
        assert (row["only_relative"], row["only_vocab"]) == (0, 0)
        assert "which tokens count as added" in result.summary
    assert inherited_among(copy, [9000]) == {}


def test_unused_slots_are_neither_dropped_nor_added(made):
    tokens = inspector.load(DATA / "mixtures/0.tiktoken.gz").data
    one = made([*tokens, *(b"<unused%d>" % n for n in range(50))], "one")
    (row,) = inspector.ancestry(one, made([*tokens, b"[unused1]"], "other"))
    assert (row["shared"], row["only_relative"], row["only_vocab"]) == (len(tokens), 0, 0)


@pytest.mark.sweep
def test_gemma_3_is_older_than_gemma_4_and_trims_nothing(nothing_at_hand):
    gemma4 = real("gguf/ggml-vocab-gemma-4.gguf")
    gemma3 = relabelled(gemma4, slot_ids(gemma4)).with_source(known_as="gemma3")
    for result in (ancestry.run(gemma3), ancestry.run(gemma3, gemma4)):
        assert [(row["relation"], row["only_relative"]) for row in result.rows] == [
            ("descendant", 0)
        ]
    assert relations(gemma4, gemma3) == {"copy": "ancestor"}


def test_a_name_in_place_of_a_vocabulary_is_refused():
    with pytest.raises(inspector.InspectorError, match="not a str"):
        inspector.ancestry(real("llama3"), against="cl100k")
