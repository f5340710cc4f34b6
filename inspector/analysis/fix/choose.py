"""What `ban` and `prune` share: the tokens to act on, and those that ordinary text uses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from inspector.analysis.query.grammar import parse
from inspector.analysis.query.match import matching_indexes
from inspector.core.files import AnyPath
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary
from inspector.corpus import reader
from inspector.corpus.files import CorpusPath, files_of, find_sources, local_paths
from inspector.encoding.counting import TokenCounter
from inspector.encoding.encoders import encoder_for
from inspector.encoding.probes import sentences
from inspector.review.audit import Audit

DEFAULT_QUERY = "is:suspicious"


@dataclass(frozen=True)
class Spare:
    """The user's own ordinary text, whose tokens are left alone."""

    sources: Sequence[CorpusPath] = ()
    field: str | None = None
    """The field or column that holds the text, if not in `text`."""
    encoding: str | None = None

    @property
    def paths(self) -> list[Path]:
        return local_paths(self.sources)

    @property
    def notices(self) -> list[str]:
        return reader.notices(files_of(self.sources), self.field or "text")


NO_SPARE = Spare()


def find_spare(
    paths: AnyPath | Iterable[AnyPath], field: str | None = None, encoding: str | None = None
) -> Spare:
    """Find the files that these paths, folders and globs name."""
    return Spare(find_sources(paths, field=field, encoding=encoding), field, encoding)


def matching_ids(audit: Audit, query: str) -> list[int]:
    """Return the ids that match a query. An empty one means the findings, not every token."""
    indexes = matching_indexes(audit, parse(query.strip() or DEFAULT_QUERY))
    return [audit.vocabulary.ids[index] for index in indexes]


def used_by_text(vocabulary: Vocabulary, spare: Spare, progress: Progress) -> dict[int, str]:
    """Map each id that the built-in sentences or a spare file uses to the first that does."""
    encoded = encoder_for(vocabulary).encode_batch(sentences())
    users = {token_id: "the built-in sentences" for ids in encoded for token_id in ids}
    files = files_of(spare.sources)
    for number, file in enumerate(files):
        counter = TokenCounter(vocabulary)
        for document in reader.texts([file], spare.field or "text", spare.encoding):
            counter.start_text()
            for block in document:
                progress("Reading the text to spare", number, len(files))
                counter.add(block)
        for token_id in counter.by_id():
            users.setdefault(token_id, file.name)
    return users
