"""Where `--clean` writes each file, and the folders that it refuses."""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from inspector.core.errors import InspectorError
from inspector.core.files import check_writable
from inspector.corpus import streams
from inspector.corpus.files import DROPPED_LIST, CorpusFile, CorpusPath, files_of


def destinations(sources: Sequence[CorpusPath], folder: Path) -> dict[CorpusFile, Path]:
    """Return where each file's copy goes. Refuse a folder in which anything could be lost."""
    files = files_of(sources)
    if pipes := [file.name for file in files if file.is_pipe]:
        raise InspectorError(f"--clean reads {pipes[0]} twice, which needs a file. Save it first.")
    if folder.exists() and not folder.is_dir():
        raise InspectorError(f"{folder} is a file. Give --clean a folder.")
    levels = zip(*(_parts(source.folder) for source in sources), strict=False)
    root = list(takewhile(lambda names: len(set(names)) == 1, levels))
    targets = {f: folder.absolute().joinpath(*_parts(f.path)[len(root) :]) for f in files}
    inputs = {_identity(Path(file.path)) for file in files} - {None}
    is_ours = (folder / DROPPED_LIST).is_file()
    for target in (*targets.values(), folder / DROPPED_LIST):
        if _identity(target) in inputs:
            raise InspectorError(
                f"--clean would write over {target}, which is an input. Give it another folder."
            )
        if os.path.lexists(target) and not is_ours:
            raise InspectorError(
                f"{target} exists, and --clean did not write it. Give it an empty folder."
            )
        check_writable(target)
    if len(set(targets.values())) < len(targets):
        raise InspectorError("Two files would get the same name. Clean them into two folders.")
    return targets


def _parts(path: str) -> list[str]:
    """The names in a path or URL. None of them leads out of a folder."""
    plain = path.partition("::")[0].partition("?")[0] if streams.is_url(path) else path
    names = plain.replace(os.sep, "/").split("/")
    return [name.removesuffix(":") for name in names if name not in ("", ".", "..")]


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None
