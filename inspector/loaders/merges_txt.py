"""A merge list: `merges.txt`, GPT-2's `vocab.bpe`, or the codes of subword-nmt and fastBPE."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from inspector.core.rules import PipelineRules
from inspector.core.source import Source
from inspector.core.spelling import BYTE_TABLE, GPT2_BYTE_ORDER, Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import bpe_rules, build, limits
from inspector.loaders.companions import Companions
from inspector.loaders.file import File

_END = "</w>"
_UNKNOWN = "<unk>"
PREFIXES = ("##", "@@")
_COUNTED = re.compile(r"[^ ]+ [^ ]+ \d+")
_SPELLED_CHARACTER = re.compile("[Â-ô][Ģ-łŃ¡-¿]")
"""The first two bytes of a character beyond ASCII, as the byte table spells them."""


@dataclass(frozen=True)
class MergeList:
    pairs: list[list[str]]
    first_line: int

    @property
    def prefix(self) -> str:
        """The mark of a continuation, such as `##`, if every merge's right half has one."""
        for prefix in PREFIXES if self.pairs else ():
            if all(pair[-1].startswith(prefix) and pair[-1] != prefix for pair in self.pairs):
                return prefix
        return ""

    @property
    def results(self) -> list[str]:
        """The token that each merge builds."""
        skip = len(self.prefix)
        return [pair[0] + "".join(pair[1:])[skip:] for pair in self.pairs]


def sniff(file: File) -> bool:
    """Recognise merges: unlike lines of two words, they join characters and earlier results."""
    lines = file.first_lines[:50]
    if lines and lines[0].startswith("#version"):
        return True
    listed = MergeList([pair for pair in _split(lines) if len(pair) == 2], 1)
    if all(pair[1].isdecimal() for pair in listed.pairs):  # tokens with their ids
        return False
    made, prefix = set(listed.results), listed.prefix
    merges = sum(all(p in made or _is_base(p, prefix) for p in pair) for pair in listed.pairs)
    return 2 * merges > len(lines)


def read(file: File) -> MergeList:
    lines = file.lines()
    if lines[0].startswith("#version"):  # other lines that start with # are merges
        return MergeList(_split(lines[1:]), 2)
    return MergeList(_split(lines), 1)


def load(file: File) -> Vocabulary:
    """Load a list with no vocab.json: the base symbols get the first ids, each merge the next."""
    listed = read(file)
    if not listed.pairs:
        raise limits.CutOffError("it has a header and no merges")
    made = listed.results
    spelling = spelling_of(made, listed.prefix)
    entries = list(dict.fromkeys([*_base_symbols(listed, spelling), *made]))
    notice = "This is a merge list with no vocab.json beside it, so its ids are inferred."
    reserved: dict[int, Literal["special", "added"]] = {}
    # subword-nmt keeps a character that no merge uses as a piece, which needs some id here.
    keeps_unknown = bool(spelling.suffix) and not spelling.byte_table and _UNKNOWN not in entries
    if keeps_unknown:
        reserved[len(entries)] = "special"
        entries.append(_UNKNOWN)
        notice += f" A character that no merge uses gets the id of {_UNKNOWN}."
    id_of = {entry: token_id for token_id, entry in enumerate(entries)}
    rules, guess = bpe_rules.choose(spelling, id_of, Companions())
    if isinstance(rules, PipelineRules):
        rules = replace(rules, keeps_unknown=keeps_unknown)
    return build.from_entries(
        "merges",
        "BPE",
        entries,
        spelling,
        rules,
        reserved,
        merges=build.list_merges(listed.pairs, id_of, spelling, first_line=listed.first_line),
        guess=guess,
        source=Source(notices=(notice,)),
    )


def spelling_of(entries: Iterable[str], prefix: str = "") -> Spelling:
    """Infer the spelling from the characters, since no merge list or vocab.json states it."""
    entries = list(entries)
    joined = "".join(entries)
    chars = set(joined)
    suffix = _END if _END in joined and any(entry.endswith(_END) for entry in entries) else ""
    if suffix or prefix:  # these are mostly plain text, which may have the table's letters
        byte_table = _SPELLED_CHARACTER.search(joined) is not None or "Ġ" in chars
    else:
        byte_table = max(chars, default="") > "\xff" or joined.isascii()
    if byte_table and chars <= set(BYTE_TABLE):
        return Spelling(byte_table=True, prefix=prefix, suffix=suffix)
    space = "▁" if "▁" in chars else ""
    return Spelling(byte_pieces=True, space=space, prefix=prefix, suffix=suffix)


def _base_symbols(listed: MergeList, spelling: Spelling) -> list[str]:
    if not spelling.byte_table:
        parts = {part for pair in listed.pairs for part in pair}
        return sorted(part for part in parts if _is_base(part, spelling.prefix))
    symbols = [BYTE_TABLE[byte] for byte in GPT2_BYTE_ORDER]
    marked = [spelling.prefix + symbol + spelling.suffix for symbol in symbols]
    return [*symbols, *marked]


def _split(lines: list[str]) -> list[list[str]]:
    """Split each line into its two symbols. fastBPE writes a count after them."""
    if lines and all(map(_COUNTED.fullmatch, lines[:50])):
        return [line.split(" ")[:2] for line in lines]
    return [line.rstrip(" ").split(" ") for line in lines]


def _is_base(symbol: str, prefix: str) -> bool:
    return len(symbol.removeprefix(prefix).removesuffix(_END)) == 1 or symbol == _END
