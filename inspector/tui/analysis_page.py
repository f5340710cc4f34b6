"""The page that shows the Origin view, or an analysis that was chosen in the palette."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from rich.cells import chop_cells
from textual import on

from inspector.analysis.result import Result
from inspector.core.errors import InspectorError
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary
from inspector.output.lines import Line, Span, dim, line, prose, stacked, width
from inspector.output.table import draw
from inspector.review.audit import Audit
from inspector.tui import palette
from inspector.tui.jobs import Jobs
from inspector.tui.page import Page
from inspector.tui.session import Place, Session


class _Part(NamedTuple):
    title: str
    analyse: Callable[[Vocabulary, Audit, Progress], Result[Any]]


def _parts(place: Place) -> list[_Part]:
    overviews = {a.name: _Part(a.overview_title, a.overview) for a in palette.analyses()}
    if place.view == "analysis":
        return [overviews[place.analysis]]
    from inspector.analysis.origin.ancestry import analysis as ancestry

    return [
        overviews["ancestry"],
        overviews["mixture"],
        _Part("Map of the ids", lambda v, audit, _: ancestry.run_blocks(v, audit=audit)),
    ]


class AnalysisPage(Page):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__(id="analysis")
        self._jobs = jobs
        self._shown: object = None
        self._parts: list[_Part] = []
        self._outcomes: list[Result[Any] | str] = []
        """The result or the error message of each part that has finished."""

    @property
    def result(self) -> Result[Any] | None:
        """The result to export, if the page shows exactly one."""
        only = self._outcomes[0] if len(self._outcomes) == len(self._parts) == 1 else None
        return only if isinstance(only, Result) else None

    def go(self, session: Session, place: Place) -> None:
        wanted = (session.audit, session.mask, dict(session.audit.marks), place)
        if wanted == self._shown:
            return
        self._shown, self._parts, self._outcomes = wanted, _parts(place), []
        self.show(self._lines())
        self._work_on_next(session)

    def _work_on_next(self, session: Session) -> None:
        """Start the next part. Each is shown when it is done, so none waits for a slower one."""
        part = self._parts[len(self._outcomes)]

        def work(progress: Progress) -> Result[Any] | str:
            try:
                result = part.analyse(session.shown, session.audit, progress)
            except InspectorError as error:
                return str(error)
            # A step is for a shell, and would lack this session's mask, terms and verdicts.
            return replace(result, next_step=None)

        self._jobs.start("analysis", part.title, work, partial(self._add, session))

    def _add(self, session: Session, outcome: Result[Any] | str) -> None:
        self._outcomes.append(outcome)
        self._redraw()
        if len(self._outcomes) < len(self._parts):
            self._work_on_next(session)

    @on(Page.Rewrap)
    def _redraw(self) -> None:
        self.show(self._lines(), keep_place=True)

    def _lines(self) -> Iterator[Line]:
        return stacked(map(self._part_lines, range(len(self._parts))))

    def _part_lines(self, number: int) -> Iterator[Line]:
        yield line(Span(self._parts[number].title, "accent"))
        if number >= len(self._outcomes):
            yield line(dim("Working…"))
        elif isinstance(outcome := self._outcomes[number], str):
            yield from prose(outcome, self.columns, "warn")
        else:
            for warning in outcome.warnings:
                yield from prose(outcome.vocabulary.hide(warning), self.columns, "warn")
            for spans in draw(outcome, self.columns):
                yield from _folded(spans, self.columns)


def _folded(spans: Line, columns: int) -> Iterator[Line]:
    """Fold a long path or command, because a page cuts off what does not fit."""
    words = [span for span in spans if span.text.strip()]
    if len(words) > 1 and width(spans[:1]) > columns:  # a heading: a path, and then its summary
        yield from _folded(spans[:1], columns)
        yield spans[1:]
    elif width(spans) <= columns or len(words) != 1:
        yield spans
    else:
        parts = chop_cells("".join(span.text for span in spans), columns)
        yield from ([words[0]._replace(text=part)] for part in parts)
