"""A new analysis with a module, a command and a line in the registry reaches every front end."""

import shutil
import sys
import textwrap
from pathlib import Path

import pytest

import inspector.analysis.look
import inspector.cli.commands
from inspector.analysis import registry
from inspector.output.report import page
from tests.support import write_ranks

ANALYSIS = """
    from typing import TypedDict

    from inspector.analysis.result import Column, Result

    class Row(TypedDict):
        id: int
        spaces: int

    from inspector.analysis.steps import step

    def overview(vocabulary, audit, progress):
        rows = [{"id": t.id, "spaces": t.data.count(b" ")} for t in vocabulary if b" <" in t.data]
        columns = Column("spaces", "count"), Column("spaces", "bar", ""), Column("id", "token")
        return Result(
            vocabularies=[vocabulary], row_type=Row, rows=rows, columns=columns,
            rows_are="tokens", summary="tokens with spaces", notes=["Tabs are not counted."],
            next_step=step("count them again", "spaces", "/my/folder"),
        )
"""
COMMAND = """
    from inspector.analysis.look.spaces import overview
    from inspector.cli import options

    @options.command("spaces")
    @options.vocab()
    @options.output(tokens=True)
    def spaces(context):
        context.emit(overview(context.vocabulary(), None, None))
"""


@pytest.fixture
def vocabulary(tmp_path, monkeypatch):
    """Adds the analysis `spaces`, and returns a vocabulary in which it finds two tokens."""
    for package, code in ((inspector.analysis.look, ANALYSIS), (inspector.cli.commands, COMMAND)):
        (folder := tmp_path / package.__name__).mkdir()
        (folder / "spaces.py").write_text(textwrap.dedent(code))
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(folder)])
        monkeypatch.delitem(sys.modules, f"{package.__name__}.spaces", raising=False)
    line = registry.Analysis(
        "spaces", "look", "look.spaces", "Count the spaces in tokens.", "Spaces"
    )
    monkeypatch.setattr(registry, "ANALYSES", (*registry.ANALYSES, line))
    return write_ranks(tmp_path / "v.tiktoken", [" <", " <b> "])


def test_it_is_in_the_cli(cli, vocabulary):
    assert "spaces        Count the spaces in tokens." in cli.out("--help")
    assert f"2  {'█' * 20}  ␣<b>␣\n\nTabs are not counted." in cli.out("spaces", "-v", vocabulary)
    assert cli.rows("spaces", "-v", vocabulary, "-n", 1) == [{"id": 256, "spaces": 1}]


def test_it_is_in_the_report(cli, vocabulary):
    cli.out("report", "-v", vocabulary, "-o", "audit.html")
    html = Path("audit.html").read_text(encoding="utf-8")
    section = html.partition('<section id="spaces">')[2].partition("</section>")[0]
    assert '<a href="#spaces">Spaces</a>' in html
    assert "␣&lt;b&gt;␣" in section
    assert "/my/folder" not in html  # a next step is for the author's terminal
    assert "Tabs are not counted." in section


def test_a_template_of_its_own_takes_the_place_of_its_table(cli, vocabulary, monkeypatch):
    shutil.copytree(page._TEMPLATES, "templates")
    Path("templates/sections/spaces.html").write_text(
        "<h2>{{ section.about[0].result('spaces').rows | length }} have spaces</h2>"
    )
    monkeypatch.setattr(page, "_TEMPLATES", Path("templates"))
    cli.out("report", "-v", vocabulary, "-o", "audit.html")
    html = Path("audit.html").read_text(encoding="utf-8")
    section = html.partition('<section id="spaces">')[2].partition("</section>")[0]
    assert '<a href="#spaces">Spaces</a>' in html
    assert "<h2>2 have spaces</h2>" in section
    assert "Tabs are not counted." in section


def test_it_is_in_the_app(play, vocabulary):
    async def script(ui):
        await ui.choose("Spaces", "Count the spaces in tokens.")
        await ui.until("␣<b>␣")
        await ui.press("right", "enter")
        assert ui.selected == 257

    play(script, inspector.load(vocabulary))


@pytest.mark.parametrize("analysis", registry.overviews(), ids=lambda analysis: analysis.name)
def test_each_overview_has_the_fields_that_it_declares(analysis):
    sample = inspector.load("sample")
    if not analysis.in_report:
        with pytest.raises(inspector.InspectorError, match="weights"):
            analysis.overview(sample, inspector.Audit(sample), lambda *step: None)
        return
    result = analysis.overview(sample, inspector.Audit(sample), lambda *step: None)
    assert result.view or result.columns
    assert all(list(row) == result.fields for row in result.rows)
