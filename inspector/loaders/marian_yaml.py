"""Marian's `vocab.yml`: a YAML map from each token to its id."""

import re
from collections.abc import Iterator

from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, limits, word_list
from inspector.loaders.file import File

_ENTRY = re.compile(r'.*: +"?[0-9]+"? *')
_REQUIRED = re.compile(r"""["']?(</s>|<unk>|eos|UNK)["']?: +"?[0-9]+"? *""")
_ID = re.compile(r"[0-9]{1,10}")
_SPECIALS = frozenset({"</s>", "<unk>", "<s>", "<pad>"})
_NEMATUS_SPECIALS = {0: "eos", 1: "UNK"}  # Marian takes these older names too


def sniff(file: File) -> bool:
    """Recognise `token: id` lines. Marian's special tokens tell them from a file of settings."""
    lines = file.first_lines
    entries = sum(_ENTRY.fullmatch(line) is not None for line in lines[:50])
    return 2 * entries > len(lines[:50]) and any(map(_REQUIRED.fullmatch, lines))


def load(file: File) -> Vocabulary:
    id_of: dict[str, int] = {}
    scalars = _scalars(file.text())
    for (token, _), (number, line) in zip(scalars, scalars, strict=False):
        if not _ID.fullmatch(number):
            raise limits.damaged(f"line {line} does not give its token a whole number as its id")
        id_of.setdefault(token, int(number))  # Marian keeps the first id of a repeated token
        limits.check_count(len(id_of))
    entries = build.entries_by_id(id_of)
    special = {
        token_id
        for token_id, entry in entries.items()
        if entry in _SPECIALS or _NEMATUS_SPECIALS.get(token_id) == entry
    }
    return word_list.from_words("marian", entries, special)


def _scalars(text: str) -> Iterator[tuple[str, int]]:
    """Yield the keys and values of one flat map in turn, as text, each with its line.

    Only the parser runs. So no object is built and no alias expanded, and `no` stays a word.
    """
    import yaml

    limits.check_count(text.count("\n"))
    maps = 0
    try:
        for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            line = event.start_mark.line + 1 if event.start_mark else 0
            maps += isinstance(event, yaml.MappingStartEvent)
            if maps > 1 or isinstance(event, yaml.SequenceStartEvent | yaml.AliasEvent):
                raise limits.damaged(f"line {line} is not a token, a colon and an id")
            if isinstance(event, yaml.ScalarEvent):
                yield event.value, line
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"at line {mark.line + 1}" if mark else "at a character that it must escape"
        raise limits.damaged(f"its YAML is invalid {place}") from error
