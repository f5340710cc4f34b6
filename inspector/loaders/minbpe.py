"""minbpe's `.model`: a header, a pattern, special tokens, and then each merge as two ids."""

import re
from typing import Literal

from inspector.core.rules import pipeline, split_steps
from inspector.core.spelling import BYTE_TABLE, Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, limits
from inspector.loaders.file import File
from inspector.loaders.limits import CutOffError, FormatError

_HEADER = "minbpe v1"
_LISTING_START = ["[\\u0000] 0", "[\\u0001] 1"]
_MERGE = re.compile(r"\s*([0-9]{1,10}) +([0-9]{1,10})\s*")
_SPECIAL = re.compile(r"(.+) ([0-9]{1,10})\s*")
_COUNT = re.compile(r"\s*[0-9]{1,10}\s*")


def sniff(file: File) -> bool:
    return _is_model(file) or file.first_lines[:2] == _LISTING_START


def load(file: File) -> Vocabulary:
    if not _is_model(file):
        return _load_for_listing(file)
    lines = file.lines()
    if len(lines) < 3:
        raise CutOffError("it ends inside its header")
    if not _COUNT.fullmatch(lines[2]):
        raise limits.damaged("line 3 is not the number of special tokens")
    first_merge = 3 + int(lines[2])
    if len(lines) < first_merge:
        raise CutOffError("it ends among its special tokens")
    id_of, pairs = _read_merges(lines[first_merge:], first_merge + 1)
    entries = dict(enumerate(id_of))
    reserved: dict[int, Literal["special", "added"]] = {}
    for number, line in enumerate(lines[3:first_merge], 4):
        match = _SPECIAL.fullmatch(line)
        if not match or int(match[2]) in entries:
            raise limits.damaged(f"line {number} is not a special token and an id of its own")
        entries[int(match[2])], reserved[int(match[2])] = match[1], "special"
    spelling, pattern = Spelling(byte_table=True), lines[1]
    # The basic tokenizer has no pattern, and merges across the whole text.
    cuts = split_steps(pattern, keep_unmatched=False) if pattern.strip() else None
    rules = pipeline({"type": "BPE", "byte_level": True}, pre_tokenizer=cuts)
    merges = build.list_merges(pairs, id_of, spelling)
    return build.from_entries("minbpe", "BPE", entries, spelling, rules, reserved, merges=merges)


def _is_model(file: File) -> bool:
    return [line.strip() for line in file.first_lines[:1]] == [_HEADER]


def _read_merges(lines: list[str], first_line: int) -> tuple[dict[str, int], list[tuple[str, str]]]:
    """Return the id of each token, and the merges. Ids 0 to 255 are the bytes."""
    entries, pairs, size = list(BYTE_TABLE), [], 0
    id_of = {entry: token_id for token_id, entry in enumerate(entries)}
    for number, line in enumerate(lines, first_line):
        match = _MERGE.fullmatch(line)
        if not match or max(int(match[1]), int(match[2])) >= len(entries):
            raise limits.damaged(f"line {number} is not the ids of two earlier tokens")
        left, right = entries[int(match[1])], entries[int(match[2])]
        merged = left + right
        # A few short lines can describe gigabytes, since each merge may double a token.
        size += len(merged)
        limits.check_token(len(merged))
        limits.check_size(4 * size)  # each byte is held as a character, and again as a byte
        if merged in id_of:
            raise limits.damaged(f"line {number} builds token {id_of[merged]} a second time")
        id_of[merged] = len(entries)
        entries.append(merged)
        pairs.append((left, right))
    return id_of, pairs


def _load_for_listing(listing: File) -> Vocabulary:
    """Load the `.model` beside a `.vocab` listing, which prints every fragment as U+FFFD."""
    path = listing.path.with_suffix(".model")
    if not path.is_file() or not _is_model(model := File(path)):
        raise FormatError(
            "is minbpe's listing for reading, which loses bytes", "Give the .model saved with it."
        )
    try:
        vocabulary = load(model)
    except FormatError as error:
        raise FormatError(f"needs {path.name}, which {error.cause}", error.remedy) from error
    notice = f"Read {path.name}, because minbpe's listing loses bytes."
    return vocabulary.with_source(files=(path, listing.path), notices=(notice,))
