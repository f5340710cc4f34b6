"""Traces tokens to the documents of a corpus, and writes the corpus without those documents."""

import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from inspector.analysis.origin import scan_rows
from inspector.analysis.query.grammar import parse
from inspector.analysis.query.match import matching_indexes
from inspector.analysis.result import Result
from inspector.contamination.audit import Audit
from inspector.core.errors import InspectorError, check_choice
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count
from inspector.corpus import clean as cleaning
from inspector.corpus import local, on_ray
from inspector.corpus.documents import Reading
from inspector.corpus.executor import Executor
from inspector.corpus.files import (
    DROPPED_LIST,
    AnyPath,
    CorpusFile,
    Source,
    files_of,
    find_sources,
    text_size,
)
from inspector.corpus.job import ScanJob
from inspector.corpus.state import State
from inspector.corpus.streams import is_url
from inspector.corpus.totals import Place, Totals, scan_files
from inspector.encoding.encoders import encoder_for

By = Literal["token", "document", "site"]

DEFAULT_QUERY = "is:suspicious kind:text"
_WORTH_PROCESSES = 20_000_000
"""The bytes of text from which more processes win back the time that they take to start."""


@dataclass(frozen=True, kw_only=True)
class Options:
    query: str | None = None
    by: By = "token"
    all: bool = False
    unseen: bool = False
    min_hits: int = 2
    reading: Reading
    clean: AnyPath | None = None
    jobs: int | None = None
    ray: str | None = None
    state: AnyPath | None = None
    skip_damaged: bool = False

    @property
    def counts_only(self) -> bool:
        return self.all or self.unseen

    def __post_init__(self) -> None:
        check_choice("value for --by", self.by, ("token", "document", "site"))
        if self.all and self.unseen:
            raise InspectorError("--all already lists the unseen tokens. Give one of the two.")
        if self.counts_only and (self.by != "token" or self.clean is not None):
            raise InspectorError(
                "--all and --unseen count tokens and flag no document. "
                "Leave them out for --by and --clean."
            )
        if self.min_hits < 1 or (self.jobs is not None and self.jobs < 1):
            raise InspectorError("--min-hits and --jobs count from 1. Give 1 or more.")
        if self.ray is not None:
            on_ray.check_address(self.ray)
            if self.jobs:
                raise InspectorError("With --ray, the cluster decides on cores. Leave out --jobs.")
        for flag, folder in (("--clean", self.clean), ("--state", self.state)):
            if folder is not None and (not os.fspath(folder) or is_url(os.fspath(folder))):
                raise InspectorError(f"{flag} writes to a folder. Give it a path, not '{folder}'.")


def scan(
    vocabulary: Vocabulary,
    paths: AnyPath | Iterable[AnyPath],
    *,
    query: str | None = None,
    by: By = "token",
    all: bool = False,
    unseen: bool = False,
    min_hits: int = 2,
    field: str | None = None,
    lines: bool = False,
    encoding: str | None = None,
    keep_line_ends: bool = False,
    clean: AnyPath | None = None,
    jobs: int | None = None,
    ray: str | None = None,
    state: AnyPath | None = None,
    skip_damaged: bool = False,
    n: int = 0,
    audit: Audit | None = None,
    progress: Progress = silent,
) -> list[dict[str, Any]]:
    """Count the tokens of `query` in a corpus, and return a row for each token, document or site.

    The arguments are the options of `inspector scan`. What the command would say on stderr, such
    as skipped records, is a Python warning.
    """
    reading = Reading(
        field=field or "text", lines=lines, encoding=encoding, keep_line_ends=keep_line_ends
    )
    options = Options(
        query=query,
        by=by,
        all=all,
        unseen=unseen,
        min_hits=min_hits,
        reading=reading,
        clean=clean,
        jobs=jobs,
        ray=ray,
        state=state,
        skip_damaged=skip_damaged,
    )
    audit = audit or Audit(vocabulary, progress=progress)
    result = run(vocabulary, find_sources(paths, field=field), options, audit, progress)
    for message in result.warnings:
        warnings.warn(message, stacklevel=3)
    return list(result.rows[: n or None])


def run(
    vocabulary: Vocabulary,
    sources: Sequence[Source],
    options: Options,
    audit: Audit,
    progress: Progress,
    hide: Callable[[str], str] = str,
) -> Result[Any]:
    """`hide` is the mask, which decides where a snippet may be cut."""
    files = files_of(sources)
    _check_folders(sources, options)
    targets = cleaning.destinations(sources, Path(options.clean)) if options.clean else {}
    encoder_for(vocabulary)  # refuses one that can't encode, before any worker starts
    query = options.query if options.query is not None or options.counts_only else DEFAULT_QUERY
    chosen = vocabulary.ordinary_indexes if query is None else matching_indexes(audit, parse(query))
    job = ScanJob(
        vocabulary=vocabulary,
        reading=options.reading,
        chosen=None if options.counts_only else list(chosen),
        min_hits=options.min_hits,
        list_flagged=options.by == "document" or bool(targets),
        count_sites=options.by == "site",
        skip_damaged=options.skip_damaged,
        expected_size=text_size(files),
    )
    state = State(Path(options.state)) if options.state else None
    with _executor(options, files) as executor:
        totals = scan_files(job, files, executor, state, progress)
        if totals.damage and not totals.documents:
            place, damage = totals.damage[0]
            raise InspectorError(f"No document could be read. {damage.error(*place)}")
        if options.clean:
            reasons = _reasons_to_drop(vocabulary, totals, files, query)
            cleaning.write_dropped_list(Path(options.clean), reasons.values())
            cleaning.write_copies(targets, reasons, options.reading, executor, state, progress)
    found = scan_rows.Scan(vocabulary, totals, chosen, query, options.min_hits, hide)
    if options.counts_only:
        return found.counts(only_unseen=options.unseen)
    result = {"token": found.tokens, "document": found.documents, "site": found.sites}[options.by]()
    if not options.clean:
        return result
    written = (
        f"Wrote {options.clean} without {count(len(reasons), 'record')}, "
        f"which {Path(options.clean, DROPPED_LIST)} lists."
    )
    return replace(result, notes=[*result.notes, written])


def _check_folders(sources: Sequence[Source], options: Options) -> None:
    """The next scan of a folder would read whatever this one writes into it."""
    for flag, folder in (("--clean", options.clean), ("--state", options.state)):
        for source in sources if folder else ():
            read = Path(source.name)
            if read.is_dir() and Path(folder or "").resolve().is_relative_to(read.resolve()):
                raise InspectorError(
                    f"{flag} would write into {source.name}, which is an input. "
                    "Give it a folder outside the corpus."
                )


def _executor(options: Options, files: Sequence[CorpusFile]) -> AbstractContextManager[Executor]:
    has_pipe = any(file.is_pipe for file in files)
    if options.ray is not None:
        if has_pipe:
            raise InspectorError("A cluster can't read a pipe. Give files that every node sees.")
        return on_ray.joined(options.ray)
    if has_pipe or (options.jobs is None and text_size(files) < _WORTH_PROCESSES):
        return nullcontext(local.LocalExecutor(1))
    return nullcontext(local.LocalExecutor(options.jobs or local.cores()))


def _reasons_to_drop(
    vocabulary: Vocabulary, totals: Totals, files: Sequence[CorpusFile], query: str | None
) -> dict[Place, dict[str, object]]:
    """Return the entries of the dropped list, in the corpus's order. They quote no document."""
    found: list[tuple[Place, str | None, str, list[int]]] = [
        (place, url, f"holds {count(len(hits), 'token')} of the query {query}", hits)
        for place, (_, url, hits, _) in totals.flagged
    ]
    for place, damage in totals.damage:
        subject = "dropped from here on, since the file" if damage.ends_file else "the record"
        found.append((place, None, f"damaged: {subject} {damage.problem}", []))
    order = {file: number for number, file in enumerate(files)}
    found.sort(key=lambda entry: (order[entry[0].file], entry[0].number))
    return {
        place: {
            "file": place.file.name,
            "number": place.number,
            "url": url,
            "reason": reason,
            "ids": [vocabulary.ids[index] for index in hits],
        }
        for place, url, reason, hits in found
    }
