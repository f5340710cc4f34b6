"""WordPiece's `vocab.txt`: a token on each line, whose id is the line's number from 0."""

import re

from inspector.core.rules import PipelineRules, pipeline
from inspector.core.spelling import Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, companions, japanese_bert, limits
from inspector.loaders.bpe_rules import RuleChoice
from inspector.loaders.companions import Companions
from inspector.loaders.file import File
from inspector.loaders.limits import FormatError

MARKERS = frozenset({"[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"})
SPELLING = Spelling(prefix="##")

_OTHER_MARKERS = frozenset({"<pad>", "<unk>", "<s>", "</s>", "<mask>", "<cls>", "<sep>"})
_CONTINUATION = re.compile(r"##[^#\s]\S*")
_WHITE_SPACE = " \t\r\v\f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)
_PROSE = re.compile(r"^(#+|[-*>]) |[.:!?]$|\0|( \S+){4}")


def sniff(file: File) -> bool:
    """Recognise WordPiece's marks. Any text is a list of lines, so few may hold a space."""
    lines = list(map(_trimmed, file.first_lines))
    phrases = [line for line in lines if " " in line.strip() or "\t" in line or "\0" in line]
    marked = not (MARKERS | _OTHER_MARKERS).isdisjoint(lines)
    if 20 * len(phrases) <= len(lines):
        return marked or any(map(_CONTINUATION.fullmatch, lines))
    # A small vocabulary may have more phrases, such as "new york", but it has no prose.
    has_unknown = "[UNK]" in lines or "<unk>" in lines
    return has_unknown and 2 * len(phrases) <= len(lines) and not any(map(_PROSE.search, phrases))


def load(file: File) -> Vocabulary:
    lines = entries_of(file)
    if (number := next((n for n, line in enumerate(lines, 1) if "\0" in line[1:]), 0)) > 0:
        raise limits.damaged(f"line {number} holds binary data")
    entries = dict(enumerate(lines))
    beside = companions.read(file.path.parent)
    beside.special |= MARKERS if "[UNK]" in lines else MARKERS | _OTHER_MARKERS
    reserved = beside.reserve(entries)
    if len(reserved) == len(entries):
        raise FormatError("holds markers and no words", "Download it again.")
    reserved |= build.free_ordinary_tokens(reserved, entries)
    unknown = beside.token("unk_token", "[UNK]")
    if unknown not in lines:
        unknown = "<unk>" if "<unk>" in lines and "[UNK]" not in lines else "[UNK]"
    if beside.class_stem == "bertjapanese":
        lowercase = beside.config.get("do_lower_case") is True
        basic = bert_rules(unknown, lowercase=lowercase, split_han=False)
        rules, guess = japanese_bert.choose(basic, beside)
    else:
        words = [line for token_id, line in entries.items() if token_id not in reserved]
        rules, guess = _configured_rules(unknown, beside, words)
    return build.from_entries(
        "vocab.txt", "WordPiece", entries, SPELLING, rules, reserved, guess=guess
    )


def entries_of(file: File) -> list[str]:
    return list(map(_trimmed, file.lines()))


def _trimmed(line: str) -> str:
    """Drop white space from the end, as tokenizers does, unless it is the token, as U+2028 is."""
    word = line.rstrip(_WHITE_SPACE)
    return line.rstrip(" \t") if word in ("", "##") else word


def _configured_rules(unknown: str, beside: Companions, words: list[str]) -> RuleChoice:
    lowercase, guess = beside.config.get("do_lower_case"), None
    if lowercase is None:
        lowercase = is_uncased(words)
        guess = (
            "no tokenizer_config.json says whether text is lower-cased, so "
            f"{'doing' if lowercase else 'not doing'} so is a guess from the tokens"
        )
    rules = bert_rules(
        unknown,
        lowercase=bool(lowercase),
        strip_accents=beside.config.get("strip_accents"),
        split_han=beside.config.get("tokenize_chinese_chars") is not False,
    )
    return RuleChoice(rules, guess)


def is_uncased(entries: list[str]) -> bool:
    """Whether the alphabet lacks capital letters."""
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
