import asyncio

import pytest

import inspector
from inspector.tui.app import InspectorApp
from tests.tui.driver import Driver


@pytest.fixture
def play(known_names):
    """Runs `await script(driver)` in the app, by default on o200k at 80 by 24."""

    def start(script, vocabulary=None, size=(80, 24), **options):
        async def session():
            app = InspectorApp(inspector.Audit(vocabulary or inspector.load("o200k")), **options)
            async with app.run_test(size=size, notifications=True) as pilot:
                await (driver := Driver(app, pilot)).settle()
                await script(driver)

        asyncio.run(session())

    return start
