"""fairseq's `dict.txt`: a token and its count on each line. Ids follow four special tokens."""

import re
from itertools import pairwise

from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, limits, word_list
from inspector.loaders.file import File

SPECIALS = ("<s>", "<pad>", "</s>", "<unk>")
BASE64 = re.compile(r"[A-Za-z0-9+/=]{4}(?:[A-Za-z0-9+/=]{4})*")

_LINE = re.compile(r"([^ ]+) (-?[0-9]{1,20})( #fairseq:overwrite)?[ \t]*")
_PADDING = re.compile(r"madeupword\d{4}")


def sniff(file: File) -> bool:
    """Recognise counts. Ids would rise from line to line, and tiktoken's tokens are base64."""
    lines = file.first_lines[:200]
    matches = [match for line in lines if (match := _LINE.fullmatch(line))]
    if len(matches) < max(3, 0.9 * len(lines)):
        return False
    rising = sum(int(a[2]) < int(b[2]) for a, b in pairwise(matches))
    base64 = sum(BASE64.fullmatch(match[1]) is not None for match in matches)
    return rising < 0.6 * (len(matches) - 1) and base64 < 0.8 * len(matches)


def load(file: File) -> Vocabulary:
    entries = list(SPECIALS)
    seen = set(entries)
    for number, line in enumerate(file.lines(), 1):
        match = _LINE.fullmatch(line)
        if not match:
            raise limits.damaged(f"line {number} is not a token, a space and a count")
        if match[1] in seen and not match[3]:
            raise limits.damaged(f"line {number} repeats the token {build.name_some([match[1]])}")
        entries.append(match[1])
        seen.add(match[1])
    special = {
        n for n, entry in enumerate(entries) if entry in SPECIALS or _PADDING.fullmatch(entry)
    }
    notices = [f"Read as a fairseq dictionary: ids 0 to 3 are {' '.join(SPECIALS)}."]
    if sum(map(str.isdecimal, entries)) > 0.9 * len(entries):
        notices.append("Its tokens are ids of another vocabulary, as RoBERTa's are of GPT-2's.")
    return word_list.from_words("fairseq", dict(enumerate(entries)), special, tuple(notices))
