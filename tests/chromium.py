"""A page in the system's headless Chromium, with its background traffic switched off."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = "disable-background-networking disable-component-update disable-sync disable-quic"


@contextmanager
def chromium_page(**options):
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    assert program, "No Chromium was found. Put it on the PATH, or name it in CHROMIUM."
    with sync_playwright() as playwright:
        flags = [f"--{flag}" for flag in QUIET.split()]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser.new_page(**options)
        browser.close()
