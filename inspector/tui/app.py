"""The app, and its keys that act: review, copy, export, and open another vocabulary."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import Input, TextArea

from inspector.contamination.audit import Audit
from inspector.contamination.review import Mark, Verdict
from inspector.core.errors import InspectorError
from inspector.core.progress import Progress, silent
from inspector.core.wording import clipped_path
from inspector.sources.choose import load
from inspector.tui import palette
from inspector.tui.dialogs.help import HelpDialog
from inspector.tui.dialogs.note import NoteDialog
from inspector.tui.dialogs.open import OpenDialog
from inspector.tui.dialogs.save import SaveDialog
from inspector.tui.jobs import Jobs
from inspector.tui.keys import catch_up, key
from inspector.tui.saving import formats_of, save_listing, save_report
from inspector.tui.session import Place, Session
from inspector.tui.themes import DARK, LIGHT
from inspector.tui.verdicts import Verdicts, in_words
from inspector.tui.workbench import Workbench

_ANYWHERE = ("quit", "command_palette", "focus_next", "focus_previous")


class InspectorApp(App[None]):
    TITLE = "Inspector"
    CSS_PATH = "styles.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("c", "judge('confirmed')", "Confirm"),
        key("x", "judge('dismissed')", "Dismiss"),
        key("e", "export", "Export"),
        key("question_mark", "help", "Help"),
        key("q", "leave", "Quit"),
        key("ctrl+c", "quit"),
        key("n", "note"),
        key("delete", "forget"),
        key("u", "undo"),
        key("r", "report"),
        key("y", "copy('token')"),
        key("i", "copy('id')"),
        key("Y", "copy('hex')"),
        key("m", "mask"),
        key("o", "open"),
        key("t", "switch_theme"),
    ]

    def __init__(
        self, audit: Audit, *, query: str = "", mask: bool = False, offline: bool = False
    ) -> None:
        super().__init__()
        audit.progress = silent  # the terminal is the app's now
        self.jobs, self._verdicts, self._offline = Jobs(self), Verdicts(audit), offline
        self.bench = Workbench(self.jobs, Session(audit, mask), Place(query=query))
        self._just_judged: list[int] = []
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = DARK.name

    def get_default_screen(self) -> Screen[None]:
        return self.bench

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        return palette.commands(self) if screen is self.bench else ()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.screen is not self.bench or self.bench.typing:
            return action in _ANYWHERE or (action == "help" and self.screen is self.bench)
        return self.allows(action)

    def allows(self, action: str) -> bool:
        view = self.bench.place.view
        if action in ("judge", "note", "forget"):
            return view not in ("scripts", "text")
        return view != "text" if action in ("export", "copy") else True

    async def on_event(self, event: events.Event) -> None:
        """A key that is typed ahead is meant for the text, or the list, that is about to come."""
        if isinstance(event, events.MouseDown):
            self._just_judged = []
        if isinstance(event, events.Key) and not event.is_forwarded:
            if event.key != "n":
                self._just_judged = []
            if not isinstance(self.focused, Input | TextArea):
                await self.jobs.allow_a_moment("list")
            elif not event.is_printable:
                await catch_up(self.focused)
        await super().on_event(event)

    def _say(self, message: str) -> None:
        self.bench.title_bar.say(message)

    def action_leave(self) -> None:
        self.exit()

    async def action_help(self) -> None:
        await self.push_screen(
            HelpDialog(), lambda query: self.bench.follow(query) if query else None
        )

    def action_switch_theme(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name

    def action_mask(self) -> None:
        self.bench.session = replace(self.bench.session, mask=not self.bench.session.mask)
        self.bench.rearrange()

    def action_copy(self, what: str) -> None:
        if (token := self.bench.token) is None:
            self._say("Select a single token to copy.")
        elif token.masked and what != "id":
            self._say("The mask hides this token. Lift it with m.")
        else:
            forms = {"token": token.text or token.display, "id": token.id, "hex": token.data.hex()}
            self.copy_to_clipboard(str(forms[what]))
            self._say(f"Copied the {what}.")

    def action_judge(self, verdict: Verdict) -> None:
        self._just_judged = self._selected_ids
        self._mark(self._just_judged, verdict.title(), lambda mark: mark._replace(verdict=verdict))

    def action_forget(self) -> None:
        self._mark(self._selected_ids, "Cleared", lambda _: Mark())

    async def action_note(self) -> None:
        def keep(note: str | None) -> None:
            if note is not None:
                self._mark(ids, "Noted", lambda mark: mark._replace(note=note or None))

        if ids := self._just_judged or self._selected_ids:  # a dismissed row has left the list
            note = self.bench.session.audit.mark(ids[0]).note
            await self.push_screen(NoteDialog(in_words(ids), note or ""), keep)

    def action_undo(self) -> None:
        self._review(self._verdicts.undo)

    @property
    def _selected_ids(self) -> list[int]:
        listing = self.bench.listing
        return listing.ids(self.bench.browser.rows.cursor) if listing else []

    def _mark(self, ids: list[int], verb: str, edit: Callable[[Mark], Mark]) -> None:
        if ids:
            self._review(lambda: f"{verb} {self._verdicts.change(ids, edit)}. n notes, u undoes.")

    def _review(self, change: Callable[[], str]) -> None:
        try:
            self._say(change())
        except InspectorError as error:
            self.jobs.complain(str(error))
        else:
            self.bench.rearrange()

    async def action_export(self) -> None:
        if (listing := self.bench.listing) is not None:
            await self._save(
                f"Export {listing.tally}",
                listing.place.view,
                formats_of(listing),
                lambda path, name, progress: save_listing(listing, path, name, progress),
            )

    async def action_report(self) -> None:
        session = self.bench.session
        await self._save(
            "Write the report",
            "audit",
            ["html"],
            lambda path, _, progress: save_report(session, path, progress),
        )

    async def _save(
        self,
        title: str,
        what: str,
        formats: list[str],
        write: Callable[[Path, str, Progress], None],
    ) -> None:
        def start(choice: tuple[Path, str] | None) -> None:
            if choice:
                self.jobs.start(
                    f"write {choice[0]}",
                    "Writing",
                    lambda progress: write(*choice, progress),
                    lambda _: self._say(f"Wrote {clipped_path(str(choice[0]), 36)}."),
                    writes=True,
                )

        audit = self.bench.session.audit
        name = re.sub(r"[^\w.-]", "", Path(audit.vocabulary.name).name)
        inputs = [*audit.vocabulary.source.files, *audit.lexicons, audit.review_file.path]
        title += ", masked" * self.bench.session.mask
        await self.push_screen(SaveDialog(title, f"{name}-{what}", formats, inputs), start)

    async def action_open(self) -> None:
        await self.push_screen(
            OpenDialog(), lambda name: self.open_vocabulary(name) if name else None
        )

    def open_vocabulary(self, name: str) -> None:
        old = self.bench.session.audit

        def work(progress: Progress) -> Audit:
            vocabulary = load(name, offline=self._offline, progress=progress)
            audit = Audit(vocabulary, lexicons=old.lexicons, review=old.review)
            audit.check_review_file()
            return audit

        def show(audit: Audit) -> None:
            self._verdicts = Verdicts(audit)
            self.bench.open(Session(audit, self.bench.session.mask), Place(self.bench.place.view))

        self.jobs.start("open", f"Opening {name}", work, show)
