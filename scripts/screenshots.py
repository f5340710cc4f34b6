"""Make the README's screenshots of the TUI, masked: python -m scripts.screenshots [FOLDER]

With --all, every view in both themes, to look over after a change. Needs Chromium on the PATH.
"""

import argparse
import asyncio
import html
import tempfile
from collections.abc import Iterator
from pathlib import Path

from rich.cells import cell_len, split_graphemes
from rich.segment import Segment

import inspector
from inspector.tui.app import InspectorApp
from tests.chromium import chromium_page
from tests.tui.driver import Driver

README = {"tokens": ["2", "j", "j", "j", "enter"], "suspicious": ["3", "v"]}
OTHERS = {
    "start": [],
    "filter": ["/", *"彩票 len>=4"],
    "wrong": ["/", *"category:gam"],
    "links": ["/", *"id:4046", "enter", "enter", "right"],
    "scripts": ["2"],
    "families": ["3", "c"],
    "grown": ["3", "v", "d"],
    "category": ["3", "a"],
    "origin": ["7"],
    "fragments": ["4", "pagedown", "G"],
    "defects": ["5"],
    "text": ["6", *"strawberry நீ 的事物"],
    "help": ["?"],
    "export": ["e"],
    "open": ["o"],
    "palette": ["ctrl+p"],
}
STYLE = """
body { margin: 0; font: 15px/21px "DejaVu Sans Mono", Menlo, Consolas, monospace; }
main { display: inline-block; } p { display: flex; margin: 0; height: 21px; }
span { flex: none; white-space: pre; text-align: center; }
"""


def cells(segment: Segment) -> Iterator[str]:
    """Each grapheme gets a box of its width in cells, as in a terminal."""
    css = segment.style.get_html_style() if segment.style else ""
    for start, end, _ in split_graphemes(segment.text)[0]:
        text = segment.text[start:end]
        yield f'<span style="width: {9 * cell_len(text)}px; {css}">{html.escape(text)}</span>'


async def screen_as_html(keys: list[str], size: tuple[int, int], light: bool) -> str:
    with tempfile.TemporaryDirectory() as folder:
        audit = inspector.Audit(inspector.load("o200k_base"), review=Path(folder, "review.json"))
        app = InspectorApp(audit, mask=True)
        async with app.run_test(size=size, notifications=True) as pilot:
            driver = Driver(app, pilot)
            await driver.press(*(["t"] if light else []), *keys)
            await pilot.pause(0.3)
            lines = ("".join(c for s in strip for c in cells(s)) for strip in driver.strips())
            return f"<style>{STYLE}</style><main><p>{'<p>'.join(lines)}</main>"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("docs/images"))
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--size", type=int, nargs=2, default=(100, 30))
    options = parser.parse_args()
    shots = [(name, keys, name != "tokens") for name, keys in README.items()]
    if options.all:
        shots = [(*shot, light) for shot in (README | OTHERS).items() for light in (False, True)]
    screens = {
        f"{name}-{'light' if light else 'dark'}.png": asyncio.run(
            screen_as_html(keys, tuple(options.size), light)
        )
        for name, keys, light in shots
    }
    options.folder.mkdir(parents=True, exist_ok=True)
    with chromium_page(device_scale_factor=1 if options.all else 2) as page:
        for name, content in screens.items():
            page.set_content(content)
            page.locator("main").screenshot(path=options.folder / name)


if __name__ == "__main__":
    main()
