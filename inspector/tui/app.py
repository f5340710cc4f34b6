"""The app and its actions: review, copy, export, and open another vocabulary."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from textual import events
from textual.app import App, SystemCommand
from textual.screen import Screen
from textual.widgets import Input, TextArea

from inspector.contamination.findings import Category
from inspector.core.progress import Progress, silent
from inspector.core.wording import clipped_path
from inspector.review.audit import Audit
from inspector.review.file import Mark, Verdict
from inspector.sources.choose import open_vocabulary
from inspector.tui import palette
from inspector.tui.dialogs.category import CategoryDialog
from inspector.tui.dialogs.help import HelpDialog
from inspector.tui.dialogs.note import NoteDialog
from inspector.tui.dialogs.open import OpenDialog
from inspector.tui.dialogs.save import SaveDialog
from inspector.tui.held_keys import HeldKeys
from inspector.tui.jobs import Jobs
from inspector.tui.keys import bindings
from inspector.tui.saving import FileKind, kinds_of_listing, kinds_of_result, report_kind
from inspector.tui.session import LISTS, Place, Session
from inspector.tui.themes import DARK, LIGHT
from inspector.tui.typeahead import catch_up
from inspector.tui.verdicts import Verdicts, in_words
from inspector.tui.workbench import Workbench
from inspector.tui.writes import Writes

_ABOUT_THE_LAST_VERDICT = ("n", "a")
"""Straight after a verdict, these keys are about the tokens that got it."""
_ANYWHERE = ("quit", "command_palette", "focus_next", "focus_previous")
"""These actions also work in a dialog, and while the user types."""


class InspectorApp(App[None]):
    TITLE = "Inspector"
    CSS_PATH = "styles.tcss"
    BINDINGS = bindings("app")

    def __init__(self, audit: Audit, *, query: str = "", mask: bool = False) -> None:
        super().__init__()
        audit.progress = silent  # the terminal is the app's now
        self.jobs = Jobs(self, self._job_ended)
        self.writes = Writes(self.jobs, lambda name: self._say(f"Wrote {clipped_path(name, 36)}."))
        self.bench = Workbench(self.jobs, Session(audit, mask), Place(query=query))
        self.held_keys = HeldKeys(self._waits_for_a_list, self._say)
        self._verdicts = Verdicts(audit, self.writes, self.bench.browser.redraw)
        self._just_judged: list[int] = []
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = DARK.name

    def get_default_screen(self) -> Screen[None]:
        return self.bench

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for title, text, owner, action in palette.entries() if screen is self.bench else ():
            node = self if owner == "app" else self.bench
            if node.allows(action.partition("(")[0]):
                yield SystemCommand(title, text, partial(self._run_command, f"{owner}.{action}"))

    async def _run_command(self, action: str) -> None:
        self.bench.stop_typing()
        await self.run_action(action)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.screen is not self.bench or self.bench.typing:
            return action in _ANYWHERE or (action == "help" and self.screen is self.bench)
        return self.allows(action)

    def allows(self, action: str) -> bool:
        view = self.bench.place.view
        if action in ("judge", "note", "forget", "categorize"):
            return view in LISTS and view != "scripts"
        if action == "export":
            return view != "text"
        return view in LISTS if action == "copy" else True

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.MouseDown):
            self._just_judged = []
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif not self.held_keys.hold(event):
            await self._deliver(event)

    async def _deliver(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Key):
            if event.key not in _ABOUT_THE_LAST_VERDICT:
                self._just_judged = []
            if isinstance(self.focused, Input | TextArea) and not event.is_printable:
                await catch_up(self.focused)
        await super().on_event(event)
        if self.held_keys:
            self.call_later(self._deliver_a_held_key)

    async def _deliver_a_held_key(self) -> None:
        if event := self.held_keys.release():
            self._say("")
            await self._deliver(event)

    @property
    def _keys_go_to_a_list(self) -> bool:
        bench = self.bench
        return self.screen is bench and bench.place.view in LISTS and not bench.typing

    def _waits_for_a_list(self) -> bool:
        awaits_links = self.focused is self.bench.browser.detail and self.jobs.is_running("detail")
        return (self.jobs.list_is_coming or awaits_links) and self._keys_go_to_a_list

    def _job_ended(self, group: str, succeeded: bool) -> None:
        if not succeeded and group in ("list", "open") and self._keys_go_to_a_list:
            self.held_keys.drop()  # they were not meant for the rows that stay
            self.bench.browser.rows.refresh()
        if self.held_keys:
            self.call_later(self._deliver_a_held_key)

    def _say(self, message: str) -> None:
        self.bench.title_bar.say(message)

    def action_leave(self) -> None:
        self.exit()

    async def action_help(self) -> None:
        await self.push_screen(
            HelpDialog(), lambda query: self.bench.action_follow(query) if query else None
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
        self._just_judged = ids = self._selected_ids
        self._mark(ids, verdict.title(), lambda mark: mark._replace(verdict=verdict))
        rows = self.bench.browser.rows
        if ids and rows.cursor + 1 == len(rows.listing or ()):
            self._say(f"{verdict.title()} {in_words(ids)}, the last row.")
        elif self.bench.listing:
            rows.action_move(1)

    async def action_categorize(self) -> None:
        def keep(category: Category | None) -> None:
            if category:
                self._mark(ids, "Changed", lambda mark: mark._replace(category=category))

        if ids := self._just_judged or self._selected_ids:
            await self.push_screen(CategoryDialog(in_words(ids)), keep)

    def action_forget(self) -> None:
        self._mark(self._selected_ids, "Cleared", lambda _: Mark())

    async def action_note(self) -> None:
        def keep(note: str | None) -> None:
            if note is not None:
                self._mark(ids, "Noted", lambda mark: mark._replace(note=note or None))

        if ids := self._just_judged or self._selected_ids:
            note = self.bench.session.audit.mark(ids[0]).note
            await self.push_screen(NoteDialog(in_words(ids), note or ""), keep)

    def action_undo(self) -> None:
        self._say(self._verdicts.undo())

    @property
    def _selected_ids(self) -> list[int]:
        listing = self.bench.listing
        return listing.ids(self.bench.browser.rows.cursor) if listing else []

    def _mark(self, ids: list[int], verb: str, edit: Callable[[Mark], Mark]) -> None:
        if ids:
            self._verdicts.change(ids, edit)
            self._say(f"{verb} {in_words(ids)}. n notes, u undoes.")

    async def action_export(self) -> None:
        place = self.bench.place
        if (listing := self.bench.listing) is not None and listing.predates_a_verdict:
            self.bench.rearrange()  # so that a dismissed token is not banned
            self.held_keys.hold_first(events.Key("e", "e"))
        elif listing is not None:
            kinds = kinds_of_listing(listing, self.bench.session)
            await self._save(f"Export {listing.tally}", place.view, kinds)
        elif place.view == "analysis" and (result := self.bench.page.result):
            await self._save("Export this result", place.analysis, kinds_of_result(result))
        else:
            self._say("To export, open one analysis with Ctrl+P.")

    async def action_report(self) -> None:
        await self._save("Write the report", "audit", [report_kind(self.bench.session)])

    async def _save(self, title: str, what: str, kinds: list[FileKind]) -> None:
        def start(choice: tuple[Path, FileKind] | None) -> None:
            if choice:
                path, kind = choice
                self.writes.start(path, partial(kind.write, path))

        audit = self.bench.session.audit
        name = re.sub(r"[^\w.-]", "", Path(audit.vocabulary.name).name)
        inputs = [*audit.vocabulary.source.files, *audit.lexicons, audit.review_file.path]
        inputs += self.bench.listing.query.files if self.bench.listing is not None else []
        if self.bench.session.mask:
            title += ", masked"
        await self.push_screen(SaveDialog(title, f"{name}-{what}", kinds, inputs), start)

    async def action_open(self) -> None:
        await self.push_screen(OpenDialog(), lambda name: self._open(name) if name else None)

    def _open(self, name: str) -> None:
        old = self.bench.session.audit

        def work(progress: Progress) -> Audit:
            vocabulary = open_vocabulary(name, progress=progress)
            audit = Audit(vocabulary, lexicons=old.lexicons, review=old.review, offline=old.offline)
            audit.check_review_file()
            return audit

        def show(audit: Audit) -> None:
            self._verdicts = Verdicts(audit, self.writes, self.bench.browser.redraw)
            self.bench.open(Session(audit, self.bench.session.mask), Place(self.bench.place.view))

        self.jobs.start("open", f"Opening {name}", work, show)
        self.bench.browser.rows.refresh()
