"""A merge list: `merges.txt`, GPT-2's `vocab.bpe`, or the codes of subword-nmt and fastBPE."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from inspector.core.rules import PATTERNS, NoRules, Rules, pipeline, split_steps
from inspector.core.source import Source
from inspector.core.spelling import BYTE_TABLE, GPT2_BYTE_ORDER, Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, limits
from inspector.loaders.file import File

_END = "</w>"
_COUNTED = re.compile(r"[^ ]+ [^ ]+ \d+")


@dataclass(frozen=True)
class MergeList:
    pairs: list[list[str]]
    first_line: int


def sniff(file: File) -> bool:
    """Merges join single characters and what earlier merges made; two-word lines of prose don't."""
    lines = file.first_lines[:50]
    if lines and lines[0].startswith("#version"):
        return True
    pairs = [pair for pair in _split(lines) if len(pair) == 2]
    made = {left + right for left, right in pairs}
    merges = sum(all(part in made or _is_base(part) for part in pair) for pair in pairs)
    return 2 * merges > len(lines)


def read(file: File) -> MergeList:
    lines = file.lines()
    header = lines[0].startswith("#version")  # other lines that start with # are merges
    return MergeList(_split(lines[header:]), 1 + header)


def load(file: File) -> Vocabulary:
    """A list alone: the base symbols get the first ids, and each merge the next."""
    merges = read(file)
    made = dict.fromkeys("".join(pair) for pair in merges.pairs)
    spelling = spelling_of(made)
    base = sorted({part for pair in merges.pairs for part in pair if _is_base(part)})
    if spelling.byte_table:
        base = [BYTE_TABLE[byte] for byte in GPT2_BYTE_ORDER]
        base += [symbol + _END for symbol in base if spelling.suffix]
    id_of = {entry: token_id for token_id, entry in enumerate(dict.fromkeys([*base, *made]))}
    if not merges.pairs:
        raise limits.CutOffError("it has a header and no merges")
    rules, guess = default_rules(spelling, id_of)
    return build.from_entries(
        "merges",
        "BPE",
        list(id_of),
        spelling,
        rules,
        {},
        merges=build.list_merges(merges.pairs, id_of, spelling, first_line=merges.first_line),
        guess=guess,
        source=Source(
            notices=("This is a merge list with no vocab.json beside it, so its ids are inferred.",)
        ),
    )


def spelling_of(entries: Iterable[str]) -> Spelling:
    """Neither a merge list nor a vocab.json says how it spells, so the characters must tell."""
    entries = list(entries)
    chars = set("".join(entries))
    suffix = _END if any(entry.endswith(_END) for entry in entries) else ""
    stand_ins = max(chars, default="") > "\xff" or (not suffix and "".join(chars).isascii())
    if chars <= set(BYTE_TABLE) and stand_ins:
        return Spelling(byte_table=True, suffix=suffix)
    return Spelling(byte_pieces=True, space="▁" if "▁" in chars else "", suffix=suffix)


def default_rules(spelling: Spelling, id_of: dict[str, int]) -> tuple[Rules, str]:
    """The usual way to use merges that are so spelled, and the words that call it a guess."""
    if _END in id_of:
        return NoRules(f"no library encodes with {_END} as a symbol of its own"), ""
    model = {
        "type": "BPE",
        "byte_level": spelling.byte_table,
        "byte_fallback": "<0x00>" in id_of,
        "end_of_word_suffix": spelling.suffix or None,
        "unk_token": "<unk>" if "<unk>" in id_of and not spelling.byte_table else None,
    }
    steps, how = {"pre_tokenizer": {"type": "WhitespaceSplit"}}, "cutting at white space"
    if spelling.byte_table and not spelling.suffix:
        steps, how = {"pre_tokenizer": split_steps(PATTERNS["gpt2"])}, "gpt2's"
    elif spelling.space:
        marks = {"replacement": "▁", "prepend": "always", "whitespace_match": "only_space"}
        steps, how = {"piece_normalizer": {"type": "Metaspace", **marks}}, "SentencePiece's way"
    guess = f"the files hold no pattern, so {how} is a guess; --pattern gives yours"
    return pipeline(model, **steps), guess


def _split(lines: list[str]) -> list[list[str]]:
    if lines and all(map(_COUNTED.fullmatch, lines[:50])):
        return [line.split(" ")[:2] for line in lines]
    return [line.rstrip(" ").split(" ") for line in lines]


def _is_base(symbol: str) -> bool:
    return len(symbol.removesuffix(_END)) == 1 or symbol == _END
