"""`vocab.json` with its merge list, given either one; or either one alone."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from inspector.core.rules import PATTERNS, NoRules, PipelineRules, split_steps
from inspector.core.source import Source
from inspector.core.spelling import BYTE_PIECE
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, companions, merges_txt
from inspector.loaders.file import File
from inspector.loaders.limits import FormatError

_USUAL_PAIRS = (("vocab.json", "merges.txt"), ("encoder.json", "vocab.bpe"))
_MARKER = re.compile(r"<.+>|\[.+\]")
_MOST_NEIGHBOURS = 40


def sniff(file: File) -> bool:
    return _is_vocab(file) or merges_txt.sniff(file)


def load(file: File) -> Vocabulary:
    return _pair_up(file) or (_load(file, None) if _is_vocab(file) else merges_txt.load(file))


def _is_vocab(file: File) -> bool:
    """Settings can be all numbers too, but no vocabulary is without single characters."""
    if not file.json_has() or not any(len(key) == 1 for key in file.json):
        return False
    return 2 * sum(type(value) is int for value in file.json.values()) > len(file.json)


def _pair_up(file: File) -> Vocabulary | None:
    """A partner with the usual name must fit. Failing one, any neighbour that fits will do."""
    given_vocab = _is_vocab(file)
    is_partner: Callable[[File], bool] = merges_txt.sniff if given_vocab else _is_vocab

    def join(partner: File) -> Vocabulary:
        return _load(file, partner) if given_vocab else _load(partner, file)

    for path in _named_partners(file.path, given_vocab):
        try:
            if not is_partner(partner := File(path)):
                raise FormatError("is not the other half of it. Download both files again.")
            return join(partner)
        except FormatError as error:
            raise FormatError(f"with {path.name} {error}") from error
    neighbours = sorted(path for path in file.path.parent.iterdir() if path.is_file())
    for path in neighbours if len(neighbours) <= _MOST_NEIGHBOURS else ():
        with suppress(FormatError, OSError):
            if path != file.path and is_partner(partner := File(path)):
                return join(partner)
    return None


def _named_partners(path: Path, given_vocab: bool) -> Iterator[Path]:
    name = path.name.removesuffix(".gz")
    for pair in _USUAL_PAIRS:
        own, other = pair if given_vocab else reversed(pair)
        if name.endswith(own):
            partners = (path.with_name(name.removesuffix(own) + other + z) for z in ("", ".gz"))
            yield from (partner for partner in partners if partner.is_file())


def _load(vocab_file: File, merges_file: File | None) -> Vocabulary:
    id_of = vocab_file.json
    entries = build.entries_by_id(id_of)
    beside = companions.read(vocab_file.path.parent)
    reserved = beside.reserve(entries)
    files = (vocab_file.path, *([merges_file.path] if merges_file else []), *beside.files)
    if merges_file is None:
        plain = [entry for entry in id_of if not _MARKER.fullmatch(entry) or "</w>" in entry]
        if not beside.special:
            reserved |= {i: "special" for e, i in id_of.items() if re.fullmatch(r"<\|?\w+\|?>", e)}
        return build.from_entries(
            "vocab.json",
            "BPE",
            entries,
            merges_txt.spelling_of(plain),
            NoRules("its merges.txt is not beside it"),
            reserved,
            source=Source(
                files=files,
                notices=("No merges.txt lies beside this vocab.json, so tokens have no parents.",),
            ),
        )

    listed = merges_txt.read(merges_file)
    spelling = merges_txt.spelling_of("".join(pair) for pair in listed.pairs)
    merges = build.list_merges(listed.pairs, id_of, spelling, first_line=listed.first_line)
    made = set(merges.ids.results)
    left_over = [
        token_id
        for entry, token_id in id_of.items()
        if token_id not in made
        and token_id not in reserved
        and len(entry.removesuffix(spelling.suffix)) > 1
        and not BYTE_PIECE.fullmatch(entry)
    ]
    words = sum(not _MARKER.fullmatch(entries[token_id]) for token_id in left_over)
    if words > max(8, len(made) // 200):
        raise FormatError(
            f"has {words:,} tokens that no merge builds: the merge list is cut off, or is "
            "another model's. Download both files again."
        )
    if not beside.special:
        reserved |= dict.fromkeys(left_over, "special")
    rules, guess = merges_txt.default_rules(spelling, id_of)
    vocabulary = build.from_entries(
        "vocab.json",
        "BPE",
        entries,
        spelling,
        rules,
        reserved,
        merges=merges,
        source=Source(files=files),
    )
    named_class = str(beside.config.get("tokenizer_class"))
    if isinstance(rules, PipelineRules) and named_class.startswith("Qwen2"):
        steps = {"normalizer": {"type": "NFC"}, "pre_tokenizer": split_steps(PATTERNS["qwen"])}
        return replace(vocabulary, rules=PipelineRules(rules.settings | steps))
    return replace(vocabulary, guess=guess)
