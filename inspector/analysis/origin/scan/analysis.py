"""Traces tokens to the documents of a corpus, and writes the corpus without those documents."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from inspector.analysis.origin.scan import rows as scan_rows
from inspector.analysis.origin.scan.options import By, Options
from inspector.analysis.query.grammar import parse
from inspector.analysis.query.match import matching_indexes
from inspector.analysis.result import Result, rows_of
from inspector.core.errors import InspectorError
from inspector.core.files import AnyPath
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count
from inspector.corpus import local, on_ray
from inspector.corpus.clean import write_copies
from inspector.corpus.destinations import destinations
from inspector.corpus.documents import Reading
from inspector.corpus.dropped_list import write_dropped_list
from inspector.corpus.executor import Executor
from inspector.corpus.files import (
    DROPPED_LIST,
    CorpusFile,
    CorpusPath,
    files_of,
    find_sources,
    text_size,
)
from inspector.corpus.job import ScanJob
from inspector.corpus.state import State
from inspector.corpus.totals import scan_files
from inspector.encoding.encoders import encoder_for
from inspector.review.audit import Audit

DEFAULT_QUERY = "is:suspicious kind:text"
_WORTH_PROCESSES = 20_000_000
"""The bytes of text from which more processes win back the time that they take to start."""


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
    return rows_of(result, n)


def run(
    vocabulary: Vocabulary,
    sources: Sequence[CorpusPath],
    options: Options,
    audit: Audit,
    progress: Progress,
) -> Result[Any]:
    files = files_of(sources)
    _check_folders(sources, options)
    targets = destinations(sources, Path(options.clean)) if options.clean else {}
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
            write_dropped_list(Path(options.clean), vocabulary, query, files, totals)
            write_copies(targets, totals, options.reading, executor, state, progress)
    found = scan_rows.Scan(vocabulary, totals, chosen, query, options.min_hits)
    if options.counts_only:
        return found.counts(only_unseen=options.unseen)
    result = {"token": found.tokens, "document": found.documents, "site": found.sites}[options.by]()
    if not options.clean:
        return result
    dropped = count(len(totals.flagged), "flagged document")
    if totals.damage:
        dropped += " and all that was damaged"
    listing = Path(options.clean, DROPPED_LIST)
    written = f"Wrote {options.clean} without {dropped}, which {listing} lists."
    return replace(result, notes=[*result.notes, written])


def _check_folders(sources: Sequence[CorpusPath], options: Options) -> None:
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
