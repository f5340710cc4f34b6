import json
import shutil

import pytest
from tokenizers import Tokenizer

import inspector
from inspector.encoding.tokenizers_library import reads_version_2
from tests.loaders.samples import gguf, listing, trained_sentencepiece
from tests.support import ANSWERS, path_of, real


@pytest.mark.parametrize(
    ("other", "model"),
    [
        ("r50k_base.tiktoken", "gpt2"),
        ("gpt2/merges.txt", "gpt2"),
        ("gpt2/vocab.json", "gpt2"),
        ("smollm2/vocab.json", "smollm2"),
        ("whisper-tiny/merges.txt", "whisper-tiny"),
        ("bert-base-chinese/vocab.txt", "bert-base-chinese"),
        ("bert-base-multilingual-cased/vocab.txt", "bert-base-multilingual-cased"),
    ],
)
def test_one_model_has_one_digest_in_every_format(other, model):
    answer, vocabulary = ANSWERS["files"][f"{model}/tokenizer.json"], inspector.load(path_of(other))
    assert (vocabulary.digest, len(vocabulary.reserved)) == (answer["digest"], answer["reserved"])


@pytest.mark.parametrize("name", ["gpt2/merges.txt", "smollm2/vocab.json"])
def test_a_file_away_from_its_folder_has_the_same_digest(tmp_path, name):
    shutil.copy(path_of(name), tmp_path)
    if name.endswith(".json"):
        shutil.copy(path_of(name).with_name("merges.txt"), tmp_path)
    alone = inspector.load(tmp_path / path_of(name).name)
    assert alone.digest == real(name.partition("/")[0]).digest
    assert any("inferred" in note for note in alone.source.notices) or name.endswith(".json")


@pytest.mark.sweep
@pytest.mark.skipif(not reads_version_2(), reason="tokenizers 0.x writes only version 1.0")
@pytest.mark.parametrize("name", ["smollm2", "bert-chinese", "t5-small/tokenizer.json"])
def test_version_2_as_tokenizers_writes_it_is_the_same_vocabulary(tmp_path, name):
    (path := tmp_path / "new.json").write_text(
        Tokenizer.from_file(str(path_of(name))).to_str(), "utf-8"
    )
    assert json.loads(path.read_bytes())["version"] == "2.0"
    new, old = inspector.load(path), real(name)
    assert new.digest == old.digest
    for probe in ANSWERS["probes"]:
        assert inspector.tokenize(new, probe)["ids"] == inspector.tokenize(old, probe)["ids"]


def test_a_stored_truncation_changes_no_count(tmp_path):
    spec = json.loads(path_of("bert-chinese").read_bytes())
    spec["truncation"] = {
        "direction": "Right",
        "max_length": 2,
        "strategy": "LongestFirst",
        "stride": 0,
    }
    (path := tmp_path / "short.json").write_text(json.dumps(spec))
    assert inspector.tokenize(inspector.load(path), "蛇年大吉")["count"] == 4


@pytest.mark.parametrize("model_type", ["bpe", "unigram"])
def test_a_vocab_listing_is_its_model(tmp_path, model_type):
    (tmp_path / "a").write_bytes(model := trained_sentencepiece(model_type))
    (tmp_path / "b").write_bytes(listing(model))
    whole, listed = inspector.load(tmp_path / "a"), inspector.load(tmp_path / "b")
    assert (listed.digest, listed.model.lower()) == (whole.digest, model_type)


def test_subword_nmt_codes_end_words_with_a_space(tmp_path):
    (path := tmp_path / "codes").write_text("#version: 0.2\nt h\nth e</w>\n")
    assert [token.display for token in inspector.load(path)][-3:] == ["th", "the␣", "<unk>"]


def test_a_gguf_is_read_only_as_far_as_its_metadata(tmp_path):
    with (path := tmp_path / "model.gguf").open("wb") as stream:
        stream.write(gguf(model="gpt2", pre="gpt-2", tokens=["a", "b", "ab"], merges=["a b"]))
        stream.truncate(40 * 10**9)
    assert inspector.load(path)[2].parent_ids == (0, 1)
    path.unlink()


def test_an_unknown_pattern_is_called_a_guess(cli, tmp_path):
    (path := tmp_path / "new.gguf").write_bytes(
        gguf(model="gpt2", pre="novel", tokens=["a", "b", "ab"], merges=["a b"])
    )
    assert "'novel' is unknown" in cli.rows("tokenize", "ab", "-v", path)[0]["notes"][0]
    (row,) = cli.rows("tokenize", "ab", "-v", path, "--pattern", "a|b")
    assert (row["ids"], row["notes"]) == ([0, 1], [])


def test_a_folder_s_best_file_is_read_and_named(cli):
    outcome = cli("info", "-v", path_of("xlm-roberta-base"))
    assert outcome.err == f"Read {path_of('xlm-roberta-base/tokenizer.json')}.\n"
