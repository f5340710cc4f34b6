"""Writing the list on the screen, or the report, to a file."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from inspector.analysis.result import Result
from inspector.contamination.findings import DETECTOR_VERSION
from inspector.core.progress import Progress, tracked
from inspector.output.export import ID_FORMATS, WRITERS, holds_ids, write_file
from inspector.output.lines import render
from inspector.tui.listings.base import Listing
from inspector.tui.session import Session


def formats_of(listing: Listing) -> list[str]:
    has_ids = holds_ids(listing.row_type.__annotations__)
    others = (name for name in WRITERS if has_ids or name not in ID_FORMATS)
    return list(dict.fromkeys(["csv", *others, "table"]))


def save_listing(listing: Listing, path: Path, file_format: str, progress: Progress) -> None:
    indexes = tracked(range(len(listing)), "Exporting", progress, every=512)
    lines: Iterable[str]
    if file_format == "table":
        drawn = chain([listing.heading()], map(listing.line, indexes))
        lines = (render(spans) + "\n" for spans in drawn)
    else:
        fields = listing.row_type.__annotations__
        about = {"detector": {"version": DETECTOR_VERSION}} if "category" in fields else {}
        export = Result(
            vocabularies=[listing.vocabulary],
            row_type=listing.row_type,
            rows=list(map(listing.row, indexes)),
            about=about,
        )
        lines = WRITERS[file_format](export)
    write_file(path, lines, file_format)


def save_report(session: Session, path: Path, progress: Progress) -> None:
    from inspector.output.report.page import write_report

    write_report(path, [session.audit], mask=session.mask, progress=progress)
