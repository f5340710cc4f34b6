"""The manual's examples are run, and its lists are checked against the code."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

import inspector
from inspector.analysis import registry
from inspector.tui.keys import KEYS
from tests.model.llama import model_folder
from tests.support import ROOT
from tests.test_promise import fields

pytestmark = pytest.mark.usefixtures("known_names")

PAGES = [
    "README.md",
    "samples/README.md",
    *(f"docs/{p.name}" for p in sorted(ROOT.glob("docs/*.md"))),
]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def examples(text):
    """Each command with the output that the page shows, where a line of … stands for any lines.

    A command in a table has no output beside it. The pages' `my-model/` is SmolLM2.
    """
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        yield from re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
    for command in re.findall(r"\| `(inspector [^`]*)` \|$", text, re.MULTILINE):
        yield command, None


@pytest.mark.sweep
@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in read(page)])
def test_commands_print_what_the_page_shows(cli, page):
    shutil.copytree(ROOT / "samples", "samples")
    if "-v my-model/" in "".join(command for command, _ in examples(read(page))):
        Path("my-model").symlink_to(model_folder("smollm2"))
    main_job = re.search(r"^run:.*\n\t.*/(inspector .*)", read("Makefile"), re.MULTILINE)[1]
    for command, shown in examples(read(page)):
        typed = command.replace("make run", main_job).replace("--server URL", "--dry-run")
        words = shlex.split(typed)[1:]
        out = cli.out(*words)
        if shown is None:
            written = (
                Path(words[words.index("-o") + 1]).read_text("utf-8") if "-o" in words else out
            )
            assert written.strip(), f"$ {command} gave nothing"
            continue
        lines = (
            "(?:.*\n)*" if line == "…" else re.escape(line) + "\n" for line in shown.splitlines()
        )
        assert re.fullmatch("".join(lines), out), f"$ {command}\n{out}"


@pytest.mark.sweep
@pytest.mark.parametrize("page", [page for page in PAGES if "```pycon" in read(page)])
def test_python_gives_what_the_page_shows(page):
    code = "\n".join(re.findall(r"```pycon\n(.*?)```", read(page), re.DOTALL))
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(code, {}, page, page, 0)
    )
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#]+)", read(page)):
        assert ((ROOT / page).parent / target).exists(), target


def test_every_field_function_and_key_is_in_the_manual():
    names = {line.split()[-1] for line in fields() if not line.startswith("tokenize --")}
    assert names - set(re.findall(r"\w+", read("docs/commands.md"))) == set()
    commands = set(re.findall(r"^\| `(\w+)", read("docs/commands.md"), re.MULTILINE))
    assert {analysis.name for analysis in registry.ANALYSES} - commands == set()
    assert set(inspector.__all__) - set(re.findall(r"`(\w+)", read("docs/api.md"))) == set()
    keys = {name for key in KEYS for name in key.shown.split()}
    assert [key for key in keys if f"`{key}`" not in read("docs/tui.md")] == []
