"""What an output may never replace: an input, a review file or a read-only file."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from inspector.core.errors import InspectorError
from inspector.core.files import cannot_write, check_writable, replacing

_REVIEW_FILE = re.compile(r'"format"\s*:\s*"inspector-review"')
_SEARCHED = 1 << 24


@contextmanager
def writing_output(path: Path, inputs: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """Open a file that the user asked for. It lands whole, or not at all."""
    check_output(path, inputs)
    with replacing(path) as stream:
        yield stream


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a file that must not be replaced. Standard input counts as an input."""
    try:
        status = path.stat()
    except FileNotFoundError:
        status = None
    except OSError as error:
        raise cannot_write(path, error) from error
    if status and not stat.S_ISREG(status.st_mode):
        return  # a pipe or a device loses nothing
    if status and _is_review_file(path):
        raise InspectorError(
            f"{path} is a review file, and its verdicts would be lost. "
            "Write to another file. To use its verdicts, name it with --review."
        )
    if is_among(path, inputs) or (status and _is_standard_input(status)):
        raise InspectorError(f"{path} is an input of this command. Write to another file.")
    check_writable(path)


def check_parent(path: Path) -> None:
    """Refuse a file whose folder is missing, before the work that would fill it."""
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise InspectorError(f"Can't write {path}: {path.parent} is not a folder. Make it first.")


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether the path names the same file as one of the others, by whatever name or link."""
    return any(_same_file(path, other) for other in others)


def _same_file(a: Path, b: Path) -> bool:
    try:
        return a.samefile(b)
    except OSError:  # one of them does not exist yet
        return os.path.realpath(a) == os.path.realpath(b)


def _is_standard_input(status: os.stat_result) -> bool:
    with suppress(OSError):
        return os.path.samestat(status, os.fstat(0))
    return False


def _is_review_file(path: Path) -> bool:
    """Whether this is a review file. It is not parsed, so that a damaged one is protected too."""
    from inspector.core.textfile import decode

    with suppress(OSError), path.open("rb") as stream:
        return _REVIEW_FILE.search(decode(stream.read(_SEARCHED), "replace")) is not None
    return False
