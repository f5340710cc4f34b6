"""The top of the screen: the vocabulary's name, what is being worked on, and the views."""

import time

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Label

from inspector.core import wording
from inspector.core.display import printable
from inspector.tui.jobs import Jobs
from inspector.tui.session import VIEWS, Session, View

_CELLS = 8
_NEWS_SECONDS = 4


class _Tab(Label):
    def __init__(self, number: int, view: View) -> None:
        super().__init__(Content.assemble((f"{number} ", "dim"), view.title()), id=f"tab-{view}")
        self.view = view

    async def on_click(self) -> None:
        await self.run_action(f"screen.view('{self.view}')")


class TitleBar(Vertical):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._name_label = Label(id="name", markup=False)
        self._status = Label(id="status", markup=False)
        self._tabs = [_Tab(number, view) for number, view in enumerate(VIEWS, 1)]
        self._facts = ""
        self._news, self._news_ends = "", 0.0

    def compose(self) -> ComposeResult:
        yield Horizontal(self._name_label, self._status, id="title")
        yield Horizontal(*self._tabs, id="tabs")

    def on_mount(self) -> None:
        self.set_interval(0.1, self._update_status)

    def show(self, session: Session, view: View) -> None:
        vocabulary = session.vocabulary
        self._name_label.update(wording.clipped_path(printable(vocabulary.name), 30))
        self._facts = f"{vocabulary.model} · {vocabulary.format}"
        if session.mask:
            self._facts += " · masked"
        self._update_status()
        for tab in self._tabs:
            tab.set_class(tab.view == view, "current")

    def say(self, news: str) -> None:
        """Show a message for a few seconds. Unlike a toast, it covers no rows."""
        self._news, self._news_ends = printable(news), time.monotonic() + _NEWS_SECONDS
        self._update_status()

    def _update_status(self) -> None:
        status, job = self._facts, self._jobs.slow
        if fresh := bool(self._news) and time.monotonic() < self._news_ends:
            status = self._news
        elif job and job.total:
            full = min(_CELLS * job.done // job.total, _CELLS)
            status = f"{printable(job.task)[-30:]} {'▰' * full}{'▱' * (_CELLS - full)}"
        elif job:
            status = f"{printable(job.task)[-30:]}… {wording.size(job.done) if job.done else ''}"
        if status != self._status.content:
            self._status.update(status, layout=False)
            self._status.set_class(fresh or job is not None, "busy")
