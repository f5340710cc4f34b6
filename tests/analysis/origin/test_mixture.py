import json
import random
import re
from functools import cache
from pathlib import Path
from statistics import mean

import pytest

import inspector
from inspector.analysis.origin.mixture import analysis as mixture
from inspector.analysis.origin.mixture.demand import mergeable_letters, speller
from inspector.analysis.origin.mixture.from_merges import merged_tokens
from inspector.analysis.origin.mixture.references import Reference
from inspector.core.progress import silent
from tests.support import DATA, ROOT, path_of, real, write_ranks

MIXTURES = DATA / "mixtures"
TRUTH = json.loads((MIXTURES / "truth.json").read_bytes())
ALL_IDS = range(10**6)


@cache
def estimated(file):
    return mixture.run(inspector.load(MIXTURES / file))


def by_category(rows):
    return {row["category"]: row for row in rows}


@pytest.mark.sweep
def test_known_mixtures_are_found_within_a_point_and_a_half():
    errors, held = [], []
    for file in list(TRUTH)[:8]:
        rows = by_category(estimated(file).rows)
        assert not estimated(file).warnings
        assert sum(row["share"] for row in rows.values()) == pytest.approx(1, abs=0.002)
        assert all(row["low"] == 0 for name, row in rows.items() if name not in TRUTH[file])
        for name, share in TRUTH[file].items():
            errors.append(abs(rows[name]["share"] - share))
            held.append(rows[name]["low"] <= share <= rows[name]["high"])
    assert mean(errors) <= 0.015
    assert mean(held) >= 0.9


@pytest.mark.parametrize(("file", "script"), [("8", "Malayalam"), ("9", "Latin")])
def test_an_unknown_language_gets_a_warning_with_its_script(file, script):
    (warning,) = estimated(f"{file}.tiktoken.gz").warnings
    assert "unknown language" in warning and script in warning


def test_a_sample_adds_its_language(cli, tmp_path):
    tokens = inspector.load(MIXTURES / "8.tiktoken.gz").texts
    words = [text for text in tokens if text and any("ഀ" <= char <= "ൿ" for char in text)]
    (tmp_path / "ml.txt").write_text("\r\n".join(words), encoding="utf-16")
    outcome = cli("mixture", "-v", MIXTURES / "8.tiktoken.gz", "--sample", "mine=ml.txt")
    row = re.search(r"^mine +[\d.]+%.*", outcome.out, re.MULTILINE)[0]
    assert float(row.split()[1].rstrip("%")) > 5
    assert "▒░" in row
    assert "unknown language" not in outcome.err and "The sample mine has only" in outcome.err


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "english", "code"),
    [("cl100k", 0.343, 0.626), ("o200k", 0.281, 0.328), ("tekken/tekken_240718.json", 0.35, 0.183)],
)
def test_english_and_code_agree_with_hayase_et_al(name, english, code):
    rows = by_category(inspector.mixture(real(name)))
    assert rows["en"]["share"] == pytest.approx(english, abs=0.15)
    assert rows["code"]["share"] == pytest.approx(code, abs=0.15)


@pytest.mark.sweep
def test_an_extended_vocabulary_gives_its_ancestors_mixture_and_says_so():
    result = mixture.run(real("gguf/ggml-vocab-llama-bpe.gguf"))
    assert "this is cl100k_base's training text" in result.summary
    assert result.rows[0]["category"] == "code"
    assert any("27,744 appended tokens (Latin" in note for note in result.notes)


def test_a_merge_list_gives_the_same_merges_as_ranks():
    assert merged_tokens(real("gpt2"), ALL_IDS) == merged_tokens(real("r50k"), ALL_IDS)


def test_merges_of_characters_are_replayed_too():
    rows = by_category(inspector.mixture(real("gguf/ggml-vocab-llama-spm.gguf")))
    assert rows["en"]["low"] < 0.491 < rows["en"]["high"]
    assert rows["ru"]["share"] > 0.02


@pytest.mark.sweep
def test_unigram_finds_the_four_languages_of_t5_with_wider_ranges():
    rows = inspector.mixture(real("t5"))[:4]
    published = {"en": 10 / 13, "de": 1 / 13, "fr": 1 / 13, "ro": 1 / 13}
    assert all(row["low"] < published[row["category"]] < row["high"] for row in rows)
    assert rows[1]["share"] - rows[1]["low"] > 0.015 + 0.3 * rows[1]["share"]


@pytest.mark.parametrize(
    ("tokens", "spelled"),
    [
        ([b" the", b"Th"], " The\0"),
        ([b"the ", b"Th"], "The \0"),
        ([b"the", b"th"], "the\0"),
    ],
)
def test_references_are_spelled_as_the_vocabulary_spells(tokens, spelled):
    assert speller(tokens)(Reference("en", " The\0", None)) == spelled


def test_a_cut_at_combining_marks_is_not_held_against_a_language():
    syllable = "की".encode()
    assert mergeable_letters(["कि".encode()])(syllable)
    assert not mergeable_letters(["कम".encode(), "ीक".encode()])(syllable)


def test_a_vocabulary_with_no_usable_order_is_refused(cli, tmp_path):
    assert "no usable order" in cli("mixture", "-v", path_of("bert-chinese")).refusal
    result = mixture.overview(real("bert-chinese"), None, silent)
    assert not result.rows and result.summary.startswith("Can't estimate")
    tokens = list(inspector.load(MIXTURES / "1.tiktoken.gz").data[256:])
    few = write_ranks(tmp_path / "few.tiktoken", tokens[:50])
    assert "it has 50 merges" in cli("mixture", "-v", few).refusal
    random.Random(1).shuffle(tokens)
    shuffled = write_ranks(tmp_path / "shuffled.tiktoken", tokens)
    assert "not in the order of their merges" in cli("mixture", "-v", shuffled).refusal


@pytest.mark.parametrize(
    ("sample", "cause"),
    [("yo", "not NAME=FILE"), ("=a.txt", "not NAME=FILE"), ("yo=b.txt", "no file b.txt"),
     ("yo=a.txt", "only 2 words")],
)  # fmt: skip
def test_a_bad_sample_is_refused(cli, sample, cause):
    Path("a.txt").write_text("two words")
    assert cause in cli("mixture", "-v", "sample", "--sample", sample).refusal


def test_a_sample_with_a_built_in_language_s_english_name_adds_to_it():
    text = (ROOT / "samples/corpus/english.txt").read_text(encoding="utf-8")
    rows = inspector.mixture(inspector.load("sample"), {"English": text})
    assert [row["category"] for row in rows if row["name"] == "English"] == ["en"]
    assert all(0 < row["unexplained"] < 1 and row["inherited_from"] is None for row in rows)
