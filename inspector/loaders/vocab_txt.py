"""WordPiece's `vocab.txt`: a token on each line, whose id is the line's number from 0."""

import re

from inspector.core.rules import PipelineRules, pipeline
from inspector.core.source import Source
from inspector.core.spelling import Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, companions, limits
from inspector.loaders.file import File
from inspector.loaders.limits import FormatError

MARKERS = frozenset({"[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"})
SPELLING = Spelling(prefix="##")

_OTHER_MARKERS = frozenset({"<pad>", "<unk>", "<s>", "</s>", "<mask>", "<cls>", "<sep>"})
_CONTINUATION = re.compile(r"##[^#\s]\S*")


def sniff(file: File) -> bool:
    """Any text is a list of lines, so this one must have WordPiece's marks and no phrases."""
    lines = file.first_lines
    phrases = sum(" " in line.strip() or "\t" in line or "\0" in line for line in lines)
    marked = not (MARKERS | _OTHER_MARKERS).isdisjoint(lines)
    return (marked or any(map(_CONTINUATION.fullmatch, lines))) and 20 * phrases <= len(lines)


def load(file: File) -> Vocabulary:
    lines = file.lines()
    if (number := next((n for n, line in enumerate(lines, 1) if "\0" in line[1:]), 0)) > 0:
        raise limits.damaged(f"line {number} holds binary data")
    entries = dict(enumerate(lines))
    beside = companions.read(file.path.parent)
    beside.special |= MARKERS if "[UNK]" in lines else MARKERS | _OTHER_MARKERS
    reserved = beside.reserve(entries)
    if len(reserved) == len(entries):
        raise FormatError("holds markers and no words. Download it again.")
    lowercase, guess = beside.config.get("do_lower_case"), None
    if lowercase is None:
        lowercase = is_uncased([line for n, line in entries.items() if n not in reserved])
        guess = (
            "no tokenizer_config.json says whether text is lower-cased, so "
            f"{'doing' if lowercase else 'not doing'} so is a guess from the tokens"
        )
    rules = bert_rules(
        "<unk>" if "<unk>" in lines and "[UNK]" not in lines else "[UNK]",
        lowercase=bool(lowercase),
        strip_accents=beside.config.get("strip_accents"),
        split_han=beside.config.get("tokenize_chinese_chars") is not False,
    )
    files = (file.path, *beside.files)
    return build.from_entries(
        "vocab.txt",
        "WordPiece",
        entries,
        SPELLING,
        rules,
        reserved,
        guess=guess,
        source=Source(files=files),
    )


def is_uncased(entries: list[str]) -> bool:
    return not any(len(entry) == 1 and "A" <= entry <= "Z" for entry in entries)


def bert_rules(
    unknown: str, *, lowercase: bool, strip_accents: bool | None = None, split_han: bool = True
) -> PipelineRules:
    model = {
        "type": "WordPiece",
        "unk_token": unknown,
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
    }
    normalizer = {
        "type": "BertNormalizer",
        "clean_text": True,
        "handle_chinese_chars": split_han,
        "strip_accents": strip_accents,
        "lowercase": lowercase,
    }
    return pipeline(model, normalizer=normalizer, pre_tokenizer={"type": "BertPreTokenizer"})
