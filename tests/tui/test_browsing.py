import csv
import threading

from rich.cells import cell_len
from textual import events

import inspector
from inspector.tui import browser
from tests.support import AWKWARD, real, write_ranks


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
        assert "207 of 200,000" in ui.text
        lit = ui.app.bench.browser.rows.style_of("match").bgcolor
        assert {s.text for line in ui.strips() for s in line if s.style.bgcolor == lit} == {"彩票"}
        await ui.type(" -scr")
        await ui.press("tab", "H", "a")
        assert "Unknown script 'Ha'" in ui.text
        assert "207 of 200,000" in ui.text
        await ui.press("tab")
        assert "-script:Han" in ui.text
        assert "Unknown" not in ui.text

    play(script)


def test_a_fragment_leads_to_the_whole_token_that_it_builds(play):
    async def script(ui):
        await ui.press("4")
        await ui.type("/京赛车")
        await ui.press("enter", "enter", "enter")
        assert ui.app.bench.token.text == " 北京赛车"
        await ui.press("escape")
        assert (ui.selected, ui.app.bench.place.view) == (4046, "fragments")

    play(script)


def test_the_mouse_selects_follows_and_changes_the_view(play):
    async def click(ui, text):
        y, line = next((y, line) for y, line in enumerate(ui.lines) if text in line)
        await ui.pilot.click(offset=(cell_len(line[: line.index(text)]), y))
        await ui.settle()

    async def script(ui):
        await click(ui, "4757")
        assert ui.selected == 4757
        await click(ui, r"␣北京赛车怎么")
        assert ui.app.bench.token.text == " 北京赛车怎么"
        await click(ui, "Defects")
        assert "15 defects" in ui.text

    play(script, query="京赛车 id<5000", size=(100, 40))


def test_sorting_and_a_resize_that_keeps_the_selection(play):
    async def script(ui):
        await ui.press("s", "s", "pagedown", "pagedown", "down")
        selected = ui.selected
        assert selected == inspector.longest(real("o200k"), "Thai", include_all=True)[23]["id"]
        for size in ((200, 50), (60, 16)):
            await ui.pilot.resize_terminal(*size)
            await ui.settle()
            assert ui.selected == selected
            assert any(f" {selected} " in line and "Thai" in line for line in ui.lines)

    play(script, query="script:Thai")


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
    release, made, listing_of = threading.Event(), threading.Event(), browser.listing_of

    def slow_for_defects(session, place, progress):
        if place.view == "defects":
            release.wait(60)
        listing = listing_of(session, place, lambda *step: None)
        if place.view == "defects":
            made.set()
        return listing

    async def script(ui):
        await ui.pilot.press("5", "2")
        await ui.until(" scripts ")
        release.set()
        await ui.settle()
        assert made.is_set()
        assert "scripts" in ui.lines[2]

    monkeypatch.setattr(browser, "listing_of", slow_for_defects)
    play(script, inspector.load("sample"))


def test_a_pattern_that_backtracks_is_given_up(play, tmp_path):
    async def script(ui):
        assert "too slow" in ui.text

    play(script, inspector.load(write_ranks(tmp_path / "v", ["a" * 60 + "!"])), query="/^(a|aa)+$/")


def test_keys_typed_ahead_keep_their_order(play, cli):
    async def script(ui):
        for key in ("slash", *"id", "x", "backspace", "colon", *"300", "enter", "c"):
            ui.app.post_message(events.Key(key, {"slash": "/", "colon": ":"}.get(key)))
        await ui.until("✓")

    play(script, inspector.load("sample"))
    assert [(r["id"], r["verdict"]) for r in cli.rows("review", "-v", "sample")] == [
        (300, "confirmed")
    ]


def test_the_text_view_explains_as_one_types_and_a_piece_is_a_link(play):
    async def script(ui):
        await ui.press("6")
        await ui.type("strawberry")
        assert "3 tokens, 10 characters" in ui.text
        assert "st raw ber+ry" in ui.text
        await ui.press("escape", "right", "enter")
        assert ui.app.bench.token.text == "raw"
        await ui.press("b")
        assert "3 tokens" in ui.text

    play(script, size=(80, 36))


def test_the_text_view_marks_tokens_that_cross_word_boundaries(play):
    async def script(ui):
        await ui.press("6")
        ui.app.bench.text.editor.insert("科技的，他")
        await ui.until("words")
        assert "科技 的 ， 他" in ui.text
        assert "[，他]" in ui.text

    play(script)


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
