import asyncio
import json
import os
from contextlib import suppress

import pytest
from hypothesis import settings

import inspector
from inspector.cli.main import run
from tests import vocabs
from tests.support import Outcome

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_SETTINGS = ("INSPECTOR_VOCAB", "INSPECTOR_OFFLINE", "NO_COLOR", "FORCE_COLOR")


@pytest.fixture(scope="session", autouse=True)
def _environment(tmp_path_factory):
    run_folder = tmp_path_factory.getbasetemp()
    shared = run_folder.parent if "PYTEST_XDIST_WORKER" in os.environ else run_folder
    os.environ.update(vocabs.NO_OPENAI, INSPECTOR_CACHE_DIR=str(shared / "cache"), COLUMNS="80")
    for folder in (vocabs.FOLDER / "parts", shared / "cache"):
        folder.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):  # GPT-2's embeddings are too large to fetch for every run
        (shared / "cache" / "parts").symlink_to(vocabs.FOLDER / "parts")
    os.environ["INSPECTOR_DATA_DIR"] = str(run_folder / "data")
    for name in _SETTINGS:
        os.environ.pop(name, None)


@pytest.fixture(scope="session")
def known_names():
    """For a test that opens one of OpenAI's vocabularies by its name, or as the default."""
    vocabs.fetch()


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("INSPECTOR_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


class Cli:
    """Runs a command in this process."""

    def __init__(self, capture):
        self._capture = capture

    def __call__(self, *arguments):
        try:
            code = run(list(map(str, arguments)))
        except SystemExit as stop:
            code = stop.code
        out, err = self._capture.readouterr()
        return Outcome(code, out.decode(), err.decode())

    def out(self, *arguments):
        outcome = self(*arguments)
        assert outcome.code == 0, outcome.err
        return outcome.out

    def rows(self, *arguments):
        return json.loads(self.out(*arguments, "--format", "json"))["rows"]

    def ids(self, *arguments):
        return [row["id"] for row in self.rows(*arguments)]


@pytest.fixture
def cli(capsysbinary):
    return Cli(capsysbinary)


@pytest.fixture
def play(request):
    """Runs `await script(driver)` in the app, by default on o200k at 80 by 24."""

    from inspector.tui.app import InspectorApp
    from tests.tui.driver import Driver

    def start(script, vocabulary=None, size=(80, 24), **options):
        if vocabulary is None:
            request.getfixturevalue("known_names")

        async def session():
            app = InspectorApp(inspector.Audit(vocabulary or inspector.load("o200k")), **options)
            async with app.run_test(size=size, notifications=True) as pilot:
                await (driver := Driver(app, pilot)).settle()
                await script(driver)

        asyncio.run(session())

    return start
