"""The files that the app can write: exports, ban lists, pruned tokenizers and the report."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from inspector.analysis.result import Result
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
    return _exports(export.formats_of(result), lambda: result, lambda: table.draw(result, _WIDTH))


def kinds_of_listing(listing: Listing, session: Session) -> list[FileKind]:
    """Return the kinds of file that a list can be saved as. Rows are made only on saving."""

    def draw() -> Iterable[Line]:
        return chain([listing.heading()], map(listing.line, range(len(listing))))

    if listing.holds_tokens:
        return _exports(export.WRITERS, listing.result, draw) + _fixes(listing, session)
    formats = (name for name in export.WRITERS if name not in export.ID_FORMATS)
    return _exports(formats, listing.result, draw)


def report_kind(session: Session) -> FileKind:
    def write(path: Path, progress: Progress) -> list[str]:
        from inspector.output.report.page import write_report

        write_report(path, [session.audit], mask=session.mask, progress=progress)
        return []

    return FileKind("Report", "html", ".html", write)


def _exports(
    formats: Iterable[str], run: Callable[[], Result[Any]], draw: Callable[[], Iterable[Line]]
) -> list[FileKind]:
    def write(file_format: str, path: Path, progress: Progress) -> list[str]:
        result = run()
        if file_format == "table":
            lines: Iterable[str] = (render(spans) + "\n" for spans in draw())
        else:
            lines = export.lines(result, file_format)
        export.write_file(path, lines, file_format)
        return _messages(result, *result.asides, *export.warnings(result, file_format))

    names = dict.fromkeys(["csv", *formats, "table"])
    return [FileKind("Export", name, _SUFFIXES[name], partial(write, name)) for name in names]


def _messages(result: Result[Any], *others: str) -> list[str]:
    """Return what the command would print beside the file, under the result's mask."""
    messages, mask = [*result.warnings, *others, *result.notes], result.mask
    return list(map(mask.hide, messages)) if mask else messages


def _fixes(listing: Listing, session: Session) -> list[FileKind]:
    """Ban lists and pruned tokenizers for the listed tokens. A fallback vocabulary gets none."""
    from inspector.analysis.fix import ban, prune

    vocabulary = listing.vocabulary
    if vocabulary.source.fallback:
        return []

    def listed_ids() -> list[int]:
        return [token_id for place in range(len(listing)) for token_id in listing.ids(place)]

    def write_ban(engine: str, path: Path, progress: Progress) -> list[str]:
        result = ban.run(vocabulary, listed_ids(), engine, session.audit, progress=progress)
        export.write_file(path, [result.text], "json")
        return list(map(vocabulary.hide, result.messages))

    def write_pruned(path: Path, progress: Progress) -> list[str]:
        result = prune.run(vocabulary, listed_ids(), path, audit=session.audit, progress=progress)
        return _messages(result, result.summary)

    bans = [FileKind("Ban for", e, f".ban-{e}.json", partial(write_ban, e)) for e in ban.ENGINES]
    own = _PRUNED.get(vocabulary.format, "json")
    suffixes = dict.fromkeys([own, "json"])
    return bans + [FileKind("Prune", f".{s}", f".pruned.{s}", write_pruned) for s in suffixes]
