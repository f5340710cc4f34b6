"""Keep the user's own copies of known vocabularies, so that their names work offline."""

from contextlib import suppress
from pathlib import Path
from typing import TypedDict

from inspector.core.errors import InspectorError
from inspector.core.files import cache_folder, replacing
from inspector.core.vocabulary import Vocabulary
from inspector.loaders.detect import load_path
from inspector.loaders.file import File
from inspector.loaders.gguf_metadata import read_metadata
from inspector.sources import openai
from inspector.sources.catalogue import CATALOGUE, Known, all_names
from inspector.sources.recognise import identify


class KnownRow(TypedDict):
    vocab: str
    about: str
    aliases: list[str]
    source: str
    cached: bool


def path_of(known: Known) -> Path | None:
    """Return the copy's main file, if there is a copy. Its other files lie beside it."""
    path = cache_folder() / "vocabs" / known.name / "filed"
    return path if path.is_file() else None


def load(known: Known) -> Vocabulary | None:
    if path := path_of(known):
        with suppress(InspectorError):  # a damaged copy counts as none
            if (vocabulary := load_path(path)).digest == known.digest:
                return vocabulary
    return None


def add(path: Path) -> Known:
    """Copy a known vocabulary into the cache, and return its entry."""
    vocabulary = load_path(path)
    known = identify(vocabulary)
    if known is None:
        raise InspectorError(
            f"{path} is no known vocabulary (its digest is {vocabulary.digest[:12]}). "
            "Use it by its path, with -v."
        )
    if known.encoding:
        openai.store_tokens(known, vocabulary)
        return known
    folder = cache_folder() / "vocabs" / known.name
    first, *partners = vocabulary.source.files
    copies = {folder / partner.name: partner for partner in partners} | {folder / "filed": first}
    for copy, original in copies.items():
        with File(original).open() as source, replacing(copy, make_folder=True) as stream:
            size = -1
            if vocabulary.format == "gguf":  # leave the tensors behind
                read_metadata(source)
                size = source.tell()
                source.seek(0)
            stream.write(source.read(size))
    for leftover in set(folder.iterdir()) - set(copies):  # an earlier copy's config would apply
        with suppress(OSError):
            leftover.unlink()
    return known


def known_rows() -> list[KnownRow]:
    """Describe each entry of the catalogue."""
    names = all_names()
    return [
        {
            "vocab": known.name,
            "about": known.about,
            "aliases": [name for name in names if names[name] is known and name != known.name],
            "source": "OpenAI" if known.encoding else known.repository or "built in",
            "cached": _is_cached(known),
        }
        for known in CATALOGUE
    ]


def _is_cached(known: Known) -> bool:
    from inspector.sources import hub

    if known.encoding:
        return openai.cached(known) is not None
    return not known.repository or path_of(known) is not None or hub.is_cached(known.repository)
