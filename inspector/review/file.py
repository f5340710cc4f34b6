"""The review file: the user's verdicts, notes and corrections, as JSON keyed by digest."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from inspector.contamination.findings import CATEGORIES, Category
from inspector.core.display import printable
from inspector.core.errors import InspectorError
from inspector.core.files import cannot_write, data_folder
from inspector.core.vocabulary import Vocabulary
from inspector.review import storage

Verdict = Literal["confirmed", "dismissed"]
VERDICTS: tuple[Verdict, ...] = ("confirmed", "dismissed")

_FORMAT = "inspector-review"
_VERSION = 1
_ID = re.compile(r"0|[1-9][0-9]{0,17}")


class Mark(NamedTuple):
    """What the user has said about one token."""

    verdict: Verdict | None = None
    note: str | None = None
    category: Category | None = None
    """Replaces the detector's category."""
    gloss: str | None = None
    """Replaces the detector's gloss."""


class ReviewFile:
    """A file of marks on any number of vocabularies, by default the one in the data folder."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "review.json"
        self._in_data_folder = path is None
        self.notices: list[str] = []
        """What `marks` last had to ignore."""

    def marks(self, vocabulary: Vocabulary) -> dict[int, Mark]:
        """Read this vocabulary's marks, by id."""
        stored = self._parse(storage.read(self.path))["vocabularies"]
        # The digest takes time, and most users have no verdicts.
        entries = stored.get(vocabulary.digest, {}).get("tokens", {}) if stored else {}
        marks = {int(key): _mark(entry) for key, entry in entries.items() if int(key) in vocabulary}
        self.notices = [
            printable(f"{self.path}, token {key}: ignored the category {_quoted(category)}. ")
            + f"Choose from: {', '.join(CATEGORIES)}."
            for key, entry in entries.items()
            if (category := entry.get("category")) and not _mark(entry).category
        ][:3]
        return marks

    def change(
        self, vocabulary: Vocabulary, ids: Iterable[int], edit: Callable[[int, Mark], Mark]
    ) -> dict[int, Mark]:
        """Edit these tokens' marks as they stand in the file now, and return what they were."""
        tokens = [vocabulary[token_id] for token_id in dict.fromkeys(ids)]
        before: dict[int, Mark] = {}

        def edited(data: bytes | None) -> bytes:
            content = self._parse(data)
            blank = {"name": vocabulary.source.known_as or Path(vocabulary.name).name, "tokens": {}}
            section = content["vocabularies"].setdefault(vocabulary.digest, blank)
            entries = section["tokens"]
            for token in tokens:
                entry = entries.pop(str(token.id), {})
                before[token.id] = _mark(entry)
                if (mark := edit(token.id, before[token.id])) != Mark():
                    entries[str(token.id)] = _updated(entry, token.data, mark)
            section["tokens"] = dict(sorted(entries.items(), key=lambda item: int(item[0])))
            text = json.dumps(content, ensure_ascii=False, indent=1) + "\n"
            return text.encode("utf-8", "backslashreplace")

        if self._in_data_folder:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise cannot_write(self.path, error) from error
        storage.rewrite(self.path, edited)
        return before

    def _parse(self, data: bytes | None) -> Any:
        if data is None:
            return {"format": _FORMAT, "version": _VERSION, "vocabularies": {}}
        try:
            content = json.loads(data, object_pairs_hook=_without_repeats)
        except (ValueError, RecursionError) as error:
            raise self._refusal(f"is damaged ({_cause(error)})", "Fix it") from error
        if not isinstance(content, dict) or content.get("format") != _FORMAT:
            raise self._refusal("is not a review file", "Check the path")
        version = content.get("version")
        if type(version) is int and version > _VERSION:
            raise self._refusal(f"has the newer format version {version}", "Upgrade Inspector")
        if fault := next(_faults(content), None):
            raise self._refusal(f"is damaged ({fault})", "Fix it")
        return content

    def _refusal(self, cause: str, remedy: str) -> InspectorError:
        return InspectorError(
            f"{self.path} {cause}, and was left untouched. {remedy}, or name another with --review."
        )


def _mark(entry: Mapping[str, Any]) -> Mark:
    """Read an entry, and ignore an invalid `category` or `gloss`.

    In older files those keys were the user's own, and could hold anything.
    """
    verdict, category = _folded(entry.get("verdict")), _folded(entry.get("category"))
    gloss = entry.get("gloss")
    return Mark(
        verdict or None,
        entry.get("note"),
        category if category in CATEGORIES else None,
        gloss if isinstance(gloss, str) else None,
    )


def _folded(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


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


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse a repeated key, as a careless merge leaves. Saving would drop one of the two."""
    if len(result := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {_quoted(key)} appears twice in one object")
    return result


def _cause(error: Exception) -> str:
    """Say why a file is not JSON."""
    if isinstance(error, UnicodeError):
        return "it is not UTF-8"
    if not isinstance(error, json.JSONDecodeError):
        return "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
    if not error.doc.strip():
        return "it is empty"
    if error.doc.startswith(("<<<<<<<", "=======", ">>>>>>>"), error.pos):
        return f"line {error.lineno}: a merge conflict is not resolved"
    if re.search(r",\s*[}\]]", error.doc[: error.pos + 1][-200:]):
        return f"line {error.lineno}: a comma stands before the closing bracket"
    return f"line {error.lineno}, column {error.colno}: {error.msg.removesuffix(' at')}"


def _faults(content: dict[str, Any]) -> Iterator[str]:
    """Yield what is wrong in a file that is JSON, with the entry where it stands."""
    if content.get("version") != _VERSION:
        yield f'"version" is {_quoted(content.get("version"))} and must be {_VERSION}'
    if not isinstance(content.get("vocabularies"), dict):
        yield '"vocabularies" must be an object'
        return
    for digest, section in content["vocabularies"].items():
        if not isinstance(section, dict) or not isinstance(section.get("tokens"), dict):
            yield f'the vocabulary {digest[:12]} must be an object with an object "tokens"'
            continue
        for key, entry in section["tokens"].items():
            if fault := _entry_fault(key, entry):
                yield f"token {_quoted(key)} of {section.get('name') or digest[:12]}: {fault}"


def _entry_fault(key: str, entry: Any) -> str | None:
    if not _ID.fullmatch(key):
        return "an id is digits only, with no leading zero"
    if not isinstance(entry, dict):
        return 'an entry is an object, such as {"verdict": "confirmed"}'
    if _folded(entry.get("verdict")) not in (None, "", *VERDICTS):
        return f'the verdict {_quoted(entry["verdict"])} must be "confirmed", "dismissed" or null'
    if not isinstance(entry.get("note"), str | None):
        return f"the note {_quoted(entry['note'])} must be text in quotes"
    return None


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)[:70]
