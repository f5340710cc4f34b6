"""One run of a command: the options that all commands share, and what they make happen."""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from inspector.cli import console
from inspector.core.errors import InspectorError, UnavailableError
from inspector.core.files import is_among
from inspector.core.vocabulary import Vocabulary
from inspector.output import export
from inspector.output.export import Export, Row
from inspector.output.lines import Line, prose, render
from inspector.sources import choose

if TYPE_CHECKING:
    from inspector.contamination.audit import Audit

T = TypeVar("T")

TABLE_ROWS = 50


@dataclass
class CommandContext:
    vocab: tuple[str, ...] = ()
    offline: bool = False
    pattern: str | None = None
    format: str | None = None
    output: Path | None = None
    limit: int | None = None
    mask: bool = False
    lexicon: tuple[Path, ...] = ()
    review: Path | None = None

    terminal: console.Console = field(default_factory=console.Console)
    _inputs: list[Path] = field(default_factory=list)
    _audits: dict[Vocabulary, "Audit"] = field(default_factory=dict)
    _footnotes: list[str] = field(default_factory=list)

    @property
    def chosen_format(self) -> str:
        return self.format or (export.format_for(self.output) if self.output else "table")

    @property
    def columns(self) -> int:
        return 100 if self.output else console.columns()

    def vocabularies(self, *, exact: bool = False) -> list[Vocabulary]:
        """With `exact`, or for a list of ids, the default is never swapped for another."""
        progress = self.terminal.progress
        if self.chosen_format in export.ID_FORMATS or exact or self.vocab:
            loaded = list(map(self._load, self.vocab or (None,)))
        else:
            fallback = choose.load_default_or_fallback
            loaded = [fallback(pattern=self.pattern, offline=self.offline, progress=progress)]
        for vocabulary in loaded:
            self.reads(*vocabulary.source.files)
            for note in vocabulary.source.notices:
                self.terminal.notice(note)
        return loaded

    def _load(self, name: str | None) -> Vocabulary:
        progress = self.terminal.progress
        try:
            return choose.load(name, pattern=self.pattern, offline=self.offline, progress=progress)
        except UnavailableError as error:
            if name is None:
                raise InspectorError(f"{error} Or name another vocabulary with -v.") from error
            raise

    def vocabulary(self, *, exact: bool = False) -> Vocabulary:
        if len(self.vocab) > 1:
            raise InspectorError("This command takes one vocabulary. Give -v once.")
        return self.vocabularies(exact=exact)[0]

    def audit(self, vocabulary: Vocabulary) -> "Audit":
        from inspector.contamination.audit import Audit

        if vocabulary not in self._audits:
            audit = Audit(
                vocabulary,
                lexicons=self.lexicon,
                review=self.review,
                progress=self.terminal.progress,
            )
            self.reads(*self.lexicon, audit.review_file.path)
            self._audits[vocabulary] = audit
        return self._audits[vocabulary]

    def view(self, vocabulary: Vocabulary) -> Vocabulary:
        """The vocabulary as rows may show it."""
        return self.audit(vocabulary).masked() if self.mask else vocabulary

    def reads(self, *paths: Path) -> None:
        """No output may replace an input."""
        self._inputs += paths
        self.check_not_an_input(self.output)

    def check_not_an_input(self, output: Path | None) -> None:
        if output and is_among(output, self._inputs):
            raise InspectorError(f"{output} is an input of this command. Write to another file.")

    def first(
        self, items: Sequence[T], default: int | None = None, noun: str = "rows"
    ) -> Sequence[T]:
        """Cut to `-n`. Without it, a table gets `TABLE_ROWS` and other formats get everything."""
        if default is None:
            default = TABLE_ROWS if self.chosen_format == "table" else 0
        limit = default if self.limit is None else self.limit
        if 0 < limit < len(items) and self.chosen_format == "table":
            self.footnote(f"Showing {limit:,} of {len(items):,} {noun}; -n 0 shows all.")
        return items[: limit or None]

    def footnote(self, text: str, *, always: bool = False) -> None:
        """A line under a table. With `always`, other formats say it on stderr."""
        if self.chosen_format == "table":
            self._footnotes.append(text)
        elif always:
            self.terminal.notice(text)

    def emit(
        self,
        vocabularies: Sequence[Vocabulary],
        rows: Iterable[Row],
        fields: type | Sequence[str],
        draw: Callable[[], Iterable[Line]],
        **about: object,
    ) -> None:
        """Write the rows, or for a person what `draw` gives."""
        chosen = self.chosen_format
        if chosen == "table":
            drawn = [*draw(), *[[]] * bool(self._footnotes)]
            drawn += [part for note in self._footnotes for part in prose(note, self.columns, "dim")]
            colour = not self.output and console.has_colour(sys.stdout)
            lines: Iterable[str] = (render(spans, colour=colour) + "\n" for spans in drawn)
        else:
            names = export.fields_of(fields) if isinstance(fields, type) else fields
            if chosen in export.ID_FORMATS and not export.holds_ids(names):
                raise InspectorError(
                    f"These rows are not tokens, so {chosen} can't hold them. Try json or csv."
                )
            lines = export.WRITERS[chosen](Export(rows, names, vocabularies, about))
        self.terminal.end_progress()
        if self.output:
            export.write_file(self.output, lines, chosen)
            self.terminal.notice(f"Wrote {self.output}.")
        else:
            console.write(lines, export.byte_order_mark(chosen))

    def gate(self, found: int, fail_at: int | None, what: str) -> None:
        if fail_at is not None and found >= fail_at:
            self.terminal.notice(f"Failed: {what}, and --fail-at is {fail_at:,}.")
            sys.exit(1)
