"""A key acts on the row that the user saw, however slow the machine is."""

import threading
import time

import pytest

import inspector
from inspector.review import storage
from inspector.tui import browser

SAMPLE = inspector.load("sample")
KEYS = "ccxcxxcccxcxccxxxcxcccxcxxccxc"
VERDICTS = {"c": "confirmed", "x": "dismissed"}


def saved():
    return {token_id: mark.verdict for token_id, mark in inspector.Audit(SAMPLE).marks.items()}


@pytest.fixture
def surest_first():
    return [row["id"] for row in inspector.suspicious(SAMPLE, sort="score")]


@pytest.fixture
def slow(monkeypatch):
    """Listing and saving take longer than the gap between keys."""

    def delay(owner, name, seconds):
        work = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: time.sleep(seconds) or work(*given))

    delay(browser, "listing_of", 0.6)
    delay(storage, "rewrite", 0.04)


@pytest.fixture
def gate(monkeypatch):
    """While it is cleared, no list is made and nothing is saved."""
    (event := threading.Event()).set()
    for owner, name in ((browser, "listing_of"), (storage, "rewrite")):
        work = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given, work=work: event.wait(60) and work(*given))
    yield event
    event.set()


def test_each_of_30_verdicts_lands_on_the_row_that_was_highlighted(play, slow, surest_first):
    seen = []

    async def script(ui):
        await ui.type("3v")
        for key in KEYS:
            seen.append(int(ui.highlighted.strip("▎ ").split()[0]))
            ui.hurry(key)
            await ui.pilot.pause(0)
        await ui.settle()
        assert "30 reviewed" in ui.lines[2]

    play(script, SAMPLE)
    assert seen == surest_first[:30]
    assert saved() == {token_id: VERDICTS[key] for token_id, key in zip(seen, KEYS, strict=True)}


def test_30_verdicts_typed_ahead_of_the_list_land_as_on_a_fast_machine(play, slow):
    rows = inspector.suspicious(SAMPLE, level="possible", sort="score")

    async def script(ui):
        ui.hurry(*"3vp/id>=570", "enter", *KEYS)
        await ui.settle()

    play(script, SAMPLE)
    ids = [row["id"] for row in rows if row["id"] >= 570]
    assert saved() == {token_id: VERDICTS[key] for token_id, key in zip(ids, KEYS, strict=False)}


def test_keys_keep_their_order_through_dialogs_and_links(play):
    async def script(ui):
        ui.hurry(*"/idx", "backspace", *":425..", "enter", "j", *"cnok", "enter", "x")
        ui.hurry("a", "down", "enter", "g", "enter", "enter", "c")
        await ui.settle()

    play(script, SAMPLE)
    marks = inspector.Audit(SAMPLE).marks
    assert {token_id: mark[:3] for token_id, mark in marks.items()} == {
        426: ("confirmed", "ok", None),
        427: ("dismissed", None, "adult"),
        SAMPLE[425].parent_ids[0]: ("confirmed", None, None),
    }


def test_verdicts_and_an_undo_show_before_they_are_saved(play, gate):
    async def script(ui):
        gate.clear()
        ui.hurry(*"cxcu")
        await ui.until("Restored token 2")
        assert ["✓" in ui.lines[4], "✗" in ui.lines[5], "✓" in ui.lines[6]] == [True, True, False]
        assert saved() == {}
        gate.set()
        await ui.settle()

    play(script, SAMPLE)
    assert saved() == {0: "confirmed", 1: "dismissed"}


def test_no_row_is_highlighted_while_a_list_is_made_and_the_user_can_leave(play, gate):
    async def script(ui):
        gate.clear()
        ui.hurry(*"sjj?")
        await ui.until("Enter tries one")
        ui.hurry("escape", "x")
        await ui.until("Keys wait for the list")
        assert ui.highlighted is None
        ui.hurry("escape", "escape")
        await ui.until("Dropped 1 key")
        gate.set()
        await ui.settle()

    play(script, SAMPLE)
    assert saved() == {}


def test_keys_that_waited_for_a_wrong_query_are_dropped(play, gate):
    async def script(ui):
        gate.clear()
        ui.hurry(*"/language:kr", "enter", *"xx")
        await ui.until("Keys wait for the list")
        gate.set()
        await ui.until("Dropped 2 keys")

    play(script, SAMPLE)
    assert saved() == {}


def test_the_cursor_stays_on_the_last_row_after_its_verdict(play, surest_first):
    async def script(ui):
        ui.hurry(*"3vGx")
        await ui.until("the last row")
        await ui.press("c")

    play(script, SAMPLE)
    assert saved() == {surest_first[-1]: "confirmed"}


def test_a_verdict_that_cannot_be_saved_is_taken_back(play, tmp_path):
    async def script(ui):
        (tmp_path / "data").mkdir()
        (tmp_path / "data/review.json").write_text("{")
        await ui.press("c")
        assert "damaged" in ui.text
        assert "✓" not in ui.text

    play(script, SAMPLE)


def test_an_undo_keeps_what_someone_else_saved_meanwhile(play):
    async def script(ui):
        inspector.Audit(SAMPLE).change_marks([0], lambda _, mark: mark._replace(note="theirs"))
        await ui.type("cu")

    play(script, SAMPLE)
    assert inspector.Audit(SAMPLE).mark(0)[:2] == (None, "theirs")


def test_a_dismissed_row_stays_on_the_screen_but_is_not_exported(play, tmp_path, surest_first):
    async def script(ui):
        await ui.type("3vx")
        assert ui.lines[4].split()[1::3][:2] == [str(surest_first[0]), "clean"]
        await ui.type("ex.ids")
        await ui.press("enter")

    play(script, SAMPLE)
    exported = list(map(int, (tmp_path / "x.ids").read_text().split()))
    assert exported == [row["id"] for row in inspector.suspicious(SAMPLE, sort="score")]
    assert surest_first[0] not in exported
