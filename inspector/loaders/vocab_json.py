"""`vocab.json` with its merge list, given either one; or either one alone."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from inspector.core.rules import NoRules
from inspector.core.source import Source
from inspector.core.spelling import BYTE_PIECE, BYTE_TABLE, Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import (
    bpe_rules,
    build,
    clip,
    companions,
    merges_txt,
    spaced_merges,
    tokenizer_classes,
)
from inspector.loaders.companions import Companions
from inspector.loaders.file import File
from inspector.loaders.limits import FormatError
from inspector.loaders.merges_txt import MergeList

_USUAL_PAIRS = (("vocab.json", "merges.txt"), ("encoder.json", "vocab.bpe"))
_NUMBER = re.compile(r"-?\d+(\.0)?")
_SPECIAL = re.compile(r"<\|?\w+\|?>")
_MOST_NEIGHBOURS = 40


def sniff(file: File) -> bool:
    return is_vocab(file) or merges_txt.sniff(file)


def load(file: File) -> Vocabulary:
    return _pair_up(file) or (load_pair(file, None) if is_vocab(file) else merges_txt.load(file))


def is_vocab(file: File) -> bool:
    """Recognise a JSON object of ids. Unlike settings, it has single characters as keys."""
    if not file.json_has() or not any(len(key) == 1 for key in file.json):
        return False
    # Ids saved as 1.0 or "1" count, so that loading can name that fault.
    values = list(islice(file.json.values(), 1000))
    return 2 * sum(
        _NUMBER.fullmatch(str(v)) is not None for v in values if isinstance(v, int | float | str)
    ) > len(values)


def _pair_up(file: File) -> Vocabulary | None:
    """Load the file with its other half: the one of the usual name, or any neighbour that fits."""
    given_vocab = is_vocab(file)
    is_partner: Callable[[File], bool] = merges_txt.sniff if given_vocab else is_vocab

    def join(partner: File) -> Vocabulary:
        return load_pair(file, partner) if given_vocab else load_pair(partner, file)

    for path in _named_partners(file.path, given_vocab):
        try:
            if not is_partner(partner := File(path)):
                raise FormatError("is not the other half of it", "Download both files again.")
            return join(partner)
        except FormatError as error:
            raise FormatError(f"with {path.name} {error.cause}", error.remedy) from error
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


def load_pair(vocab_file: File, merges_file: File | None) -> Vocabulary:
    """Load a vocab.json with its merge list, or with none."""
    beside = companions.read(vocab_file.path.parent)
    if merges_file is None:
        notice = "No merges.txt lies beside this vocab.json, so tokens have no parents."
        return build.with_notice(_without_merges(vocab_file, beside), notice)
    try:
        return _with_merges(vocab_file, merges_file, beside)
    except FormatError:
        # XLM, CTRL and others merge first and look up after, so their two files need not agree.
        if tokenizer_classes.is_reproduced(beside.tokenizer_class, "vocab.json"):
            raise
    notice = (
        f"{merges_file.path.name} does not build exactly these tokens, as "
        f"{beside.tokenizer_class} may allow, so tokens have no parents."
    )
    return build.with_notice(_without_merges(vocab_file, beside), notice)


def _with_merges(vocab_file: File, merges_file: File, beside: Companions) -> Vocabulary:
    id_of = vocab_file.json
    entries = build.entries_by_id(id_of)
    reserved = beside.reserve(entries)
    recovered = spaced_merges.read(merges_file, id_of)
    listed = recovered.listed if recovered else merges_txt.read(merges_file)
    spelling = _spelling(listed, id_of, beside)
    merges = build.list_merges(listed.pairs, id_of, spelling, first_line=listed.first_line)
    made = set(merges.ids.results)
    unbuilt = [
        token_id
        for entry, token_id in id_of.items()
        if token_id not in made
        and token_id not in reserved
        and len(entry.removeprefix(spelling.prefix).removesuffix(spelling.suffix)) > 1
        and not BYTE_PIECE.fullmatch(entry)
    ]
    words = [entries[i] for i in unbuilt if not build.MARKER.fullmatch(entries[i])]
    if len(words) > max(8, len(made) // 200):
        raise FormatError(
            f"has {len(words):,} tokens that no merge builds ({build.name_some(words)}): the "
            "merge list is cut off, edited or another model's",
            "Restore it, or remove those tokens.",
        )
    if not beside.special:
        reserved |= dict.fromkeys(unbuilt, "special")
    reserved |= build.free_ordinary_tokens(reserved, entries, made)
    rules, guess = bpe_rules.choose(spelling, id_of, beside)
    vocabulary = build.from_entries(
        "vocab.json",
        "BPE",
        entries,
        spelling,
        rules,
        reserved,
        merges=merges,
        guess=guess,
        source=Source(files=(vocab_file.path, merges_file.path)),
    )
    return (
        build.with_warning(vocabulary, recovered.warning(merges_file)) if recovered else vocabulary
    )


def _spelling(listed: MergeList, id_of: dict[str, int], beside: Companions) -> Spelling:
    if beside.class_stem == "clip":
        return clip.SPELLING
    spelling = merges_txt.spelling_of(listed.results, listed.prefix)
    # A short list may have only ASCII merges, and then the alphabet shows the byte table.
    if (spelling.suffix or spelling.prefix) and all(char in id_of for char in BYTE_TABLE):
        return Spelling(byte_table=True, prefix=spelling.prefix, suffix=spelling.suffix)
    return spelling


def _without_merges(file: File, beside: Companions) -> Vocabulary:
    entries = build.entries_by_id(file.json)
    reserved = beside.reserve(entries)
    if not beside.special:
        reserved |= {i: "special" for i, entry in entries.items() if _SPECIAL.fullmatch(entry)}
    plain = [e for e in entries.values() if not build.MARKER.fullmatch(e) or "</w>" in e]
    spelling = merges_txt.spelling_of(plain)
    if 10 * sum(entry.endswith("@@") for entry in plain) > len(plain):
        spelling = Spelling(joiner="@@")
    reason = "its merges.txt is not beside it"
    if not tokenizer_classes.is_reproduced(beside.tokenizer_class, "vocab.json"):
        reason = f"Inspector does not have the rules of {beside.tokenizer_class}"
    source = Source(files=(file.path,))
    return build.from_entries(
        "vocab.json", "BPE", entries, spelling, NoRules(reason), reserved, source=source
    )
