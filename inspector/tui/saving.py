"""The files that the app can write: exports, ban lists, pruned tokenizers and the report."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from inspector.analysis.result import LazyRows, Result
from inspector.contamination.findings import DETECTOR_VERSION
from inspector.core.progress import Progress
from inspector.output import export, table
from inspector.output.lines import Line, render
from inspector.tui.listings.base import Listing
from inspector.tui.session import Session

_SUFFIXES = {name: suffix for suffix, name in reversed(export.EXTENSIONS.items())}
_PRUNED = {"tiktoken": "tiktoken", "sentencepiece": "model"}
"""The extension that keeps a vocabulary in its own format."""
_WIDTH = 100


class FileKind(NamedTuple):
    group: str
    name: str
    suffix: str
    write: Callable[[Path, Progress], list[str]]
    """Returns what else the user should know of the file."""


def kinds_of_result(result: Result[Any]) -> list[FileKind]:
    return _exports(result, lambda: table.draw(result, _WIDTH))


def kinds_of_listing(listing: Listing, session: Session) -> list[FileKind]:
    places = range(len(listing))
    fields = listing.row_type.__annotations__
    has_findings = "category" in fields
    result: Result[Any] = Result(
        vocabularies=[listing.vocabulary],
        row_type=listing.row_type,
        rows=LazyRows(places, partial(map, listing.row)),
        rows_are="tokens" if "id" in fields else "families" if "ids" in fields else None,
        about={"detector": {"version": DETECTOR_VERSION}} if has_findings else {},
    )
    kinds = _exports(result, lambda: chain([listing.heading()], map(listing.line, places)))
    return kinds + (_fixes(listing, session) if result.rows_are else [])


def report_kind(session: Session) -> FileKind:
    def write(path: Path, progress: Progress) -> list[str]:
        from inspector.output.report.page import write_report

        write_report(path, [session.audit], mask=session.mask, progress=progress)
        return []

    return FileKind("Report", "html", ".html", write)


def _exports(result: Result[Any], draw: Callable[[], Iterable[Line]]) -> list[FileKind]:
    def write(file_format: str, path: Path, progress: Progress) -> list[str]:
        if file_format == "table":
            export.write_file(path, (render(spans) + "\n" for spans in draw()), file_format)
            return []
        export.write_file(path, export.lines(result, file_format), file_format)
        return export.warnings(result, file_format)

    names = dict.fromkeys(["csv", *export.formats_of(result), "table"])
    return [FileKind("Export", name, _SUFFIXES[name], partial(write, name)) for name in names]


def _fixes(listing: Listing, session: Session) -> list[FileKind]:
    """Ban lists and pruned tokenizers for the listed tokens. A fallback vocabulary gets none."""
    from inspector.analysis.fix import ban, prune

    vocabulary = session.vocabulary
    if vocabulary.source.fallback:
        return []

    def listed_ids() -> list[int]:
        return [token_id for place in range(len(listing)) for token_id in listing.ids(place)]

    def write_ban(engine: str, path: Path, progress: Progress) -> list[str]:
        result = ban.run(vocabulary, listed_ids(), engine, session.audit, progress=progress)
        export.write_file(path, [result.text], "json")
        return result.messages

    def write_pruned(path: Path, progress: Progress) -> list[str]:
        result = prune.run(vocabulary, listed_ids(), path, progress=progress)
        return [result.summary, *result.warnings, *result.notes]

    bans = [FileKind("Ban for", e, f".ban-{e}.json", partial(write_ban, e)) for e in ban.ENGINES]
    own = _PRUNED.get(vocabulary.format, "json")
    suffixes = dict.fromkeys([own, "json"])
    return bans + [FileKind("Prune", f".{s}", f".pruned.{s}", write_pruned) for s in suffixes]
