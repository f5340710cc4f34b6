"""The user's verdicts: a JSON file keyed by digest, changed under a lock and landed by rename."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from inspector.contamination.findings import CATEGORIES, Category
from inspector.core.errors import InspectorError
from inspector.core.files import cannot_write, data_folder, replacing
from inspector.core.vocabulary import Vocabulary

Verdict = Literal["confirmed", "dismissed"]
VERDICTS: tuple[Verdict, ...] = ("confirmed", "dismissed")

_FORMAT = "inspector-review"
_VERSION = 1
_LOCK_SECONDS = 60


class Mark(NamedTuple):
    """What the user has said about one token."""

    verdict: Verdict | None = None
    note: str | None = None
    category: Category | None = None
    """Replaces the detector's category."""
    gloss: str | None = None
    """Replaces the detector's gloss."""


class ReviewFile:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "review.json"
        self._in_data_folder = path is None
        self.notices: list[str] = []
        """What the last reading of the file ignored."""

    def marks(self, vocabulary: Vocabulary) -> dict[int, Mark]:
        stored = self._read()["vocabularies"]
        tokens = stored.get(vocabulary.digest, {}).get("tokens", {}) if stored else {}
        return {int(key): _mark(entry) for key, entry in tokens.items() if int(key) in vocabulary}

    def change(
        self, vocabulary: Vocabulary, ids: Iterable[int], edit: Callable[[int, Mark], Mark]
    ) -> dict[int, Mark]:
        """Edit these tokens' marks as they stand in the file now, and return what they were."""
        from filelock import FileLock, Timeout

        tokens = [vocabulary[token_id] for token_id in dict.fromkeys(ids)]
        path = self.path.resolve()
        try:
            if self._in_data_folder:
                path.parent.mkdir(parents=True, exist_ok=True)
            path.parent.stat()
            with FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_SECONDS):
                content = self._read()
                blank = {
                    "name": vocabulary.source.known_as or Path(vocabulary.name).name,
                    "tokens": {},
                }
                section = content["vocabularies"].setdefault(vocabulary.digest, blank)
                entries, before = section["tokens"], {}
                for token in tokens:
                    entry = entries.pop(str(token.id), {})
                    before[token.id] = _mark(entry)
                    if (mark := edit(token.id, before[token.id])) != Mark():
                        entries[str(token.id)] = _updated(entry, token.data, mark)
                section["tokens"] = dict(sorted(entries.items(), key=lambda item: int(item[0])))
                text = json.dumps(content, ensure_ascii=False, indent=1) + "\n"
                with replacing(self.path) as stream:
                    stream.write(text.encode("utf-8", "backslashreplace"))
                _sync_folder(path.parent)
        except Timeout as error:
            raise InspectorError(
                f"Another program keeps {path} locked. End it, and retry."
            ) from error
        except OSError as error:
            raise cannot_write(self.path, error) from error
        return before

    def _read(self) -> Any:
        try:
            data = self.path.read_bytes()
            content = json.loads(data, object_pairs_hook=_no_repeats)
        except FileNotFoundError:
            return {"format": _FORMAT, "version": _VERSION, "vocabularies": {}}
        except OSError as error:
            raise InspectorError(
                f"Can't read {self.path}: {error.strerror}. Check the path."
            ) from error
        except (ValueError, RecursionError) as error:
            line = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise self._refusal(f"is damaged{line}", "Mend it") from error
        if not isinstance(content, dict) or content.get("format") != _FORMAT:
            raise self._refusal("is not a review file", "Check the path")
        version = content.get("version")
        if type(version) is int and version > _VERSION:
            raise self._refusal(f"has the newer format version {version}", "Upgrade Inspector")
        if version != _VERSION or not _is_sound(content.get("vocabularies")):
            raise self._refusal("is damaged", "Mend it")
        return content

    def _refusal(self, cause: str, remedy: str) -> InspectorError:
        return InspectorError(
            f"{self.path} {cause}, and was left untouched. {remedy}, or name another with --review."
        )


def _mark(entry: Mapping[str, Any]) -> Mark:
    category, gloss = entry.get("category"), entry.get("gloss")
    return Mark(
        entry.get("verdict"),
        entry.get("note"),
        category if category in CATEGORIES else None,
        gloss if isinstance(gloss, str) else None,
    )


def _updated(entry: Mapping[str, Any], data: bytes, mark: Mark) -> dict[str, Any]:
    """Return the entry with the mark written into it. Keys that we don't know stay."""
    updated = {**entry, "hex": data.hex(), "verdict": mark.verdict, "note": mark.note}
    old = _mark(entry)
    for key in ("category", "gloss"):
        if (value := getattr(mark, key)) is not None:
            updated[key] = value
        elif getattr(old, key) is not None:
            del updated[key]
    return updated


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A careless merge of two files repeats a key, and saving would drop one of the two."""
    if len(result := dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return result


def _is_sound(vocabularies: Any) -> bool:
    try:
        return all(
            key == str(int(key))
            and entry.get("verdict") in (None, *VERDICTS)
            and isinstance(entry.get("note"), str | None)
            for section in vocabularies.values()
            for key, entry in section["tokens"].items()
        )
    except (AttributeError, KeyError, TypeError, ValueError):
        return False


def _sync_folder(folder: Path) -> None:
    """So that the rename outlasts a power cut. Not every system can open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
