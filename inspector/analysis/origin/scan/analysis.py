"""Traces tokens to the documents of a corpus, and writes the corpus without those documents."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from inspector.analysis.origin.scan import rows as scan_rows
from inspector.analysis.origin.scan.options import By, Options, Rule
from inspector.analysis.query.grammar import parse
from inspector.analysis.query.match import matching_indexes
from inspector.analysis.result import Result, rows_of
from inspector.analysis.steps import Step, again, step
from inspector.core.errors import InspectorError
from inspector.core.files import AnyPath
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count, some
from inspector.corpus import local, on_ray, reader
from inspector.corpus.clean import plan_copies, write_copies
from inspector.corpus.destinations import claim_folder, destinations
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
from inspector.corpus.page_rule import EvidenceRule
from inspector.corpus.state import State
from inspector.corpus.totals import Totals, scan_files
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
    rule: Rule | None = None,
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
        rule=rule,
        reading=reading,
        clean=clean,
        jobs=jobs,
        ray=ray,
        state=state,
        skip_damaged=skip_damaged,
    )
    audit = audit or Audit(vocabulary, progress=progress)
    result = run(
        vocabulary, find_sources(paths, field=field, encoding=encoding), options, audit, progress
    )
    return rows_of(result, n)


def run(
    vocabulary: Vocabulary,
    sources: Sequence[CorpusPath],
    options: Options,
    audit: Audit,
    progress: Progress,
) -> Result[Any]:
    files = files_of(sources)
    targets = destinations(sources, Path(options.clean)) if options.clean else {}
    _check_writes(sources, options, targets.values())
    encoder_for(vocabulary)  # refuses one that can't encode, before any worker starts
    query = options.query if options.query is not None or options.counts_only else DEFAULT_QUERY
    chosen = vocabulary.ordinary_indexes if query is None else matching_indexes(audit, parse(query))
    job = ScanJob(
        vocabulary=vocabulary,
        reading=options.reading,
        chosen=None if options.counts_only else list(chosen),
        min_hits=options.min_hits,
        evidence=EvidenceRule.of(audit) if options.flags_on_evidence else None,
        list_flagged=options.by == "document" or bool(targets),
        count_sites=options.by == "site",
        skip_damaged=options.skip_damaged,
        expected_size=text_size(files),
    )
    state = State(Path(options.state)) if options.state else None
    with _executor(options, files) as executor:
        totals = scan_files(job, files, executor, state, progress)
        _check_documents(totals, options)
        if options.clean:
            copies = plan_copies(targets, totals)
            claim_folder(sources, Path(options.clean), targets)
            write_dropped_list(Path(options.clean), vocabulary, query, job.evidence, files, totals)
            write_copies(copies, options.reading, executor, state, progress)
    notices = _notices(files, totals, options)
    found = scan_rows.Scan(
        vocabulary, totals, chosen, query, options.min_hits, job.evidence, notices
    )
    if options.counts_only:
        return found.counts(only_unseen=options.unseen)
    result = {"token": found.tokens, "document": found.documents, "site": found.sites}[options.by]()
    if not options.clean:
        return replace(result, next_step=_next_step(options) if totals.flagged_documents else None)
    dropped = count(len(totals.flagged), "flagged document")
    if totals.damage:
        dropped += " and all that was damaged"
    listing = Path(options.clean, DROPPED_LIST)
    written = f"Wrote {options.clean} without {dropped}, which {listing} lists."
    return replace(result, notes=[*result.notes, written], next_step=_next_step(options))


def _next_step(options: Options) -> Step:
    if options.clean:
        given = {"--field": options.reading.field, "--encoding": options.reading.encoding}
        words = [word for flag, value in given.items() if value for word in (flag, value)]
        words += ["--merges", "N", "--save", "FILE.json"]
        return step("train on the clean copy", "train", Path(options.clean), *words)
    if options.by == "document":
        return again("copy the corpus without them", "--clean", "DIR")
    return again("list the flagged documents", "--by", "document")


def check_outside(sources: Sequence[CorpusPath], flag: str, paths: Iterable[Path]) -> None:
    """Refuse to write what the next scan of the same folder or glob would read."""
    paths = list(paths)
    for source in sources:
        if source.would_read_any(paths):
            raise InspectorError(
                f"{flag} would write into {source.name}, which is an input. "
                "Give it a place outside the corpus."
            )


def _check_writes(sources: Sequence[CorpusPath], options: Options, copies: Iterable[Path]) -> None:
    if options.state:
        check_outside(sources, "--state", [Path(options.state, "any.shard")])
    if not options.clean:
        return
    check_outside(sources, "--clean", copies)
    for file in files_of(sources) if options.reading.lines else ():
        if file.format == "text" and file.kind.is_table:
            raise InspectorError(
                f"--clean would cut {file.name} by lines, and a row of it may have several. "
                "Give --field the name of its text's column or, if there is no header, its number."
            )


def _check_documents(totals: Totals, options: Options) -> None:
    if totals.documents:
        return
    if totals.damage:
        place, damage = totals.damage[0]
        raise InspectorError(f"No document could be read. {damage.error(*place)}")
    if options.is_gate:
        raise InspectorError(
            "The corpus holds no document, so --fail-at has checked nothing. "
            "Check the path, and --field."
        )


def _notices(files: Sequence[CorpusFile], totals: Totals, options: Options) -> list[str]:
    field = options.reading.field
    notices = reader.notices(files, field)
    if totals.without_text:
        records = count(totals.without_text, "record")
        notices.append(f"The field '{field}' is null or holds no text in {records}.")
    if options.state and (unstamped := [file.title for file in files if file.stamp is None]):
        notices.append(
            f"{some(unstamped, 3)}: --state saves nothing, since no ETag or time tells of a change."
        )
    return notices


def _executor(options: Options, files: Sequence[CorpusFile]) -> AbstractContextManager[Executor]:
    has_pipe = any(file.is_pipe for file in files)
    if options.ray is not None:
        if has_pipe:
            raise InspectorError("A cluster can't read a pipe. Give files that every node sees.")
        return on_ray.joined(options.ray)
    if has_pipe or (options.jobs is None and text_size(files) < _WORTH_PROCESSES):
        return nullcontext(local.LocalExecutor(1))
    return nullcontext(local.LocalExecutor(options.jobs or local.cores()))
