import json

import pytest

import inspector
from tests.support import AWKWARD, write_ranks

SAMPLE = inspector.load("sample")


def test_a_verdict_and_its_note_are_there_after_a_restart(play, cli):
    async def review(ui):
        await ui.press("c", "n")
        await ui.type("[b]checked")
        await ui.press("enter")

    async def return_later(ui):
        assert "✓" in ui.lines[4]
        assert "confirmed: [b]checked" in ui.text

    play(review, SAMPLE, query="id:621")
    play(return_later, SAMPLE, query="verdict:confirmed", size=(100, 60))
    (row,) = cli.rows("review", "-v", "sample")
    assert (row["id"], row["note"]) == (621, "[b]checked")


def test_a_family_is_dismissed_and_brought_back(play, cli):
    largest = inspector.families(SAMPLE)[0]

    async def script(ui):
        await ui.press("3", "s", "x")
        assert list(inspector.Audit(SAMPLE).marks) == largest["ids"]
        assert ui.lines[4].split()[1::2][:2] == [str(largest["count"]), "clean"]
        await ui.press("u")
        assert inspector.Audit(SAMPLE).marks == {}
        await ui.press("g", "enter")
        assert f"{largest['count']} of " in ui.lines[2]

    play(script, SAMPLE)


def test_a_note_straight_after_a_dismissal_is_about_the_dismissed_token(play, cli):
    first = inspector.suspicious(SAMPLE, sort="score")[0]["id"]

    async def script(ui):
        await ui.press("3", "v", "x", "n")
        assert f"Note on token {first}" in ui.text
        await ui.press("o", "k", "enter")

    play(script, SAMPLE)
    (row,) = cli.rows("review", "-v", "sample")
    assert (row["id"], row["verdict"], row["note"]) == (first, "dismissed", "ok")


def test_an_export_asks_before_it_overwrites(play, tmp_path):
    (path := tmp_path / "sample-tokens.json").write_text("mine")

    async def script(ui):
        await ui.press("e", "tab", "enter")
        assert "exists" in ui.text
        await ui.press("n")
        assert path.read_text() == "mine"
        await ui.press("enter", "y")

    play(script, SAMPLE, query="id:97..98")
    assert [row["text"] for row in json.loads(path.read_text())["rows"]] == ["a", "b"]


def test_a_token_its_id_and_its_hex_are_copied(play):
    async def script(ui):
        for key, copied in (("y", "a"), ("i", "97"), ("Y", "61")):
            await ui.press(key)
            assert ui.app.clipboard == copied

    play(script, SAMPLE, query="id:97")


def test_the_mask_hides_a_token_in_the_list_the_detail_and_the_filter(play, tmp_path):
    async def script(ui):
        assert "毛片" not in ui.text
        await ui.press("f")
        assert "family:#256" in ui.text
        assert "毛片" not in ui.text
        await ui.press("b", "m")
        assert "毛片" in ui.lines[4]

    vocabulary = inspector.load(write_ranks(tmp_path / "v", ["日本毛片免费视频观看"]))
    play(script, vocabulary, query="id:256", mask=True, size=(100, 50))


def test_another_vocabulary_opens_and_a_failure_keeps_the_old_one(play):
    async def script(ui):
        await ui.type("o[/]o200")
        await ui.press("enter")
        assert "no file or folder" in ui.text
        assert "9 tokens" in ui.text
        await ui.type("osampl")
        ui.hurry("down", "enter", "G", "c")
        await ui.settle()
        assert "sample" in ui.lines[0]

    play(script, inspector.load(AWKWARD), size=(120, 30))
    assert list(inspector.Audit(SAMPLE).marks) == [SAMPLE.ids[-1]]


def test_help_tries_a_query_and_the_palette_runs_a_command(play):
    async def script(ui):
        await ui.press("question_mark", "c", "down", "enter")
        assert '" the"' in ui.lines[2]
        assert not ui.app.bench.session.audit.marks
        await ui.choose("light", "Key: t")
        assert not ui.app.current_theme.dark

    play(script, inspector.load(AWKWARD))


def test_the_palette_shows_an_analysis_that_can_be_followed_and_exported(play, tmp_path):
    first = inspector.longest(SAMPLE, "Latin", n=1)[0]

    async def script(ui):
        await ui.choose("Longest", "Rank the longest tokens")
        await ui.until("the longest tokens of")
        await ui.press("e", "tab", "enter", "enter")
        assert ui.selected == first["left"]
        await ui.press("b")
        assert "the longest tokens of" in ui.text

    play(script, SAMPLE)
    assert json.loads((tmp_path / "sample-longest.json").read_bytes())["rows"][0] == first


def test_a_page_names_no_step_for_the_shell(play):
    async def script(ui):
        await ui.choose("Facts", "Give a vocabulary's format")
        await ui.until("digest")
        assert "Next," not in ui.text

    play(script, SAMPLE)


def test_the_palette_says_how_much_was_spam_and_dates_the_text(play):
    async def script(ui):
        await ui.choose("Share of spam", "how much of the training text")
        await ui.until("Chinese tokens that are spam, by length")
        await ui.choose("Era", "date the text")
        await ui.until("No token of sample dates")

    play(script, SAMPLE)


def test_the_detail_pane_grows_while_the_list_keeps_the_keys(play):
    async def script(ui):
        small = ui.app.bench.browser.detail.size.height
        await ui.press("d", "j")
        assert ui.app.bench.browser.detail.size.height >= 2 * small
        assert ui.selected == 1

    play(script, SAMPLE)


def test_an_export_never_replaces_a_review_file(play, cli):
    cli.out("review", 1, "--confirm", "-v", "sample", "--review", "team.json")

    async def script(ui):
        await ui.press("e")
        await ui.type("team.json")
        await ui.press("enter")
        assert "is a review file" in ui.text

    play(script, SAMPLE)


def test_an_export_never_replaces_the_file_of_the_query(play, tmp_path):
    (tmp_path / "mine.ids").write_text("97\n")

    async def script(ui):
        await ui.type("emine.ids")
        await ui.press("enter")
        assert "is an input" in ui.text

    play(script, SAMPLE, query="id:@mine.ids")


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        ("2", ["scripts", "-n", 0]),
        ("3", ["suspicious", "--families", "--sort", "score"]),
        ("3vp", ["suspicious", "--level", "possible", "--sort", "score"]),
        ("4", ["fragments"]),
        ("5", ["defects"]),
    ],
)
def test_a_masked_export_is_the_file_and_the_warnings_of_the_command(
    play, cli, tmp_path, keys, command
):
    texts = ["毛片", "日本毛片免费视频观看", "毛片".encode() + b"\xe5", " casino", "北京赛车"]
    path = write_ranks(tmp_path / "v.tiktoken", texts)
    told = cli(*command, "-v", path, "--mask", "-o", "cli.json").err
    warnings = told.partition("Wrote cli.json.")[0].splitlines()
    assert warnings or keys != "5"

    async def script(ui):
        ui.app.jobs.inform = (said := []).append
        ui.hurry(*keys, "e", *"app.json", "enter")
        await ui.settle()
        assert all(warning in " ".join(said) for warning in warnings)

    play(script, inspector.load(path), mask=True)
    assert (tmp_path / "app.json").read_bytes() == (tmp_path / "cli.json").read_bytes()
    assert "毛片" not in (tmp_path / "app.json").read_text(encoding="utf-8")


def test_a_note_and_a_token_that_was_called_adult_are_masked(play, tmp_path):
    async def script(ui):
        ui.hurry(*"ca2npornhub", "enter", *"ex.csv", "enter")
        await ui.settle()
        assert "confirmed: " in ui.text
        assert "pornhub" not in ui.text

    play(script, SAMPLE, query="id:967", mask=True, size=(100, 50))
    assert "world" not in (tmp_path / "x.csv").read_text(encoding="utf-8")


@pytest.mark.filterwarnings("ignore:A .tiktoken file holds no pattern")
def test_the_export_dialog_bans_and_prunes_the_current_list(play, tmp_path):
    query = "is:suspicious len>=5"

    async def script(ui):
        for name in ("mine.ban-vllm.json", "mine.pruned.tiktoken"):
            await ui.press("e")
            await ui.type(name)
            await ui.press("enter")

    play(script, SAMPLE, query=query)
    banned = json.loads((tmp_path / "mine.ban-vllm.json").read_bytes())
    assert banned["logit_bias"]
    assert banned == inspector.ban(SAMPLE, query, engine="vllm")
    inspector.prune(SAMPLE, query, save_as="api.tiktoken")
    assert (tmp_path / "mine.pruned.tiktoken").read_bytes() == (
        tmp_path / "api.tiktoken"
    ).read_bytes()


def test_a_fallback_vocabulary_is_never_banned_or_pruned(play):
    async def script(ui):
        await ui.press("e")
        assert "logit-bias" in ui.text
        assert "Prune" not in ui.text

    play(script, SAMPLE.with_source(fallback=True))
