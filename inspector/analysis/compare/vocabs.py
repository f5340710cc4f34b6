"""List the vocabularies that Inspector knows by name."""

from typing import TypedDict

from inspector.analysis.result import Result
from inspector.analysis.steps import step
from inspector.sources import local_copies, openai
from inspector.sources.catalogue import CATALOGUE, Known, all_names


class KnownRow(TypedDict):
    vocab: str
    about: str
    aliases: list[str]
    source: str
    cached: bool


def run() -> Result[KnownRow]:
    names = all_names()
    return Result(
        vocabularies=[],
        row_type=KnownRow,
        rows=[_row(known, names) for known in CATALOGUE],
        limit=0,
        view="vocabs",
        legend=["-v also takes a model's name (gpt-4o), a hub id or URL, a file or a folder."],
        next_step=step("open one", "browse", "-v", "NAME"),
    )


def _row(known: Known, names: dict[str, Known]) -> KnownRow:
    return {
        "vocab": known.name,
        "about": known.about,
        "aliases": [name for name in names if names[name] is known and name != known.name],
        "source": "OpenAI" if known.openai_file else known.repository or "built in",
        "cached": _is_cached(known),
    }


def _is_cached(known: Known) -> bool:
    from inspector.sources import hub  # its library is slow to import

    if known.openai_file:
        return openai.cached(known) is not None
    if known.repository is None or local_copies.path_of(known):
        return True
    return hub.is_cached(known.repository)
