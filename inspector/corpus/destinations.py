"""Where `--clean` writes each file, and the folders that it refuses."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from inspector.core.cache import key_of
from inspector.core.errors import InspectorError
from inspector.core.files import check_writable, replacing
from inspector.corpus import remote
from inspector.corpus.files import DROPPED_LIST, CorpusFile, CorpusPath, files_of

ORIGINS = ".cleaned-from.json"
"""The file that says which corpus a folder's copies are of. It has hashes, and shows no path."""


def destinations(sources: Sequence[CorpusPath], folder: Path) -> dict[CorpusFile, Path]:
    """Return where each file's copy goes. Refuse a folder in which anything could be lost."""
    files = files_of(sources)
    if pipes := [file.name for file in files if file.is_pipe]:
        raise InspectorError(f"--clean reads {pipes[0]} twice, which needs a file. Save it first.")
    if folder.exists() and not folder.is_dir():
        raise InspectorError(f"{folder} is a file. Give --clean a folder.")
    folder = folder.absolute()
    levels = zip(*(_parts(source.folder) for source in sources), strict=False)
    root = list(takewhile(lambda names: len(set(names)) == 1, levels))
    targets = {file: folder.joinpath(*_parts(file.path)[len(root) :]) for file in files}
    if len(set(targets.values())) < len(targets):
        raise InspectorError("Two files would get the same name. Clean them into two folders.")
    inputs = {_identity(Path(file.path)) for file in files} - {None}
    written = [*targets.values(), folder / DROPPED_LIST, folder / ORIGINS]
    for target in written:
        if _identity(target) in inputs:
            raise InspectorError(
                f"--clean would write over {target}, which is an input. Give it another folder."
            )
        for part in (target, *target.parents[: len(target.parts) - len(folder.parts) - 1]):
            if part.is_symlink():
                raise InspectorError(
                    f"{part} is a link, which --clean does not follow. Give it an empty folder."
                )
        check_writable(target)
    ours = _earlier_output(sources, folder, targets)
    for target in written:
        if target.exists() and target not in ours:
            raise InspectorError(
                f"{target} exists, and --clean did not write it. Give it an empty folder."
            )
    return targets


def claim_folder(
    sources: Sequence[CorpusPath], folder: Path, targets: Mapping[CorpusFile, Path]
) -> None:
    """Note whose copies these are, so that only the same corpus may replace them."""
    folder = folder.absolute()
    _, earlier = _read_origins(folder) or ("", {})
    origins = {"corpus": _corpus_key(sources), "files": earlier | _origins(folder, targets)}
    with replacing(folder / ORIGINS, make_folder=True) as stream:
        stream.write(json.dumps(origins).encode())


def _earlier_output(
    sources: Sequence[CorpusPath], folder: Path, targets: Mapping[CorpusFile, Path]
) -> set[Path]:
    """Return what an earlier `--clean` of this corpus wrote, and refuse the folder of another.

    The corpus is the same if the same paths name it, or if it has only gained files.
    """
    lists = {folder / DROPPED_LIST, folder / ORIGINS}
    if found := _read_origins(folder):
        corpus, earlier = found
        ours = {folder / name for name in earlier}
        is_same = corpus == _corpus_key(sources)
        if is_same or earlier.items() <= _origins(folder, targets).items():
            return ours | lists
        if not any(path.exists() for path in (*ours, folder / DROPPED_LIST)):
            return lists  # `rm DIR/*` leaves the hidden file
    elif not (folder / DROPPED_LIST).is_file():
        return set()
    elif _list_fits(folder, targets):
        return {*targets.values(), *lists}
    raise InspectorError(
        f"{folder} holds the cleaned copy of another corpus. Give --clean an empty folder."
    )


def _list_fits(folder: Path, targets: Mapping[CorpusFile, Path]) -> bool:
    """Whether a folder that version 1.0 wrote, with no `ORIGINS` file, is of this corpus."""
    try:
        with (folder / DROPPED_LIST).open("rb") as lines:
            listed = {json.loads(line)["file"] for line in lines}
    except (OSError, ValueError, LookupError, TypeError):
        return False
    unchanged = {f: copy for f, copy in targets.items() if f.name not in listed and copy.exists()}
    return (
        bool(listed or unchanged)
        and listed <= {file.name for file in targets}
        and all(copy.stat().st_size == file.size for file, copy in unchanged.items())
    )


def _read_origins(folder: Path) -> tuple[str, dict[str, str]] | None:
    with suppress(OSError, ValueError, LookupError, TypeError):
        saved = json.loads((folder / ORIGINS).read_bytes())
        return saved["corpus"], dict(saved["files"])
    return None


def _origins(folder: Path, targets: Mapping[CorpusFile, Path]) -> dict[str, str]:
    return {copy.relative_to(folder).as_posix(): _key(file.path) for file, copy in targets.items()}


def _corpus_key(sources: Sequence[CorpusPath]) -> str:
    return key_of(sorted(_key(source.name) for source in sources))


def _key(path: str) -> str:
    """Return a hash of a path. A URL's query is left out, since a signed one keeps changing."""
    if remote.is_in_archive(path):
        inner, _, outer = path.partition("::")
        return key_of(inner, _key(outer))
    return key_of(remote.bare(path) if remote.is_url(path) else os.path.realpath(path))


def _parts(path: str) -> list[str]:
    """The names in a path or URL. None of them leads out of a folder."""
    names = remote.bare(path).replace(os.sep, "/").split("/")
    return [name.removesuffix(":") for name in names if name not in ("", ".", "..")]


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None
