import numpy as np
import pytest
from safetensors.numpy import save_file

import inspector
from inspector.cli.main import run
from tests.support import AWKWARD, CASES, real, write_ranks

EXPLICIT = "日本毛片免费视频观看"
SECTIONS = "summary scripts ranks lengths longest families fragments defects cost method"


def written(folder, *options):
    path = folder / "audit.html"
    assert run(["report", "-o", str(path), *map(str, options)]) == 0
    return path


def test_the_masked_o200k_page_is_whole_small_and_free_of_explicit_tokens(tmp_path):
    html = written(tmp_path, "--mask").read_text(encoding="utf-8")
    places = [html.index(f'<section id="{name}"') for name in SECTIONS.split()]
    assert places == sorted(places)
    assert len(html.encode()) < 3_000_000
    assert real("o200k").digest in html
    assert f"{len(inspector.suspicious(real('o200k'))):,} of its 199,998 tokens" in html
    explicit = inspector.suspicious(real("o200k"), level="possible", category="adult")
    assert [row["id"] for row in explicit if row["text"] and row["text"].strip() in html] == []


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


@pytest.fixture(scope="module")
def o200k_page(tmp_path_factory):
    return written(tmp_path_factory.mktemp("report"))


@pytest.mark.browser
class TestInChromium:
    @pytest.fixture
    def visit(self):
        """Opens a page, and afterwards checks that it asked for nothing and logged nothing."""
        from tests.chromium import chromium_page

        heard = []
        with chromium_page() as page:
            for event in ("console", "pageerror", "dialog"):
                page.on(event, lambda what: heard.append(what))
            page.on("request", lambda r: r.is_navigation_request() or heard.append(r.url))
            yield lambda path: (page.goto(path.as_uri()), page)[1]
        assert heard == []

    def test_the_table_filters(self, visit, o200k_page):
        page = visit(o200k_page)
        rows = page.locator(".families tbody tr:visible")
        page.get_by_label("Filter").fill("4046")
        assert "北京赛车" in rows.first.inner_text()
        page.get_by_label("Filter").fill("")
        page.get_by_label("Category").select_option("video")
        assert set(rows.locator(".label").all_inner_texts()) == {"video"}

    def test_the_table_sorts(self, visit, o200k_page):
        page = visit(o200k_page)
        sizes = page.locator(".families tbody tr:visible td.number")
        page.locator(".families .more").click()
        falling = list(map(int, sizes.all_inner_texts()))
        page.get_by_role("button", name="Tokens").click()
        assert list(map(int, sizes.all_inner_texts())) == sorted(falling) != falling

    def test_explicit_tokens_show_only_on_request(self, visit, o200k_page):
        page = visit(o200k_page)
        assert EXPLICIT not in page.text_content("main")
        page.check("#unmask")
        assert EXPLICIT in page.inner_text("main")
        page.uncheck("#unmask")
        assert EXPLICIT not in page.text_content("main")

    def test_it_fits_a_phone_and_is_small(self, visit, o200k_page):
        page = visit(o200k_page)
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert o200k_page.stat().st_size < 3_000_000

    def test_awkward_tokens_and_notes_stay_text(self, visit, cli, tmp_path):
        note = "</q></td><script>alert(1)</script><img src=x>"
        cli.out("review", "0-8", "--confirm", "--note", note, "-v", AWKWARD)
        page = visit(written(tmp_path, "-v", AWKWARD))
        shown = page.locator("#families .chip .token").all_text_contents()
        assert sorted(shown) == sorted(token.display for token in inspector.load(AWKWARD))
        assert page.locator("q").first.text_content() == note
        assert page.locator("img, .token *, main script").count() == 0
