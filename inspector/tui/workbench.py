"""The main screen: its layout, and moving between views and back."""

from dataclasses import replace
from typing import Any

from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from inspector.analysis.query.grammar import family_query
from inspector.analysis.query.match import prepare
from inspector.analysis.query.order import ORDERS
from inspector.core.display import printable
from inspector.core.vocabulary import Token
from inspector.tui.analysis_page import AnalysisPage
from inspector.tui.browser import Browser
from inspector.tui.jobs import Jobs
from inspector.tui.key_bar import KeyBar
from inspector.tui.keys import bindings
from inspector.tui.listings.base import Listing
from inspector.tui.session import LISTS, Place, Session, View
from inspector.tui.text_view import TextView
from inspector.tui.title_bar import TitleBar


class Workbench(Screen[None]):
    AUTO_FOCUS = "RowList"
    BINDINGS = bindings("screen")

    def __init__(self, jobs: Jobs, session: Session, place: Place) -> None:
        super().__init__()
        self.session, self._jobs = session, jobs
        self.browser, self.text = Browser(jobs, session, place), TextView(jobs, session)
        self.page, self.title_bar = AnalysisPage(jobs), TitleBar(jobs)
        self._place = place
        self._last: dict[View, Place] = {}
        self._history: list[Place] = []

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self.browser, self.text, self.page, KeyBar())

    def on_mount(self) -> None:
        self.open(self.session, self.browser.place)

    @property
    def place(self) -> Place:
        return self.browser.place if self._view in LISTS else self._place

    @property
    def _view(self) -> View:
        return self._place.view

    @property
    def typing(self) -> bool:
        return self.focused in (self.browser.filter, self.text.editor)

    @property
    def listing(self) -> Listing | None:
        """The list that keys act on. There is none while another is being made."""
        is_current = self._view in LISTS and not self._jobs.list_is_coming
        return self.browser.rows.listing if is_current else None

    @property
    def token(self) -> Token | None:
        return self.listing.token(self.browser.rows.cursor) if self.listing else None

    def stop_typing(self) -> None:
        if self.typing:
            self.set_focus(self.text.page if self._view == "text" else self.browser.rows)

    def open(self, session: Session, place: Place) -> None:
        self.session, self._last, self._history = session, {}, []
        self._show(place)
        for note in session.vocabulary.source.notices:
            self.notify(printable(note), timeout=10, markup=False)
        self._jobs.cancel("detect")
        self._jobs.start(
            "prepare", "Indexing", lambda _: prepare(session.vocabulary), self._detect, after="list"
        )

    def _detect(self, _: None) -> None:
        self._jobs.start(
            "detect", "Looking for spam", self.session.audit.detect, lambda _: self.browser.redraw()
        )

    def visit(self, place: Place) -> None:
        """Go to a place, and remember the current one for Back."""
        self._history.append(self.place)
        self._show(place)

    def rearrange(self, **changes: Any) -> None:
        """Show the current place again, with these changes."""
        self._show(replace(self.place, **changes), focus=False)

    def _show(self, place: Place, *, focus: bool = True) -> None:
        if place.view != self._view:
            self._last[self._view] = self.place
        self._place = place
        self.title_bar.show(self.session, place.view)
        self.browser.display, self.text.display = place.view in LISTS, place.view == "text"
        self.page.display = place.view in ("origin", "analysis")
        focused: Widget
        if place.view in LISTS:
            self.browser.go(self.session, place)
            focused = self.browser.rows
        elif place.view == "text":
            self.text.use(self.session)
            focused = self.text.editor
        else:
            self.page.go(self.session, place)
            focused = self.page
        if focus:
            self.set_focus(focused)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in ("leave_filter", "view", "follow") if self.typing else self.allows(action)

    def allows(self, action: str) -> bool:
        place = self.place
        return {
            "back": bool(self._history),
            "filter": place.view in LISTS,
            "grow": place.view in LISTS,
            "sort": place.view in LISTS and place.view != "scripts",
            "regroup": place.view == "suspicious",
            "level": place.view == "suspicious",
        }.get(action, True)

    def action_enter(self) -> None:
        if self.listing and (place := self.listing.opens(self.browser.rows.cursor)):
            self.visit(place)
        elif self.listing:
            self.browser.show_detail()  # now, so that the next key waits for this row's links
            self.set_focus(self.browser.detail)

    def action_follow(self, link: int | str) -> None:
        if isinstance(link, str):
            self.visit(Place("tokens", link))
            return
        index, listing = self.session.vocabulary.index_of(link), self.listing
        here = self._view == "tokens" and listing and index in listing.keys
        self.visit(replace(self.place if here else Place(), selected=index))

    def action_view(self, view: View) -> None:
        if view != self._view:
            self._show(self._last.get(view, Place(view)))

    def action_analysis(self, name: str) -> None:
        self.visit(Place("analysis", analysis=name))

    def action_grow(self) -> None:
        self.browser.detail.toggle_class("grown")

    def action_back(self) -> None:
        if self._history:
            self._show(self._history.pop())

    def action_retreat(self) -> None:
        if self._jobs.cancel("open"):
            self.browser.rows.refresh()
        elif self.focused is self.browser.detail:
            self.set_focus(self.browser.rows)
        elif self._history:
            self.action_back()
        elif self._view not in LISTS:
            self.action_view("tokens")
        else:
            self.rearrange(query="")

    def action_filter(self) -> None:
        self.set_focus(self.browser.filter)

    def action_leave_filter(self) -> None:
        self.browser.apply_filter()
        self.set_focus(self.browser.rows)

    def action_sort(self) -> None:
        place = self.place
        order, surest = ORDERS[(ORDERS.index(place.order) + 1) % len(ORDERS)], False
        if place.view == "suspicious" and (place.by_family or place.surest_first):
            order, surest = place.order, not place.surest_first
        elif place.view == "suspicious":
            surest = order == ORDERS[0]
        self.rearrange(order=order, surest_first=surest, selected=None, cursor=0)

    def action_regroup(self) -> None:
        self.rearrange(by_family=not self.place.by_family, selected=None, cursor=0)

    def action_level(self) -> None:
        self.rearrange(level="possible" if self.place.level == "likely" else "likely")

    def action_parent(self, side: int) -> None:
        if self.token and self.token.parent_ids and not self.token.masked:
            self.action_follow(self.token.parent_ids[side])
        else:
            self.title_bar.say("There are no parents to go to.")

    def action_family(self) -> None:
        audit = self.session.audit
        if self.token and audit.ready and (finding := audit.finding(self.token.id)):
            self.action_follow(family_query(finding, mask=self.session.mask))
        else:
            self.title_bar.say(
                "Only a finding has a family." if audit.ready else "Still looking for spam."
            )
