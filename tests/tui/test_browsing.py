import asyncio
import csv
import threading

import pytest
from rich.cells import cell_len

import inspector
from inspector.analysis.find import embedding_scores
from inspector.tui import browser
from tests.check import folders
from tests.support import AWKWARD, real, write_ranks

SAMPLE = inspector.load("sample")


@pytest.mark.sweep
def test_the_journey_from_the_longest_han_tokens_to_an_exported_verdict(play, tmp_path):
    async def journey(ui):
        assert "200,000 tokens · by id" in ui.text
        await ui.press("2", "j", "j", "j", "enter")
        assert "7,534 of 200,000 tokens · by length" in ui.text
        assert ui.selected == 181081
        assert "likely gambling" in ui.text
        await ui.press("enter", "right", "enter")
        assert ui.selected == real("o200k")[181081].parent_ids[1]
        await ui.press("b", "c", "k", "f")
        assert "family:天天中彩票" in ui.text
        await ui.press("e")
        await ui.type("family.csv")
        await ui.press("enter")

    play(journey)
    with (tmp_path / "family.csv").open(encoding="utf-8-sig") as stream:
        rows = list(csv.DictReader(stream))
    assert {(row["family"], row["category"]) for row in rows} == {("天天中彩票", "gambling")}
    assert [(row["id"], row["verdict"]) for row in rows if row["verdict"]] == [
        ("181081", "confirmed")
    ]


def test_the_filter_counts_highlights_suggests_and_keeps_its_list_when_wrong(play):
    async def script(ui):
        await ui.type("/彩票")
        tally = f"{len(inspector.search(SAMPLE, '彩票'))} of 1,756"
        assert tally in ui.text
        lit = ui.app.bench.browser.rows.style_of("match").bgcolor
        assert {s.text for line in ui.strips() for s in line if s.style.bgcolor == lit} == {"彩票"}
        ui.hurry(*" -script:Ha")
        await ui.settle()
        assert "Unknown script 'Ha'" in ui.text
        assert tally in ui.text
        await ui.press("tab")
        assert "-script:Han" in ui.text
        assert "Unknown" not in ui.text

    play(script, SAMPLE)


def test_a_fragment_leads_to_the_whole_token_that_it_builds(play):
    async def script(ui):
        await ui.press("4")
        await ui.type("/id:614")
        await ui.press("enter", "enter", "enter")
        assert ui.app.bench.token.text == "幸运飞艇开奖结果"
        await ui.press("escape")
        assert (ui.selected, ui.app.bench.place.view) == (614, "fragments")

    play(script, SAMPLE)


def test_the_mouse_selects_follows_and_changes_the_view(play):
    async def click(ui, text):
        y, line = next((y, line) for y, line in enumerate(ui.lines) if text in line)
        await ui.pilot.click(offset=(cell_len(line[: line.index(text)]), y))
        await ui.settle()

    async def script(ui):
        await click(ui, "425")
        assert ui.selected == 425
        await ui.press("d")
        await click(ui, "␣work")
        assert ui.selected == 869
        await click(ui, "Defects")
        assert "0 defects" in ui.text
        await click(ui, "Help")
        assert "Enter tries one" in ui.text

    play(script, SAMPLE, query="id:424..426", size=(100, 40))


def test_sorting_and_a_resize_that_keeps_the_selection(play):
    async def script(ui):
        await ui.press("s", "s", "pagedown", "pagedown", "down")
        selected = ui.selected
        assert selected == inspector.longest(SAMPLE, "Cyrillic", include_all=True)[23]["id"]
        for size in ((200, 50), (60, 16)):
            await ui.pilot.resize_terminal(*size)
            await ui.settle()
            assert ui.selected == selected
            assert any(f" {selected} " in line and "Cyrillic" in line for line in ui.lines)

    play(script, SAMPLE, query="script:Cyrillic")


def test_awkward_tokens_and_an_empty_result_draw_as_text(play):
    vocabulary = inspector.load(AWKWARD)

    async def script(ui):
        shown = [line[48:].rstrip() for line in ui.lines[4:13]]
        assert shown == [token.display for token in vocabulary]
        for token in vocabulary:
            assert all(line.isprintable() for line in ui.lines)
            assert ui.lines[16].strip("▎ ") == token.display
            await ui.press("j")
        await ui.type("/[/nothing]")
        await ui.press("enter", "c", "enter", "y", "j", "f", "s")
        assert "0 of 9 tokens" in ui.text
        assert "Nothing matches" in ui.text

    play(script, vocabulary)


def test_a_late_result_never_replaces_a_newer_one(play, monkeypatch):
    begun, release, made = (threading.Event() for _ in range(3))
    listing_of = browser.listing_of

    def slow_for_defects(session, place, progress):
        if place.view == "defects":
            begun.set()
            release.wait(60)
        listing = listing_of(session, place, lambda *step: None)
        if place.view == "defects":
            made.set()
        return listing

    async def script(ui):
        ui.hurry("5")
        await asyncio.to_thread(begun.wait, 60)
        ui.hurry("2")
        await ui.until(" scripts ")
        release.set()
        await ui.settle()
        assert made.is_set()
        assert "scripts" in ui.lines[2]

    monkeypatch.setattr(browser, "listing_of", slow_for_defects)
    play(script, SAMPLE)


def test_a_pattern_that_backtracks_is_given_up(play, tmp_path):
    async def script(ui):
        assert "too slow" in ui.text

    play(script, inspector.load(write_ranks(tmp_path / "v", ["a" * 60 + "!"])), query="/^(a|aa)+$/")


def test_the_text_view_explains_as_one_types_and_a_piece_is_a_link(play):
    async def script(ui):
        await ui.press("6")
        await ui.type("the world")
        assert "4 tokens, 9 characters" in ui.text
        assert "␣wor l┊d" in ui.text
        await ui.press("escape", "right", "enter")
        assert ui.app.bench.token.text == "he"
        await ui.press("b")
        assert "4 tokens" in ui.text

    play(script, SAMPLE, size=(80, 36))


def test_the_text_view_marks_tokens_that_cross_word_boundaries(play, tmp_path):
    async def script(ui):
        await ui.press("6")
        ui.app.bench.text.editor.insert("科技的，他")
        await ui.until("words")
        assert "科技 的 ， 他" in ui.text
        assert "[，他]" in ui.text

    crossing = ["，他".encode()[:end] for end in range(2, 7)]
    play(script, inspector.load(write_ranks(tmp_path / "v", crossing)))


@pytest.mark.sweep
def test_a_block_of_the_origin_view_leads_to_its_tokens(play):
    async def script(ui):
        await ui.press("7")
        assert "p50k_base extends" in ui.text
        assert "English" in ui.text
        y, line = next((y, line) for y, line in enumerate(ui.lines) if "50257..50280" in line)
        await ui.pilot.click(offset=(line.index("50257"), y))
        await ui.settle()
        assert ui.selected == 50257
        assert "24 of 50,281 tokens" in ui.text

    play(script, real("p50k_base.tiktoken").named("p50k_base"), size=(80, 70))


def test_the_palette_checks_the_model_and_folds_a_long_path(play):
    folder = folders.model("a-model-with-a-long-name-" * 4)

    async def script(ui):
        await ui.choose("Check", "Check a model's folder")
        page = "".join(line.strip("▎ ") for line in ui.lines)
        assert str(folder) in page
        assert "no errors" in page and "Passed: " in page

    play(script, inspector.load(folder))


def test_a_filter_that_waits_for_weights_does_not_hold_up_the_keys(play, monkeypatch):
    read = threading.Event()
    monkeypatch.setattr(embedding_scores, "undertrained_ids", lambda *_: read.wait(60) and [300])

    async def script(ui):
        ui.hurry(*"/is:undertrained", "enter", "j", "?")
        await ui.until("Enter tries one")
        read.set()
        await ui.press("escape")
        assert (ui.selected, "1 of 1,756" in ui.text) == (300, True)

    play(script, SAMPLE)


def test_an_empty_list_of_findings_says_what_was_not_checked(play, tmp_path):
    async def script(ui):
        await ui.press("3")
        said = " ".join(ui.text.replace("▎", " ").split())
        assert "has no families. There may be spam that was not found" in said
        assert "by the lexicon's terms, or not at all." in said

    play(script, inspector.load(write_ranks(tmp_path / "a.tiktoken", ["heron"])))
