import re
from collections import Counter
from html import unescape

import numpy as np
import pytest
from safetensors.numpy import save_file

import inspector
from inspector.cli.main import run
from inspector.contamination.findings import TRADES
from inspector.core.utf8 import SHAPES
from inspector.languages.parallel import parallel_text
from inspector.sources.choose import SAMPLE
from tests.model.llama import model_folder
from tests.support import CASES, FAULTS, real, write_ranks

SECTIONS = "summary mixture ancestry map families ranks scripts lengths longest defects cost method"


def written(folder, *options):
    path = folder / "audit.html"
    assert run(["report", "-o", str(path), *map(str, options)]) == 0
    return path


def text_of(page, section):
    html = page.read_text(encoding="utf-8").partition(f'<section id="{section}">')[2]
    return " ".join(unescape(re.sub("<[^>]*>", " ", html.partition("</section>")[0])).split())


@pytest.mark.sweep
def test_the_masked_o200k_page_is_whole_small_and_free_of_explicit_tokens(tmp_path, known_names):
    html = written(tmp_path, "--mask").read_text(encoding="utf-8")
    places = [html.index(f'<section id="{name}"') for name in SECTIONS.split()]
    assert places == sorted(places)
    assert len(html.encode()) < 3_000_000
    assert real("o200k").digest in html
    first_screen = html[places[0] : places[1]]
    findings = inspector.suspicious(real("o200k"), level="possible", mask=True)
    contaminated = sum(f["level"] == "likely" and f["category"] in TRADES for f in findings)
    assert f"{contaminated:,} of its 199,998 tokens" in first_screen
    for answer in (
        "heavily",
        "Gambling",
        "of its Chinese tokens",
        "model-labelled vocabularies",
        "inspector ban",
    ):
        assert answer in first_screen
    explicit = [real("o200k")[row["id"]].text for row in findings if not row["hex"]]
    words = {text.strip() for text in explicit if text and text.strip() in html}
    alone = (w for w in words if re.search(f"(?<![a-z]){re.escape(w)}(?![a-z])", html))
    assert list(alone) == []


@pytest.mark.parametrize(
    "name", ["empty-token.tiktoken", "separator/vocab.txt", "added-sparse.json"]
)
def test_a_tiny_vocabulary_stands_beside_another(tmp_path, name):
    html = written(tmp_path, "-v", CASES / name, "-v", "sample").read_text(encoding="utf-8")
    assert 'id="comparison"' in html
    assert all(inspector.load(v).digest in html for v in (CASES / name, "sample"))


def test_a_dismissal_s_note_reaches_the_reader(cli, tmp_path):
    cli.out("review", 626, "--dismiss", "--note", "a street race", "-v", "sample")
    assert "<q>a street race</q>" in written(tmp_path, "-v", "sample").read_text(encoding="utf-8")


def test_weights_add_the_under_trained_tokens(tmp_path):
    weights = np.random.default_rng(0).normal(size=(258, 8)).astype(np.float32)
    weights[[0xC0, 0xC1, *range(0xF5, 0x100), 257]] = 1
    save_file({"wte.weight": weights}, tmp_path / "w.safetensors")
    page = written(
        tmp_path, "-v", write_ranks(tmp_path / "v", ["aa", "bb"]), "--weights", "w.safetensors"
    )
    section = page.read_text(encoding="utf-8").partition('id="undertrained"')[2]
    assert section.index(">bb<") < section.index(">aa<")


def test_the_page_names_files_and_never_their_paths(tmp_path):
    mine = write_ranks(tmp_path / "mine.tiktoken", ["aa"])
    page = written(tmp_path, "-v", mine, "-v", CASES / "headerless/vocab.json", "-v", SAMPLE)
    html = page.read_text(encoding="utf-8")
    assert "<title>Vocabulary audit: mine.tiktoken, vocab.json, sample.tiktoken</title>" in html
    assert [path for path in (tmp_path, CASES, SAMPLE.parent) if str(path) in html] == []


def test_a_chosen_language_keeps_the_others_share_of_spam_off_the_page(tmp_path):
    mine = write_ranks(tmp_path / "mine", ["바카라사이트", "北京赛车", "时时彩"])
    section = text_of(written(tmp_path, "-v", mine, "--language", "ko"), "how-much")
    assert "Korean" in section
    assert "Chinese" not in section


def test_the_verdict_accuses_only_the_chosen_languages_that_have_spam(tmp_path):
    mine = write_ranks(tmp_path / "mine", ["바카라사이트", "北京赛车"])
    summary = text_of(written(tmp_path, "-v", mine, "--language", "ko,ar,bo"), "summary")
    assert "contamination in Korean 1 of its 258 tokens likely came from Korean spam." in summary


def test_the_chart_gives_no_zero_for_a_vocabulary_that_can_t_be_judged(tmp_path):
    mine, other = write_ranks(tmp_path / "a", ["바카라사이트"]), write_ranks(tmp_path / "b", ["ab"])
    page = written(tmp_path, "-v", mine, "-v", other, "--language", "ko")
    assert "a 1 b can't tell" in text_of(page, "summary")


def test_no_vocabulary_is_clean_in_a_language_whose_words_can_t_be_recognised(tmp_path):
    mine = write_ranks(tmp_path / "mine", ["ab"])
    summary = text_of(written(tmp_path, "-v", mine, "-v", "sample", "--language", "mr"), "summary")
    assert "mine can't be judged in Marathi" in summary
    assert "no spam found" not in summary


def test_the_method_says_where_the_detector_is_blind_even_if_it_found_spam(tmp_path):
    method = text_of(written(tmp_path, "-v", "sample"), "method")
    assert "Korean and Thai are checked only by the lexicon's terms" in method


def test_a_second_report_is_the_same_and_another_name_or_pattern_gets_its_own(tmp_path):
    first, second = (write_ranks(tmp_path / name, [" covid", "an", "and"]) for name in "ab")
    page = written(tmp_path, "-v", first)
    html, cost = page.read_bytes(), text_of(page, "cost")
    assert "a's tokenizer was trained no earlier than 2020" in text_of(page, "mixture")
    assert written(tmp_path, "-v", first).read_bytes() == html
    page = written(tmp_path, "-v", second)
    assert "b's tokenizer was trained" in text_of(page, "mixture")
    assert text_of(page, "cost") == cost.replace("a: Not certain", "b: Not certain") != cost
    page = written(tmp_path, "-v", first, "--pattern", "(?s).")
    assert f"English {len(parallel_text('en').encode()):,} " in text_of(page, "cost")
    assert f"English {len(parallel_text('en').encode()):,} " not in cost


def test_fragments_are_counted_by_shape_and_the_busiest_come_first(tmp_path):
    rows = inspector.fragments(inspector.load("sample"))
    page = written(tmp_path, "-v", "sample")
    for shape, size in Counter(row["shape"] for row in rows).items():
        assert f" {size:,} {SHAPES[shape]}" in text_of(page, "fragments")
    busiest = sorted((row for row in rows if row["bytes"] > 1), key=lambda row: -row["builds"])
    section = page.read_text(encoding="utf-8").partition('id="fragments"')[2]
    assert re.findall(r"<small>(\d+)", section)[:8] == [str(row["id"]) for row in busiest[:8]]


def test_the_first_screen_gives_the_worst_fault_of_a_model(tmp_path):
    page = written(tmp_path, "-v", FAULTS / "eos-mismatch").read_text(encoding="utf-8")
    first = page.partition('<section id="summary">')[2].partition("</section>")[0]
    assert "1 error</span>" in first
    assert "First fix" in first
    assert "generation_config.json stops only at" in first
    assert str(FAULTS) not in page


@pytest.mark.sweep
def test_the_headline_counts_the_under_trained_tokens_of_a_folder(tmp_path):
    folder = model_folder("gpt2")
    found = len(inspector.search(inspector.load(folder), "is:undertrained"))
    page = written(tmp_path, "-v", folder).read_text(encoding="utf-8")
    assert f">{found} under-trained tokens<" in page.partition("</h1>")[0]
