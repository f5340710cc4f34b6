"""The filter, the list and the detail pane.

A verdict never moves or removes a row, so the next key finds the list as the user saw it.
"""

from dataclasses import replace
from importlib import import_module
from typing import cast

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Label

from inspector.core.display import printable
from inspector.core.progress import Progress
from inspector.output.lines import Line, render
from inspector.tui.filter_box import FilterBox
from inspector.tui.jobs import Jobs
from inspector.tui.listings.base import Listing
from inspector.tui.page import Page
from inspector.tui.row_list import RowList
from inspector.tui.session import Place, Session

_SETTLE = 0.04
"""Seconds that the cursor rests before the detail pane's work begins."""


def listing_of(session: Session, place: Place, progress: Progress) -> Listing:
    module = import_module(f"inspector.tui.listings.{place.view}")
    return cast(Listing, module.listing(session, place, progress))


class Browser(Vertical):
    def __init__(self, jobs: Jobs, session: Session, place: Place) -> None:
        super().__init__()
        self._jobs, self._session = jobs, session
        self._wanted = place
        self._detailed: object = None
        self.filter, self.rows, self.detail = FilterBox(), RowList(jobs), Page(id="detail")
        self._tally = Label(id="tally", markup=False)
        self._heading = Label(id="heading", markup=False)

    def compose(self) -> ComposeResult:
        yield Horizontal(Label("/", id="slash"), self.filter, self._tally, id="filter-bar")
        yield from (self._heading, self.rows, self.detail)

    @property
    def place(self) -> Place:
        """The current place, with the current selection."""
        listing, cursor = self.rows.listing, self.rows.cursor
        if listing and listing.place is self._wanted:
            return replace(self._wanted, selected=listing.keys[cursor], cursor=cursor)
        return self._wanted

    def go(self, session: Session, place: Place) -> None:
        """Show a place. Within one view, the old list stays until the new one is ready."""
        old = self._wanted
        same_view = (place.view, place.by_family) == (old.view, old.by_family)
        if session is not self._session or not same_view or self.rows.listing is None:
            self.rows.show(None, blank="Working…")
            self._tally.update("")
            self._heading.update("")
        self._session, self._wanted = session, place
        if self.filter.value != place.query:
            with self.prevent(FilterBox.Changed):
                self.filter.value = place.query
                self.filter.action_end()
        self._jobs.cancel("detail")
        self._jobs.start(
            "list",
            "Listing",
            lambda progress: listing_of(session, place, progress),
            self._show,
            failed=self._refuse,
        )
        if self.rows.has_focus:
            self.rows.refresh()

    def redraw(self) -> None:
        """Draw the same rows again, after a verdict or the detector has changed what they say."""
        if self.rows.listing is not None:
            self.rows.refresh()
            self._show_tally(self.rows.listing)
            self.show_detail()

    def _show(self, listing: Listing) -> None:
        place = listing.place
        found = place.selected is not None and place.selected in listing.keys
        cursor = listing.keys.index(place.selected) if found else place.cursor
        blank = "Nothing matches. Esc clears the filter, and ? shows examples."
        if place.view == "suspicious":
            blank = "No finding matches. Try reason:WORD; dismissed tokens are in view 1."
        if not listing.total:
            blank = f"{listing.vocabulary.name} has no {listing.noun[1]}."
        self.rows.show(listing, cursor, blank=f"{blank} {listing.caveat}")
        self._show_tally(listing)
        self._heading.update(render(listing.heading()), layout=False)
        self._heading.remove_class("wrong")

    def _show_tally(self, listing: Listing) -> None:
        tally = " · ".join(filter(None, (listing.tally, listing.arrangement)))
        if len(tally) + 2 > self._tally.outer_size.width:  # else spare the keystroke a new layout
            self._tally.styles.width = len(tally) + 2
        self._tally.update(tally, layout=False)

    def _refuse(self, message: str) -> None:
        self._heading.update(printable(message))
        self._heading.add_class("wrong")
        if self.rows.listing is None:
            self.rows.show(None)

    @on(FilterBox.Changed)
    def apply_filter(self) -> None:
        if (query := self.filter.value) != self._wanted.query:
            selected = None if query else self.place.selected
            self.go(self._session, replace(self._wanted, query=query, selected=selected, cursor=0))

    @on(RowList.Moved)
    @on(Page.Rewrap)
    def show_detail(self) -> None:
        listing, index, columns = self.rows.listing, self.rows.cursor, self.detail.columns
        if not listing:
            self._jobs.cancel("detail")
            self._detailed = None
            return self.detail.show([])
        item = (listing.vocabulary, listing.place.view, listing.keys[index])
        shown, self._detailed = self._detailed, item
        if shown not in (None, item):  # so that the pane never describes another row
            from inspector.output.views.detail import heading

            token = listing.token(index)
            self.detail.show(heading(token) if token else ())

        def work(progress: Progress) -> list[Line]:
            return list(map(listing.hidden, listing.detail(index, columns, progress)))

        return self._jobs.start(
            "detail",
            "Reading",
            work,
            lambda lines: self.detail.show(lines, keep_place=True),
            delay=3 * _SETTLE if self.filter.has_focus else _SETTLE,
        )
