"""One run of a command: its shared options, its vocabularies, and the way out for its result."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from inspector.analysis.result import Result
from inspector.analysis.steps import EXPORT, Step, again
from inspector.cli import console
from inspector.core.errors import InspectorError, UnavailableError
from inspector.core.mask import Mask, together
from inspector.core.outputs import check_output, check_parent, is_among
from inspector.core.vocabulary import Vocabulary
from inspector.output import export, table
from inspector.output.lines import render
from inspector.sources import choose

if TYPE_CHECKING:
    from inspector.analysis.query.grammar import Query
    from inspector.review.audit import Audit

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
    _outputs: list[Path] = field(default_factory=list)
    _audits: dict[Vocabulary, "Audit"] = field(default_factory=dict)
    _told: set[str] = field(default_factory=set)

    @property
    def chosen_format(self) -> str:
        return self.format or (export.format_for(self.output) if self.output else "table")

    @property
    def width(self) -> int:
        return 100 if self.output else console.columns()

    def check_output_name(self, new_folders: Iterable[Path], *, has_formats: bool) -> None:
        """Refuse a `-o` that can't be written, before the command works or saves anything.

        It may lie in or above one of `new_folders`, which the command is going to make.
        """
        if not self.output:
            return
        if has_formats and not self.format:
            export.format_for(self.output)
        folder, made = self.output.absolute().parent, map(Path.absolute, new_folders)
        if not any(new.is_relative_to(folder) or folder.is_relative_to(new) for new in made):
            check_parent(self.output)

    def vocabularies(self, *, exact: bool = False) -> list[Vocabulary]:
        """Open what `-v` names. Under `--mask`, these are masked views.

        With `exact`, or for a list of ids, the default is never swapped for a fallback.
        """
        if exact or self.vocab or self.chosen_format in export.ID_FORMATS:
            return [self.load(name, self.pattern) for name in self.vocab or (None,)]
        vocabulary = choose.load_default_or_fallback(
            pattern=self.pattern, offline=self.offline, progress=self.terminal.progress
        )
        return [self._opened(vocabulary)]

    def vocabulary(self, *, exact: bool = False) -> Vocabulary:
        if len(self.vocab) > 1:
            raise InspectorError("This command takes one vocabulary. Give -v once.")
        return self.vocabularies(exact=exact)[0]

    def load(self, name: str | None, pattern: str | None = None) -> Vocabulary:
        """Open one vocabulary, such as the one that `--since` names."""
        progress = self.terminal.progress
        try:
            vocabulary = choose.open_vocabulary(
                name, pattern=pattern, offline=self.offline, progress=progress
            )
        except UnavailableError as error:
            if name is None:
                raise InspectorError(f"{error} Or name another vocabulary with -v.") from error
            raise
        return self._opened(vocabulary)

    def _opened(self, vocabulary: Vocabulary) -> Vocabulary:
        self.reads(*vocabulary.source.files)
        if self.mask:
            audit = self._new_audit(vocabulary)
            vocabulary = audit.masked()
            self._audits[vocabulary] = audit
        for notice in vocabulary.source.notices:  # only now, because a notice may quote a token
            self.notice(notice)
        self._tell_notices()
        return vocabulary

    def audit(self, vocabulary: Vocabulary) -> "Audit":
        if vocabulary not in self._audits:
            self._audits[vocabulary] = self._new_audit(vocabulary)
            self._tell_notices()
        return self._audits[vocabulary]

    def _new_audit(self, vocabulary: Vocabulary) -> "Audit":
        from inspector.review.audit import Audit

        progress = self.terminal.progress
        audit = Audit(
            vocabulary,
            lexicons=self.lexicon,
            review=self.review,
            progress=progress,
            offline=self.offline,
        )
        self.reads(audit.review_file.path)
        return audit

    def _tell_notices(self) -> None:
        """Say how the lexicons and the review file were read, each thing once."""
        for notice in [notice for audit in self._audits.values() for notice in audit.notices]:
            if notice not in self._told:
                self._told.add(notice)
                self.notice(notice)

    def query(self, text: str) -> "Query":
        """Parse a query before a vocabulary is fetched. No output may replace a file it names."""
        from inspector.analysis.query.grammar import parse

        query = parse(text)
        self.reads(*query.files)
        return query

    def reads(self, *paths: Path) -> None:
        """Declare files that the command reads, so that no output replaces one."""
        self._inputs += paths
        self._check_outputs()

    def writes(self, path: Path | None) -> None:
        """Declare a file that the command writes besides `-o`, before the work begins."""
        if path is None:
            return
        if self.output and is_among(self.output, [path]):
            raise InspectorError(f"{path} is named as two outputs. Give -o another file.")
        self._outputs.append(path)
        self._check_outputs()

    def _check_outputs(self) -> None:
        inputs = [*self._inputs, *self.lexicon, *filter(None, [self.review])]
        for path in filter(None, [self.output, *self._outputs]):
            check_output(path, inputs)

    def notice(self, message: str) -> None:
        """Say something on stderr."""
        mask = self.words_to_hide(own_terms=False)
        self.terminal.notice(mask.hide(message) if mask else message)

    def words_to_hide(self, *, own_terms: bool = True) -> Mask | None:
        """The mask of the open vocabularies or, with none, that of the lexicons alone."""
        if not self.mask:
            return None
        from inspector.contamination.user_lexicon import load_lexicon
        from inspector.review.audit import mask_of

        lexicons = map(load_lexicon, self.lexicon if own_terms else ())
        of_views = together(*(view.mask for view in self._audits))
        return of_views or mask_of(term for lexicon in lexicons for term in lexicon.terms)

    def emit(self, result: Result[Any]) -> None:
        """Cut the result to `-n` rows, or else to its own limit, and write it."""
        limit = result.limit if self.limit is None else self.limit
        if limit is None:
            limit = TABLE_ROWS if self.chosen_format == "table" else 0
        self.write(replace(result, rows=result.rows[: limit or None]), (limit, len(result.rows)))

    def write(self, result: Result[Any], cut: tuple[int, int] = (0, 0)) -> None:
        """Write all of a result's rows. `cut` says that they are the first so many of so many."""
        self._check_outputs()
        for warning in result.warnings:
            self.notice(warning)
        chosen = self.chosen_format
        lines = self._table(result, *cut) if chosen == "table" else self._exported(result)
        self.write_text(lines, chosen)
        if chosen != "table":
            self.suggest(result.next_step)

    def suggest(self, step: Step | None) -> None:
        """Name the next step after a file was written. Rows on stdout are for a program."""
        if self.output and (step := self._with_shared_options(step)):
            arguments = (word.replace(EXPORT, str(self.output)) for word in step.arguments)
            self.notice(f"{step.purpose} {step._replace(arguments=tuple(arguments)).command}")

    def write_text(self, lines: Iterable[str], file_format: str) -> None:
        """Write to the file of `-o`, or else to stdout."""
        self._tell_notices()
        self.terminal.end_progress()
        if self.output:
            export.write_file(self.output, lines, file_format)
            self.terminal.notice(f"Wrote {self.output}.")
        else:
            console.write(lines, export.byte_order_mark(file_format))

    def _table(self, result: Result[Any], shown: int, total: int) -> Iterable[str]:
        if 0 < shown < total:
            showing = f"Showing {shown:,} of {total:,} {result.noun}; -n 0 shows all."
            result = replace(result, notes=[showing, *result.notes])
        step = result.next_step
        if step and any(EXPORT in word for word in step.arguments):  # a table is no export
            step = again("save the rows for the next step", "-o", EXPORT)
        result = replace(result, next_step=self._with_shared_options(step))
        colour = not self.output and console.has_colour(sys.stdout)
        return [render(spans, colour=colour) + "\n" for spans in table.draw(result, self.width)]

    def _with_shared_options(self, step: Step | None) -> Step | None:
        """Let the next command keep this one's mask, terms, verdicts, pattern and --offline."""
        if step is None or not step.is_whole:
            return step
        shared = [word for path in self.lexicon for word in ("--lexicon", str(path))]
        if self.review:
            shared += ["--review", str(self.review)]
        if self.mask:
            shared.append("--mask")
        if self.offline:
            shared.append("--offline")
        pattern = []
        if self.pattern and _takes_pattern(step.arguments[0]):
            pattern = ["--pattern", self.pattern]
        return step._replace(arguments=(*shared, *step.arguments, *pattern))

    def _exported(self, result: Result[Any]) -> Iterable[str]:
        lines = export.lines(result, self.chosen_format)
        for note in (*result.asides, *result.notes, *export.warnings(result, self.chosen_format)):
            self.notice(note)
        return lines

    def gate(self, found: int, fail_at: int | None, what: str) -> None:
        """Exit with 1 if `--fail-at` is reached."""
        if fail_at is not None and found >= fail_at:
            self.notice(f"Failed: {what}, and --fail-at is {fail_at:,}.")
            sys.exit(1)


def _takes_pattern(name: str) -> bool:
    command = getattr(import_module(f"inspector.cli.commands.{name}"), name)
    return any(parameter.name == "pattern" for parameter in command.params)
