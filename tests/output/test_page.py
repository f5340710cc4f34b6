"""The report in Chromium."""

from xml.etree import ElementTree

import pytest

import inspector
from tests.output.test_report import written
from tests.support import AWKWARD, write_ranks

pytestmark = pytest.mark.browser

EXPLICIT = "日本毛片免费视频观看"
PHONE = {"width": 360, "height": 700}


@pytest.fixture(scope="module")
def o200k(tmp_path_factory, known_names):
    return written(tmp_path_factory.mktemp("report")).as_uri()


@pytest.fixture(scope="module")
def three(tmp_path_factory):
    """Vocabularies with no contaminated token, with one, and with many."""
    folder = tmp_path_factory.mktemp("report")
    clean, one = write_ranks(folder / "clean", ["ab"]), write_ranks(folder / "one", ["北京赛车"])
    return written(folder, "-v", clean, "-v", one, "-v", "sample").as_uri()


@pytest.fixture
def visit():
    """Opens a page, and afterwards checks that it asked for nothing and logged nothing."""
    from tests.chromium import chromium_page

    heard = []
    with chromium_page() as page:
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: heard.append(what))
        page.on("request", lambda r: r.is_navigation_request() or heard.append(r.url))
        yield lambda address: (page.goto(address), page)[1]
    assert heard == []


def visible_ids(page):
    return page.locator(".family li:visible > a").all_inner_texts()


def in_view(locator):
    box, size = locator.bounding_box(), locator.page.viewport_size
    return 0 <= box["y"] < size["height"] and 0 <= box["x"] < size["width"]


def test_the_answers_fit_the_first_screen(visit, o200k):
    page = visit(o200k)
    last = page.locator("#summary .answers dd").last.bounding_box()
    assert last["y"] + last["height"] <= page.viewport_size["height"]


def test_a_search_opens_and_marks_its_match_and_takes_an_id_whole(visit, o200k):
    page = visit(o200k)
    page.get_by_label("Filter").fill("4046")
    assert visible_ids(page) == page.locator("mark:visible").all_inner_texts() == ["4046"]
    page.get_by_label("Filter").fill("404")
    assert "4046" not in visible_ids(page)
    page.get_by_label("Filter").fill("赛车")
    assert set(page.locator("mark:visible").all_inner_texts()) == {"赛车"}


def test_a_search_says_when_a_filter_hides_its_result(visit, o200k):
    page = visit(o200k)
    page.get_by_label("Category").select_option("video")
    assert set(page.locator(".family:visible .label").all_inner_texts()) == {"video"}
    page.get_by_label("Filter").fill("4046")
    assert "The filters hide 1 match" in page.inner_text(".status")
    page.get_by_role("button", name="Show them").click()
    assert visible_ids(page) == ["4046"]


def test_filters_live_in_the_address(visit, o200k):
    page = visit(o200k)
    page.get_by_label("Language").select_option("th")
    page.get_by_label("Filter").fill("casino")
    address, shown = page.evaluate("location.href"), visible_ids(page)
    page.goto("about:blank")
    page.goto(address)
    assert page.get_by_label("Language").input_value() == "th"
    assert visible_ids(page) == shown != []


def test_a_token_s_link_opens_on_it_whatever_the_filters(visit, o200k):
    page = visit(f"{o200k}?category=video#token-o200k_base-4046")
    token = page.locator("#token-o200k_base-4046")
    assert in_view(token)
    (row,) = (row for row in inspector.suspicious(inspector.load("o200k")) if row["id"] == 4046)
    assert token.locator(".reason").all_inner_texts() == row["reasons"]
    assert token.locator(".meaning").inner_text() == row["gloss"]


def test_show_all_keeps_the_place_and_the_section_links_stay_in_reach(visit, o200k):
    page = visit(o200k)
    more = page.locator("#families .more")
    more.scroll_into_view_if_needed()
    top, families = page.evaluate("scrollY"), page.locator(".family:visible")
    first_new = families.count()
    more.click()
    assert page.evaluate("scrollY") == top
    assert families.nth(first_new).locator("summary:focus").count() == 1
    assert in_view(page.get_by_role("link", name="Summary"))


def test_families_can_be_sorted_surest_first(visit, o200k):
    page = visit(f"{o200k}?sort=score&level=possible")
    page.locator("#families .more").click()
    scores = page.locator(".family").evaluate_all("all => all.map(f => Number(f.dataset.score))")
    assert scores == sorted(scores, reverse=True) != sorted(scores)


def test_explicit_tokens_show_only_on_request(visit, o200k):
    page = visit(o200k)
    assert EXPLICIT not in page.text_content("main")
    page.check("#unmask")
    assert EXPLICIT in page.inner_text("main")
    page.uncheck("#unmask")
    assert EXPLICIT not in page.text_content("main")


def test_a_chart_is_saved_as_svg_with_its_colours(visit, three):
    page = visit(three)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as SVG").first.click()
    assert download.value.suggested_filename == "contaminated-tokens.svg"
    root = ElementTree.parse(download.value.path()).getroot()
    assert {"Contaminated tokens", "sample", "gambling"} <= set(root.itertext())
    assert all(box.get("fill").startswith("rgb") for box in root.findall(".//{*}rect"))


def test_the_scoreboard_ranks_and_leads_to_each_vocabulary_s_own_section(visit, three):
    page = visit(three)
    assert page.locator("#comparison tbody th").all_inner_texts() == ["sample", "one", "clean"]
    page.locator("#comparison tbody tr").nth(1).locator(".grade").click()
    assert in_view(page.locator("#families-one .family").first)
    targets = page.locator("a[href^='#']").evaluate_all("all => all.map(a => a.hash.slice(1))")
    ids = page.locator("[id]").evaluate_all("all => all.map(part => part.id)")
    assert set(targets) <= set(ids)
    assert len(ids) == len(set(ids))


def test_charts_share_their_scales(visit, three):
    page = visit(three)
    one, many = (page.locator(f"#ranks-{n} text").all_text_contents() for n in ("one", "sample"))
    assert one == many != []


@pytest.mark.parametrize("report", ["o200k", "three"])
def test_it_fits_a_phone(visit, request, report):
    page = visit(request.getfixturevalue(report))
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_on_a_phone_a_wide_table_keeps_its_labels_in_view(visit, three):
    page = visit(three)
    page.set_viewport_size(PHONE)
    box = page.locator("#cost .scroll")
    box.scroll_into_view_if_needed()
    assert box.evaluate("box => (box.scrollLeft = 9999, box.scrollLeft)") > 100
    assert box.locator("tbody th").first.bounding_box()["x"] >= 0


def test_awkward_tokens_and_notes_stay_text(visit, cli, tmp_path):
    note = "</q></td><script>alert(1)</script><img src=x>"
    cli.out("review", "0-8", "--confirm", "--note", note, "-v", AWKWARD)
    page = visit(written(tmp_path, "-v", AWKWARD).as_uri() + "?q=<img src=x>&sort=<b>")
    shown = page.locator(".family li .token").all_text_contents()
    assert sorted(shown) == sorted(token.display for token in inspector.load(AWKWARD))
    assert page.locator("q").first.text_content() == note
    assert page.locator("img, .token :not(mark), main script").count() == 0
