"""Gets the text and the URL out of a record of JSON, CSV, Parquet or Arrow."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import orjson

from inspector.core import wording
from inspector.corpus.documents import Damage, Document, NoText, Record, not_text

URL_FIELDS = (
    "url",
    "metadata.url",
    "meta.url",
    "warc_headers.warc-target-uri",  # OSCAR's own files
    "meta.warc_headers.warc-target-uri",  # OSCAR on the hub
)

_URL_ROOTS = frozenset(field.partition(".")[0] for field in URL_FIELDS)
_SAID = frozenset(("content", "value", "text", "parts"))
"""Where a turn, or a part of one, has its words: for OpenAI, ShareGPT, Anthropic and Gemini."""
_ALSO_SAID = frozenset(
    ("reasoning", "reasoning_content", "thinking", "refusal", "tool_calls", "function_call")
)
_NEVER_SAID = frozenset(
    (
        *("role", "from", "speaker", "author", "name", "type", "id", "tool_call_id", "signature"),
        *("image", "image_url", "audio", "input_audio", "video", "file", "source", "inline_data"),
    )
)
_TURNS_START = re.compile(r"""(?:\[\s*)?\{\s*(["'])""")
_BETWEEN_TURNS = re.compile(r"\}\n? \{(?='\w+': )")
_MISSING = object()


def document_in(record: dict[str, Any], field: str) -> Record:
    """Return the document in a record's field. A list of turns is joined by line breaks."""
    value = _lookup(record, field)
    if field not in _SAID:  # in `text` and `content`, JSON is the document
        value = list(map(_parsed, value)) if isinstance(value, list) else _parsed(value)
    if isinstance(value, str):
        return Document(value, _url_in(record))
    if value is None:
        return NoText()
    if not _holds_text(value):
        return _wrong_field(record, field, value)
    try:
        text = _text_of(value)
    except UnicodeDecodeError:
        return not_text("utf-8")
    except RecursionError:
        return Damage("is nested too deeply")
    return Document(text, _url_in(record)) if text else NoText()


def _parsed(value: object) -> object:
    """Return the turn or turns in a string of JSON or Python, which is how a table holds a chat."""
    if isinstance(value, str) and (start := _TURNS_START.match(value)):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            parsed = orjson.loads(value) if start[1] == '"' else _python_value(value)
            turns = parsed if isinstance(parsed, list) else [parsed]
            if all(isinstance(turn, dict) and ("role" in turn or "from" in turn) for turn in turns):
                return turns
    return value


def _python_value(text: str) -> object:
    """Parse a list as pandas prints it, or as `datasets` does, with no commas between turns."""
    value = ast.literal_eval(_BETWEEN_TURNS.sub("}, {", text))
    return orjson.loads(orjson.dumps(value))  # refuses what JSON can't hold, such as a surrogate


def _text_of(turns: object) -> str:
    """Return the words of a chat, with a line for each turn."""
    return "\n".join(filter(None, _words(turns)))


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, bytes):  # older writers of Parquet don't mark a column as text
        yield value.decode()
    elif isinstance(value, dict):
        # A turn in a layout that is not known here is read whole, so that no text is missed.
        is_known = any(value.get(key) for key in _SAID)
        for key, inner in value.items():
            if (key in _SAID or key in _ALSO_SAID) if is_known else key not in _NEVER_SAID:
                yield from _words(inner)
    elif isinstance(value, list):
        for item in [dict(value)] if _is_map(value) else value:
            yield from _words(item)


def _is_map(value: list[Any]) -> bool:
    """pyarrow gives a map as a list of pairs."""
    return bool(value) and isinstance(value[0], tuple)


def _holds_text(value: object) -> bool:
    if isinstance(value, list):
        return all(
            item is None or isinstance(item, dict) or _holds_text(item) for item in value
        ) or _is_map(value)
    if isinstance(value, dict):  # one turn, or all of them as `datasets` keeps a Sequence
        return not _SAID.isdisjoint(value)
    return isinstance(value, str | bytes)


def _lookup(record: object, field: str) -> object:
    """Return a field's value: _lookup({"meta": {"url": "x"}}, "meta.url") is "x"."""
    if isinstance(record, dict):
        if field in record or "." not in field:
            return record.get(field, _MISSING)
        outer, _, inner = field.partition(".")
        return _lookup(record.get(outer, _MISSING), inner)
    if isinstance(record, list):
        if _is_map(record):
            return _lookup(dict(record), field)
        found = [value for item in record if (value := _lookup(item, field)) is not _MISSING]
        return found if found or not record else _MISSING
    return None if record is None else _MISSING


def _url_in(record: dict[str, Any]) -> str | None:
    if not _URL_ROOTS.isdisjoint(record):
        for field in URL_FIELDS:
            if isinstance(url := _lookup(record, field), str):
                return bare_url(url)
    return None


def bare_url(url: str) -> str:
    """Remove the angle brackets that WARC 1.0 may put around a URL."""
    return url[1:-1] if url.startswith("<") and url.endswith(">") else url


def _wrong_field(record: dict[str, Any], field: str, value: object) -> Damage:
    if isinstance(value, dict):
        record = {f"{field}.{key}": inner for key, inner in value.items()}
    others = [wording.clipped(key, 30) for key, inner in record.items() if _holds_text(inner)]
    choices = f" (it has {wording.some(others)})" if others else ""
    if value is _MISSING or isinstance(value, dict):
        return Damage(f"has no text in the field '{field}'{choices}", "Name the field with --field")
    held = "a list of other things" if isinstance(value, list) else wording.clipped(str(value), 30)
    return Damage(
        f"has no text in the field '{field}', but {held}", "Fix the record, or give another --field"
    )
