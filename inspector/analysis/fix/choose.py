"""What `ban` and `prune` share: the tokens to act on, and those that ordinary text uses."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from inspector.analysis.query.grammar import parse
from inspector.analysis.query.match import matching_indexes
from inspector.contamination.audit import Audit
from inspector.core.errors import InspectorError
from inspector.core.progress import Progress, Task
from inspector.core.textfile import read_blocks
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.counting import TokenCounter
from inspector.encoding.encoders import encoder_for
from inspector.encoding.probes import sentences

DEFAULT_QUERY = "is:suspicious"
BUILT_IN = "the built-in sentences"

AnyPath = str | PathLike[str]


def matching_ids(audit: Audit, query: str) -> list[int]:
    """Return the ids that match a query. An empty one means the findings, not every token."""
    indexes = matching_indexes(audit, parse(query.strip() or DEFAULT_QUERY))
    return [audit.vocabulary.ids[index] for index in indexes]


def spare_files(spare: AnyPath | Iterable[AnyPath]) -> list[Path]:
    """Return the files, with each folder replaced by the files under it that are not hidden."""
    files = []
    for path in map(Path, [spare] if isinstance(spare, str | PathLike) else spare):
        if not path.is_dir():
            files.append(path)
            continue
        inside = [
            file
            for file in sorted(path.rglob("*"))
            if file.is_file() and not any(n.startswith(".") for n in file.relative_to(path).parts)
        ]
        if not inside:
            raise InspectorError(f"The folder {path} has no text to spare. Give a text file.")
        files += inside
    return files


def used_by_text(
    vocabulary: Vocabulary, files: Sequence[Path], encoding: str | None, progress: Progress
) -> dict[int, str]:
    """Map each id that the built-in sentences or the files use to the first of them that does."""
    encoder = encoder_for(vocabulary)
    users = {i: BUILT_IN for ids in encoder.encode_batch(sentences()) for i in ids}
    for number, file in enumerate(files):
        counter = TokenCounter(vocabulary)
        for block in read_blocks(file, encoding):
            progress(Task("Reading the text to spare"), number, len(files))
            counter.add(block)
        users = dict.fromkeys(counter.by_id(), str(file)) | users
    return users


def guess_warnings(vocabulary: Vocabulary) -> list[str]:
    """Say so if the tokens of ordinary text were found with settings that had to be guessed."""
    if not vocabulary.guess:
        return []
    return [f"Not certain which tokens ordinary text uses: {vocabulary.guess}."]
