"""CLIP's merge list, `bpe_simple_vocab_16e6.txt.gz`, and CLIP's way of cutting text."""

import re
from dataclasses import replace
from typing import Literal

from inspector.core.rules import Json, PipelineRules, pipeline, split_steps
from inspector.core.source import Source
from inspector.core.spelling import BYTE_TABLE, GPT2_BYTE_ORDER, Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, limits
from inspector.loaders.file import File

SPELLING = Spelling(byte_table=True, suffix="</w>")
SPECIALS = ("<|startoftext|>", "<|endoftext|>")

_HEADER = re.compile(r'"?\S+\.txt#version: [\d.]+\s*')
_USED_MERGES = 48_894  # of the 262,144 in the file
_LAST_SIGMA = r"(?<=[\p{Lu}\p{Ll}])Σ(?![\p{Lu}\p{Ll}])"
_PATTERN = r"'s|'t|'re|'ve|'m|'ll|'d|\p{L}+|\p{N}|[^\s\p{L}\p{N}]+"


def sniff(file: File) -> bool:
    """Recognise the header, which has a file's name before `#version`."""
    return any(map(_HEADER.fullmatch, file.first_lines[:1]))


def load(file: File) -> Vocabulary:
    """Number the tokens as CLIP does: bytes, bytes that end a word, merges, special tokens."""
    lines = file.lines()[1:]
    pairs = [line.split() for line in lines[:_USED_MERGES]]
    if not pairs:
        raise limits.CutOffError("it has a header and no merges")
    symbols = [BYTE_TABLE[byte] for byte in GPT2_BYTE_ORDER]
    word_ends = [symbol + SPELLING.suffix for symbol in symbols]
    entries = [*symbols, *word_ends, *map("".join, pairs), *SPECIALS]
    id_of = {entry: token_id for token_id, entry in enumerate(entries)}
    reserved: dict[int, Literal["special", "added"]] = {id_of[name]: "special" for name in SPECIALS}
    notices = []
    if len(lines) > len(pairs):
        notices.append(f"CLIP uses the first {len(pairs):,} of these {len(lines):,} merges.")
    return build.from_entries(
        "clip",
        "BPE",
        entries,
        SPELLING,
        rules(as_published=True),
        reserved,
        merges=build.list_merges(pairs, id_of, SPELLING, first_line=2),
        source=Source(notices=tuple(notices)),
    )


def rules(*, as_published: bool = False) -> PipelineRules:
    """Return CLIP's rules: lower case, words and single digits, and no white space.

    They are those of transformers, or `as_published` with CLIP's own code. That code also repairs
    the text first, and lower-cases a word's last Σ as ς.
    """
    model = {"type": "BPE", "byte_level": True, "end_of_word_suffix": SPELLING.suffix}
    normalizers: list[Json] = [{"type": "NFC"}, {"type": "Lowercase"}]
    if as_published:
        normalizers.insert(
            1, {"type": "Replace", "pattern": {"Regex": _LAST_SIGMA}, "content": "ς"}
        )
    result = pipeline(
        model,
        normalizer={"type": "Sequence", "normalizers": normalizers},
        pre_tokenizer=split_steps(_PATTERN, keep_unmatched=False),
    )
    return replace(result, repairs_text=as_published)
