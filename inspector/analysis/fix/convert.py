"""A vocabulary in another format, which gives every text the same ids."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from inspector.analysis.compare import info
from inspector.analysis.compare.info import InfoRow
from inspector.analysis.fix import save
from inspector.analysis.result import Result, rows_of
from inspector.analysis.steps import step
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Vocabulary
from inspector.sources.recognise import complete, identify
from inspector.writers.edit import NO_EDIT


def convert(vocabulary: Vocabulary, save_as: str | PathLike[str]) -> InfoRow:
    """Save the vocabulary as `.tiktoken` or `.json`, and return what `info` gives for the file.

    It refuses a format that would change the ids of any text.
    """
    return rows_of(run(vocabulary, Path(save_as)))[0]


def run(vocabulary: Vocabulary, path: Path, progress: Progress = silent) -> Result[InfoRow]:
    saved = save.save(vocabulary, save.file_destination(vocabulary, path), NO_EDIT, (), progress)
    result = info.run([complete(saved.loaded, identify(saved.loaded))])
    return replace(
        result,
        next_step=step("see that nothing changed", "diff", vocabulary, "-v", path, "--changes"),
        warnings=[*vocabulary.doubts, *saved.notes],
        about=saved.pass_on,
    )
