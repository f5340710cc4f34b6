"""List the vocabularies that Inspector knows by name."""

from inspector.analysis.result import Result
from inspector.sources.local_copies import KnownRow, known_rows


def run() -> Result[KnownRow]:
    return Result(
        vocabularies=[],
        row_type=KnownRow,
        rows=known_rows(),
        limit=0,
        view="vocabs",
        legend=["-v also takes a model's name (gpt-4o), a hub id or URL, a file or a folder."],
    )
