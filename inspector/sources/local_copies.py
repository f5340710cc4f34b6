"""Keep the user's own copies of known vocabularies, so that their names work offline."""

from contextlib import suppress
from pathlib import Path

from inspector.core.errors import InspectorError
from inspector.core.files import cache_folder, replacing
from inspector.core.vocabulary import Vocabulary
from inspector.loaders.detect import load_path
from inspector.loaders.file import File
from inspector.loaders.gguf_metadata import read_metadata
from inspector.sources import openai
from inspector.sources.catalogue import Known
from inspector.sources.recognise import identify

_MAIN_FILE = "main-file"
"""What a copy's main file is called, whatever its format."""
_EARLIER_NAME = "filed"
"""What earlier releases called it. On a machine with no network, a copy is hard to replace."""


def path_of(known: Known) -> Path | None:
    """Return the copy's main file, if there is a copy. Its other files lie beside it."""
    folder = cache_folder() / "vocabs" / known.name
    return next(filter(Path.is_file, (folder / _MAIN_FILE, folder / _EARLIER_NAME)), None)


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
            f"{path} is not a known vocabulary (its digest is {vocabulary.digest[:12]}). "
            "Use it by its path, with -v."
        )
    if known.openai_file:
        openai.store_tokens(known, vocabulary)
        return known
    folder = cache_folder() / "vocabs" / known.name
    first, *partners = vocabulary.source.files
    copies = {folder / partner.name: partner for partner in partners} | {folder / _MAIN_FILE: first}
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
