"""The symbol table of k2, sherpa, WeNet and Kaldi: a token and its id on each line."""

import re
from itertools import pairwise

from inspector.core import wording
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, fairseq, limits, word_list
from inspector.loaders.file import File

# sherpa writes the token for a space as it is, so its line seems to have only an id.
_LINE = re.compile(r"([^ \t]*)[ \t]+([0-9]{1,10})[ \t]*")
_DISAMBIGUATION = re.compile(r"#[0-9]+")
"""Symbols that only a decoding graph uses."""


def sniff(file: File) -> bool:
    """Recognise tokens with ids. Counts would fall or repeat.

    The keys of YAML end in a colon, and tiktoken's tokens are base64.
    """
    lines = file.first_lines
    matches = [match for line in lines if (match := _LINE.fullmatch(line))]
    if len(matches) < max(3, 0.9 * len(lines)):
        return False
    tokens, ids = {match[1] for match in matches}, [int(match[2]) for match in matches]
    of_other_kinds = [t for t in tokens if t.endswith(":") or fairseq.BASE64.fullmatch(t)]
    if 2 * len(of_other_kinds) >= len(matches) and not build.MARKER.fullmatch(matches[0][1]):
        return False
    if len(tokens) < 0.9 * len(matches):
        return False
    distinct = set(ids)
    if all(a >= b for a, b in pairwise(ids)):
        return len(distinct) == len(ids) and ids[-1] == 0
    consecutive = sum(token_id + 1 in distinct for token_id in distinct)
    is_shuffled = len(distinct) == len(ids) > 100
    return is_shuffled or (min(ids) <= 1 and consecutive > 0.4 * len(ids))


def load(file: File) -> Vocabulary:
    entries: dict[int, str] = {}
    second_names = 0
    for number, line in enumerate(file.lines(), 1):
        if not line.strip(" \t"):
            continue
        match = _LINE.fullmatch(line)
        if not match:
            raise limits.damaged(f"line {number} is not a token, a space and an id")
        token = match[1] or " "
        second_names += entries.setdefault(int(match[2]), token) != token
    special = word_list.marked_ids(entries)
    special |= {i for i, entry in entries.items() if _DISAMBIGUATION.fullmatch(entry)}
    notices = []
    if second_names:  # speech synthesis gives both cases of a letter one id
        lines = wording.count(second_names, "line")
        notices.append(f"Left out {lines} whose id an earlier line gives to another token.")
    return word_list.from_words("symbol-table", entries, special, notices=tuple(notices))
