"""The ids that a model gives to SentencePiece's pieces, where they are not those of the `.model`.

Marian, M2M100 and fairseq keep the ids in a list of their own, and use the `.model` only to split
text. XLM-R and its relatives shift the pieces to make room for fairseq's special tokens.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from inspector.core.merges import RankedMerges
from inspector.core.rules import SentencePieceRules
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, companions, fairseq, marian_yaml, sentencepiece, vocab_json
from inspector.loaders import tokenizer_classes as classes
from inspector.loaders.companions import Companions
from inspector.loaders.file import File
from inspector.loaders.limits import FormatError

_CAMEMBERT_FIRST = ("<s>NOTUSED", "<pad>", "</s>NOTUSED", "<unk>", "<unk>NOTUSED")
_ENDS_WITH_MASK = frozenset({"xlmroberta", "layoutxlm", "mluke"})
_LISTS = ("vocab.json", "fairseq", "marian", "symbol-table", "token-list")
_MOST_TRIED = 4
_MOST_EXTRA_IDS = 100_000


def apply(vocabulary: Vocabulary, path: Path, beside: Companions) -> Vocabulary:
    """Return a SentencePiece model or a list of ids as the model that it belongs to uses it."""
    if vocabulary.format == "sentencepiece":
        return _number_pieces(vocabulary, path, beside)
    if vocabulary.format not in _LISTS or vocabulary.merges is not None:
        return vocabulary
    for file in _neighbours(path, companions.PIECE_MODELS):
        with suppress(FormatError):
            model = sentencepiece.load(file) if sentencepiece.sniff(file) else None
            if model is not None and _fits(model, vocabulary):
                return _join(model, file.path, vocabulary, path, beside)
    return vocabulary


def _number_pieces(model: Vocabulary, path: Path, beside: Companions) -> Vocabulary:
    stem = beside.class_stem
    named_as_marian = path.name in ("source.spm", "target.spm")
    patterns: Iterable[str] = () if stem in classes.OWN_IDS else companions.ID_LISTS
    if path.name == "target.spm" and beside.config.get("separate_vocabs"):
        patterns = ["target_vocab.json"]
    for file in _neighbours(path, patterns):
        listed = _read_list(file, needed=named_as_marian or stem in classes.LISTED_IDS)
        if listed is not None and _fits(model, listed):
            return _join(model, path, listed, file.path, beside)
    if stem in classes.LISTED_IDS:
        raise FormatError(
            f"only splits text: {beside.tokenizer_class} takes its ids from a vocab.json with the "
            "same pieces, and none is beside it",
            "Give the model's whole folder.",
        )
    if named_as_marian:
        notice = f"These are the ids of {path.name}. A Marian model has its own in a vocab.json."
        return build.with_notice(model, notice)
    entries = _entries_of_class(list(model.entries or ()), beside)
    if entries is None:
        return model
    if path.with_name("tokenizer.json").is_file():  # the user chose this file over that one
        if stem in classes.T5:
            return model
        return build.with_notice(
            model, f"These are the ids of {path.name}. The model's own are in tokenizer.json."
        )
    renumbered = _renumber(model, dict(enumerate(entries)), beside)
    notice = f"The ids are those that {beside.tokenizer_class} gives."
    if stem in classes.FAIRSEQ_IDS - _ENDS_WITH_MASK and not beside.added:
        notice += " Its language codes are missing, because no file lists them."
    return build.with_notice(renumbered, notice)


def _entries_of_class(pieces: list[str], beside: Companions) -> list[str] | None:
    """Return the tokens in the order of their ids, if the class moves or adds any in its code."""
    stem = beside.class_stem
    if stem == "camembert":
        return [*_CAMEMBERT_FIRST, *pieces[1:], *([] if beside.added else ["<mask>"])]
    if stem == "pegasus":
        spare = [f"<unk_{number}>" for number in range(2, 103)]
        return [*pieces[:2], "<mask_1>", "<mask_2>", *spare, *pieces[2:]]
    if stem in classes.FAIRSEQ_IDS:
        mask = ["<mask>"] if stem in _ENDS_WITH_MASK else []
        return [*fairseq.SPECIALS, *pieces[3:], *mask]
    extra = beside.config.get("extra_ids", 100 if stem == "t5" else 0)
    if stem in classes.T5 and type(extra) is int and 0 < extra <= _MOST_EXTRA_IDS:
        listed = any(content.startswith("<extra_id_") for content in beside.added.values())
        if not listed:
            return [*pieces, *(f"<extra_id_{number}>" for number in reversed(range(extra)))]
    return None


def _neighbours(path: Path, patterns: Iterable[str]) -> Iterator[File]:
    found = (other for pattern in patterns for other in sorted(path.parent.glob(pattern)))
    others = dict.fromkeys(other for other in found if other != path and other.is_file())
    return map(File, list(others)[:_MOST_TRIED])


def _read_list(file: File, *, needed: bool) -> Vocabulary | None:
    """Read a list of ids. A damaged one is an error only if the model is known to need it."""
    try:
        if vocab_json.is_vocab(file):
            return vocab_json.load_pair(file, None)
        loader = next((loader for loader in (marian_yaml, fairseq) if loader.sniff(file)), None)
        return None if loader is None else loader.load(file)
    except FormatError as error:
        if needed:
            raise FormatError(
                f"needs {file.path.name}, which {error.cause}", error.remedy
            ) from error
        return None


def _fits(model: Vocabulary, listed: Vocabulary) -> bool:
    """Whether they share most of the pieces that start a word, which only SentencePiece marks."""
    own, other = (
        {entry for entry in each.entries or () if entry.startswith("▁")} for each in (model, listed)
    )
    return 2 * len(own & other) > min(len(own), len(other))


def _join(
    model: Vocabulary, model_path: Path, listed: Vocabulary, list_path: Path, beside: Companions
) -> Vocabulary:
    entries = dict(zip(listed.ids, listed.entries or (), strict=True))
    joined = _renumber(model, entries, beside)
    joined = replace(joined, reserved={**listed.reserved, **joined.reserved})
    notice = f"The ids are those of {list_path.name}; {model_path.name} only splits the text."
    return joined.with_source(files=(model_path, list_path), notices=(notice,))


def _renumber(model: Vocabulary, entries: dict[int, str], beside: Companions) -> Vocabulary:
    """Return a vocabulary of these entries, which splits text as the SentencePiece model does."""
    pieces = model.entries or ()
    piece_id = {piece: token_id for token_id, piece in enumerate(pieces)}
    reserved: dict[int, Literal["special", "added"]] = {}
    for token_id, entry in entries.items():
        if entry in piece_id:
            if kind := model.reserved.get(piece_id[entry]):
                reserved[token_id] = kind
        elif entry.startswith(">>") and entry.endswith("<<"):  # Marian's target languages
            reserved[token_id] = "added"
        elif entry in beside.special or build.MARKER.fullmatch(entry.removesuffix("NOTUSED")):
            reserved[token_id] = "special"
    score_of = dict(zip(pieces, model.scores or (), strict=True))
    lowest = min(score_of.values())
    scores = [score_of.get(entries[token_id], lowest) for token_id in sorted(entries)]
    merges = None
    if isinstance(old := model.merges, RankedMerges):
        id_of = {entry: token_id for token_id, entry in entries.items()}
        kept = [place for place, old_id in enumerate(old.order) if pieces[old_id] in id_of]
        order = [id_of[pieces[old.order[place]]] for place in kept]
        merges = RankedMerges(order, [old.data[place] for place in kept], by_character=True)
    assert isinstance(model.rules, SentencePieceRules)
    rules = replace(model.rules, by_text=True)
    return build.from_entries(
        model.format,
        model.model,
        entries,
        model.spelling,
        rules,
        reserved,
        scores=scores,
        merges=merges,
        source=model.source,
    )
