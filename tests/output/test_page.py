"""The report in Chromium."""

import re
from xml.etree import ElementTree

import pytest

import inspector
from tests.output.test_report import written
from tests.support import AWKWARD, write_ranks

pytestmark = pytest.mark.browser

EXPLICIT = "日本毛片免费视频观看"
DESKTOP = {"width": 1280, "height": 800}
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


@pytest.fixture(scope="module")
def two(tmp_path_factory):
    """Korean spam in one vocabulary, and more spam, but no Korean, in the other."""
    folder = tmp_path_factory.mktemp("report")
    korean = write_ranks(folder / "korean", ["바카라사이트", "北京赛车"])
    chinese = write_ranks(folder / "chinese", ["北京赛车", "时时彩", "大发快三"])
    return written(folder, "-v", korean, "-v", chinese).as_uri()


@pytest.fixture(scope="module")
def browser():
    from tests.chromium import chromium_page

    with chromium_page() as page:
        yield page.context.browser


@pytest.fixture
def visit(browser):
    """Opens a page, and afterwards checks that it asked for nothing and logged nothing."""
    heard, page = [], browser.new_page()
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda what: heard.append(what))
    page.on("request", lambda r: r.is_navigation_request() or heard.append(r.url))

    def open_page(address, size=DESKTOP):
        page.set_viewport_size(size)
        page.goto(address)
        return page

    yield open_page
    page.close()
    assert heard == []


def visible_ids(page):
    return page.locator(".family li:visible > a").all_inner_texts()


def in_view(locator):
    box, size = locator.bounding_box(), locator.page.viewport_size
    return 0 <= box["y"] < size["height"] and 0 <= box["x"] < size["width"]


def readable(locator):
    """Whether all of it is on the screen, with nothing over its first line."""
    return locator.evaluate("""part => {
        const { top, bottom, left } = part.getBoundingClientRect();
        return bottom <= innerHeight && part.contains(document.elementFromPoint(left + 6, top + 6));
    }""")


def open_lists(page):
    return page.locator("#families .fold[open] > summary h3").all_inner_texts()


def saved(figure, kind="SVG"):
    with figure.page.expect_download() as download:
        figure.get_by_role("button", name=f"Save as {kind}").click()
    return download.value


def saved_svg(figure):
    """The file's root, and its text with the lines joined."""
    root = ElementTree.parse(saved(figure).path()).getroot()
    return root, " ".join(text.text or "" for text in root.findall(".//{*}text"))


def test_the_answers_fit_the_first_screen(visit, o200k):
    page = visit(o200k)
    assert all(map(readable, page.locator("#summary dd").all()))


@pytest.mark.parametrize("report", ["o200k", "three"])
def test_a_phone_s_first_screen_has_the_advice(visit, request, report):
    page = visit(request.getfixturevalue(report), PHONE)
    assert readable(page.locator("#summary dd", has_text="inspector ban"))
    assert readable(page.locator("#summary dd", has_text="inspector prune"))


def test_how_sure_starts_with_this_vocabulary_and_dates_the_detector_s_scores(visit, o200k):
    page = visit(o200k)
    first, _, rest = page.inner_text("dt:text('How sure') + dd").partition(". ")
    contaminated = page.inner_text(".lead").split()[0]
    assert re.match(rf"The verdict is firm.*: \d+ of the {contaminated} tokens hold", first)
    assert "model-labelled" in rest
    assert "version 2" in rest
    assert "23 of 26,939 clean" in page.inner_text("#method")


def test_how_sure_is_modest_about_little_or_no_spam(visit, three):
    page = visit(three)
    assert "Not very: with only 1 token" in page.inner_text("#summary-one")
    assert "does not prove" in page.inner_text("#summary-clean")


def test_it_names_the_models_that_use_a_known_vocabulary(visit, o200k, three):
    assert readable(visit(o200k).locator("#summary p", has_text="Used by GPT-4o"))
    assert "Used by" not in visit(three).inner_text("#summary")


def test_the_share_of_spam_is_on_a_phone_s_first_screen_and_leads_to_its_chart(visit, o200k):
    page = visit(o200k, PHONE)
    sentence = page.locator("#summary .lead", has_text="Chinese")
    assert readable(sentence)
    (figure,) = re.findall(r"\d+% \(\d+% to \d+%\)", sentence.inner_text())
    assert figure in page.locator("#how-much [data-about]").first.get_attribute("data-about")
    sentence.get_by_role("link").click()
    chart = page.locator("#how-much .chart").first
    assert in_view(chart)
    counts = [
        re.findall(r"[\d,]+", text)[1:] for text in chart.locator("title").all_text_contents()
    ]
    spam, tokens = zip(*([int(n.replace(",", "")) for n in pair] for pair in counts), strict=True)
    chinese = inspector.compare(inspector.load("o200k"))[0]["by_language"]["zh"]
    assert 0.98 * chinese < sum(spam) <= chinese  # fragments have no length
    heights = [bar.bounding_box()["height"] for bar in chart.locator("rect").all()[2:]]
    shares = [part / whole for part, whole in zip(spam, tokens, strict=True)][2:]
    assert [h / heights[-1] for h in heights] == pytest.approx(
        [s / shares[-1] for s in shares], 0.02
    )


def cells_of(page, language):
    return (
        page.locator("#languages tbody tr", has_text=language).locator("th, td").all_text_contents()
    )


def test_languages_by_vocabularies_give_spam_cost_and_coverage(visit, two, three):
    (row,) = inspector.compare(inspector.load("sample"), languages=["en"])
    cells = cells_of(visit(three), "English")[1:]
    assert f"{row['cost']:,} tokens ✓" in cells[0]
    assert re.search(r"tokens, \+\d+%", cells[1])
    assert ["✓" in cell for cell in cells] == [True, False, False]
    page = visit(two)
    assert page.locator("#languages thead th").all_inner_texts()[1:] == ["chinese", "korean"]
    language, chinese, korean = cells_of(page, "Korean")
    assert "checked for terms and odd phrases" in language
    assert "almost no words" in chinese
    assert "1 spam" in korean
    page.locator("#languages tbody tr", has_text="Korean").get_by_role("link").click()
    assert open_lists(page) == ["korean"]
    assert page.locator(".family:visible summary .token").all_inner_texts() == ["바카라사이트"]


def test_chosen_languages_are_added_up_and_named_in_each_verdict(visit, tmp_path):
    mine = write_ranks(tmp_path / "mine", ["바카라사이트", "北京赛车", "บาคาร่า"])
    page = visit(written(tmp_path, "-v", mine, "-v", "sample", "--language", "ko,th").as_uri())
    (row,) = inspector.compare(inspector.load(mine), languages=["ko", "th"])
    together = cells_of(page, "Together")[1]
    assert "2 spam" in together
    assert f"{row['cost']:,} tokens" in together
    assert page.inner_text("#summary-mine h3").endswith("contamination in Korean and Thai")


@pytest.mark.parametrize("others", [(), ("-v", "sample")])
def test_no_vocabulary_is_clean_in_a_language_that_was_not_checked(visit, tmp_path, others):
    mine = write_ranks(tmp_path / "mine", ["ab"])
    page = visit(written(tmp_path, "-v", mine, *others, "--language", "bo").as_uri())
    summary = page.inner_text("#summary")
    assert "Tibetan was not checked" in page.locator(".lead").first.inner_text()
    assert re.findall("(?i)clean|no contamination|no spam", summary) == []
    assert page.locator("#summary .clean").count() == 0
    if others:
        assert all("not checked" in cell for cell in cells_of(page, "Tibetan"))


def test_each_vocabulary_s_heading_follows_the_filters_and_an_empty_list_says_so(visit, two):
    page = visit(two)
    counts = page.locator("#families .fold > summary .note")
    everything = counts.all_inner_texts()
    page.get_by_label("Language").select_option("ko")
    assert counts.all_inner_texts() == ["0 likely, 0 possible", "1 likely, 0 possible"]
    assert "No finding matches." in page.inner_text("#families-chinese")
    page.get_by_label("Language").select_option("")
    assert counts.all_inner_texts() == everything
    assert "No finding matches." not in page.inner_text("#families")


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_summary_s_link_lifts_old_filters_and_shows_the_controls(visit, two, size):
    page = visit(f"{two}?q=nothing&language=ko&category=junk", size)
    page.locator("#summary-korean").get_by_role("link", name="Findings").click()
    assert readable(page.locator(".controls"))
    assert open_lists(page) == ["korean"]
    assert page.locator(".family:visible").count() == 2
    assert in_view(page.locator(".family:visible").first)
    address = page.url
    page.go_back()
    assert page.get_by_label("Filter").input_value() == "nothing"
    page.goto("about:blank")
    assert readable(visit(address, size).locator(".controls"))


def test_see_them_lifts_old_filters_each_time(visit, o200k):
    page = visit(o200k)
    everything = page.inner_text(".status")
    for _ in range(2):
        page.get_by_label("Category").select_option("video")
        page.get_by_role("link", name="See them").click()
        assert page.inner_text(".status") == everything
        assert readable(page.locator(".controls"))


def test_ending_a_search_puts_the_lists_back(visit, two):
    page = visit(two)
    for query, opened in [("no such", ["chinese"]), ("바카라", ["korean"]), ("", ["chinese"])]:
        page.get_by_label("Filter").fill(query)
        assert open_lists(page) == opened


def test_a_search_takes_an_id_as_people_write_it(visit, o200k):
    page = visit(o200k)
    for query in ("4,046", "#4046", "id:4046", "4 046"):
        page.get_by_label("Filter").fill(query)
        assert visible_ids(page) == ["4046"]
    page.get_by_label("Filter").fill("#999,999")
    assert "No finding has the id 999999." in page.inner_text(".status")


@pytest.mark.parametrize("category", ["gambling", "adult", "junk"])
def test_a_search_for_a_category_finds_all_of_it(visit, o200k, category):
    shown = f".family li:not([hidden]):is([data-category={category}], [data-group={category}])"
    chosen = visit(f"{o200k}?category={category}").locator(shown).count()
    assert visit(f"{o200k}?q={category.title()}").locator(shown).count() == chosen > 0


def test_a_language_with_only_possible_findings_offers_them(visit, o200k):
    rows = inspector.suspicious(inspector.load("o200k"), level="possible")
    likely = {row["language"] for row in rows if row["level"] == "likely"}
    code = min({row["language"] for row in rows} - likely - {None})
    possible = sum(row["language"] == code for row in rows)
    page = visit(f"{o200k}?language={code}")
    assert f"The filters hide {possible} possible finding" in page.inner_text(".status")
    page.get_by_role("button", name="Show them").click()
    assert page.locator(".family li:not([hidden])").count() == possible


def test_a_linked_token_stays_when_explicit_tokens_are_shown(visit, o200k):
    page = visit(f"{o200k}#token-o200k_base-185118")
    token = page.locator("#token-o200k_base-185118")
    page.check("#unmask")
    assert EXPLICIT in token.inner_text()
    assert token.is_visible()
    page.uncheck("#unmask")
    token.get_by_role("button", name="Show the explicit tokens").click()
    assert EXPLICIT in token.inner_text()
    assert readable(token)


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_token_s_link_shows_its_category_and_family(visit, o200k, size):
    last = inspector.families(inspector.load("o200k"))[0]["ids"][-1]
    page = visit(f"{o200k}#token-o200k_base-{last}", size)
    token = page.locator(f"#token-o200k_base-{last}")
    assert readable(token)
    assert "gambling" in token.locator("small").inner_text()
    assert readable(page.locator(".family", has=token).locator("summary"))


def test_harmless_tokens_are_shown_with_a_plain_meaning(visit, o200k):
    for token_id, meaning in [(26618, "mobile version"), (197727, "latest comments")]:
        token = visit(f"{o200k}#token-o200k_base-{token_id}").locator(".linked")
        assert token.locator(".meaning").inner_text() == meaning
        assert "▒" not in token.locator(".token").inner_text()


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


def test_a_chart_is_saved_alike_from_a_dark_phone_and_a_light_desktop(visit, three):
    page = visit(three)
    figure = page.locator("#summary .chart")
    assert saved(figure).suggested_filename == "contaminated-tokens.svg"
    light, text = saved_svg(figure)
    assert {"Contaminated", "sample", "gambling"} <= set(text.split())
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(PHONE)
    assert ElementTree.tostring(saved_svg(figure)[0]) == ElementTree.tostring(light)
    assert light.find("{*}rect").get("fill") == "#fff"
    assert saved(figure, "PNG").path().read_bytes().startswith(b"\x89PNG")


def test_every_chart_s_file_stands_alone(visit, o200k):
    page = visit(o200k)
    assert page.locator(":is(svg, .meter):not(.chart *)").count() == 0
    for figure in page.locator(".chart").all():
        root, text = saved_svg(figure)
        for part in ("title", "about", "caveat"):
            assert figure.get_attribute(f"data-{part}") in text
        assert re.search(r"Source: Inspector \d.* o200k_base \(used by GPT-4o", text)
        assert len(root.findall(".//{*}rect")) > 5


def test_a_saved_table_leaves_out_the_rows_that_the_page_folds_away(visit, o200k):
    figure = visit(o200k).locator("#scripts .chart")
    texts = {text.text for text in saved_svg(figure)[0].findall(".//{*}text")}
    scripts = figure.locator("tbody th").all_text_contents()
    shown = figure.locator("tbody th:visible").all_text_contents()
    assert [script for script in scripts if script in texts] == shown != scripts


def test_the_mixture_s_file_explains_its_figures_which_add_up(visit, o200k):
    root, text = saved_svg(visit(o200k).locator("#mixture .chart"))
    assert "share of the text's bytes" in text
    assert "range in which the true share" in text
    assert "All the rest" in text
    shares = [re.match(r"(\d+)%", label.text) for label in root.findall(".//{*}svg/{*}text")]
    assert sum(int(share[1]) for share in shares if share) == pytest.approx(100, abs=3)


def test_tables_have_the_scoreboard_s_order_and_cost_marks_the_cheapest(visit, three):
    page = visit(three)
    order = page.locator("#comparison tbody th").all_inner_texts()
    for section in ("cost", "scripts"):
        assert page.locator(f"#{section} thead th").all_inner_texts()[1:] == order
    for row in page.locator("#cost tbody tr").all_inner_texts():
        cells = re.findall(r"(✓ )?([\d,]+) ·", row)
        tokens = [int(number.replace(",", "")) for _, number in cells]
        assert [bool(mark) for mark, _ in cells] == [n == min(tokens) for n in tokens] != []


@pytest.mark.parametrize("width", [1280, 360])
def test_the_cost_table_s_header_stays_in_view(visit, three, width):
    page = visit(f"{three}#cost", {"width": width, "height": 500})
    last = page.locator("#cost tbody th").last
    last.evaluate("cell => cell.scrollIntoView({block: 'end'})")
    assert in_view(last)
    assert readable(page.locator("#cost thead th").first)


def test_the_scoreboard_ranks_and_leads_to_each_vocabulary_s_own_section(visit, three):
    page = visit(three)
    assert page.locator("#comparison tbody th").all_inner_texts() == ["sample", "one", "clean"]
    page.locator("#comparison tbody tr").nth(1).locator(".grade").click()
    assert in_view(page.locator("#families-one .family").first)
    targets = page.locator("a[href*='#']").evaluate_all("all => all.map(a => a.hash.slice(1))")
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
