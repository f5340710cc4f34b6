"""A GGUF vocabulary of pieces with scores: the kinds `llama` (BPE) and `t5` (Unigram)."""

from dataclasses import replace

from inspector.core.columns import Model
from inspector.core.rules import Rules, SentencePieceRules
from inspector.core.spelling import BYTE_PIECE
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import sentencepiece
from inspector.loaders.gguf_keys import Keys
from inspector.loaders.sentencepiece import BYTE, CONTROL, NORMAL, UNKNOWN, USER_DEFINED


def load(keys: Keys, model: Model) -> Vocabulary:
    types = keys.types
    if model == "BPE" and BYTE not in types:  # llama.cpp finds byte pieces by their names
        pieces = zip(keys.entries, types, strict=True)
        types = [BYTE if BYTE_PIECE.fullmatch(entry) else kind for entry, kind in pieces]
    scores = list(map(float, keys.column("scores", 0.0)))
    rules = _rules(keys, model, scores, types)
    return sentencepiece.from_pieces("gguf", model, keys.entries, scores, types, rules)


def _rules(keys: Keys, model: Model, scores: list[float], types: list[int]) -> Rules:
    """Return a model for sentencepiece, which is stricter about its pieces than llama.cpp."""
    entries, types = _distinct_entries(keys.entries, types), _one_unknown(keys, types)
    if model != "BPE" or types.count(BYTE) != 256:
        types = [CONTROL if kind == BYTE else kind for kind in types]
    elif UNKNOWN not in types:  # it must be there, though byte pieces leave it no work
        entries, scores, types = [*entries, "[NO_UNKNOWN]"], [*scores, 0.0], [*types, UNKNOWN]
    unigram = model == "Unigram"
    rules = sentencepiece.assemble_rules(
        model,
        entries,
        scores,
        types,
        add_dummy_prefix=keys.flag("add_space_prefix", not unigram),
        remove_extra_whitespaces=unigram and keys.flag("remove_extra_whitespaces"),
        precompiled_charsmap=keys.data("precompiled_charsmap") if unigram else b"",
    )
    if not isinstance(rules, SentencePieceRules):
        return rules
    name = keys.name("general.name").lower()
    return replace(
        rules,
        nfc=keys.flag("normalizer.nfc"),
        added_first=True,
        strip_after_added="phi-3" in name or "phi3" in name,
    )


def _one_unknown(keys: Keys, types: list[int]) -> list[int]:
    """Return the types with at most one UNKNOWN piece. Gemma 3 marks none, and Phi-3 marks 53."""
    unknown = keys.unknown_id
    if unknown is None and UNKNOWN in types:
        unknown = types.index(UNKNOWN)
    types = [CONTROL if kind == UNKNOWN else kind for kind in types]
    if unknown is not None:
        types[unknown] = UNKNOWN
    return types


def _distinct_entries(entries: list[str], types: list[int]) -> list[str]:
    """Write `▁` for the real spaces of user-defined pieces, and rename empty or repeated ones."""
    taken = {entry for entry, kind in zip(entries, types, strict=True) if kind == NORMAL}
    distinct = list(entries)
    for token_id, kind in enumerate(types):
        entry = entries[token_id].replace(" ", "▁") if kind == USER_DEFINED else entries[token_id]
        if not entry or "\0" in entry or (kind != NORMAL and entry in taken):
            entry = f"[EMPTY_{token_id}]"
        taken.add(entry)
        distinct[token_id] = entry
    return distinct
