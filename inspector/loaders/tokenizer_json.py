"""`tokenizer.json` of the tokenizers library, versions 1.0 and 2.0."""

from collections.abc import Iterator
from typing import Any, Literal

from inspector.core.columns import Model
from inspector.core.rules import Json, PipelineRules
from inspector.core.spelling import Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, limits
from inspector.loaders.file import File, too_deep
from inspector.loaders.limits import FormatError

_MODELS: tuple[Model, ...] = ("BPE", "WordPiece", "Unigram", "WordLevel")


def sniff(file: File) -> bool:
    return (
        file.json_has("model")
        and _has_type(file.json["model"], dict)
        and "vocab" in file.json["model"]
    )


def load(file: File) -> Vocabulary:
    spec = file.json
    if spec.get("version", "1.0") not in ("1.0", "2.0"):
        raise FormatError(
            f"is a tokenizer.json of version {spec['version']!s:.20}, and only 1.0 and 2.0 are "
            "known",
            "Upgrade Inspector.",
        )
    model = _model_of(spec["model"])
    options = {key: value for key, value in spec["model"].items() if key not in ("vocab", "merges")}
    settings = spec | {"model": options | {"type": model}}
    spelling = _spelling(settings)

    vocab, scores = spec["model"]["vocab"], None
    if model == "Unigram":
        if not _has_type(vocab, list) or not all(map(_is_scored, vocab)):
            raise limits.damaged("its Unigram vocabulary is not a list of pieces with scores")
        entries = {token_id: piece for token_id, (piece, _) in enumerate(vocab)}
    else:
        entries = build.entries_by_id(vocab)
    last_of_model = max(entries, default=-1)
    reserved = _add_tokens(spec.get("added_tokens") or [], entries)
    if model == "Unigram":
        scores = [float(score) for _, score in vocab] + [0.0] * (len(entries) - len(vocab))
    merges = None
    if model == "BPE":
        merges = build.list_merges(_pairs(spec["model"].get("merges") or []), vocab, spelling)
    in_model = {i: kind for i, kind in reserved.items() if i <= last_of_model}
    reserved |= build.free_ordinary_tokens(in_model, entries, merges.ids.results if merges else ())
    if (unknown := _unknown_id(options, vocab)) in entries:
        reserved[unknown] = "special"
    rules = PipelineRules(settings)
    return build.from_entries(
        "tokenizer.json", model, entries, spelling, rules, reserved, merges=merges, scores=scores
    )


def _has_type(value: Any, *types: type) -> bool:
    return type(value) in types


def _is_scored(item: Any) -> bool:
    if not (_has_type(item, list) and len(item) == 2 and _has_type(item[0], str)):
        return False
    return _has_type(item[1], float, int) and abs(item[1]) < 1e300


def _model_of(model: Json) -> Model:
    """Return the kind of model. Most published files don't name it, so their keys must tell."""
    if (named := model.get("type")) is not None:
        if named not in _MODELS:
            raise FormatError(
                f"has a model of type {named!s:.40}", f"Give one of {', '.join(_MODELS)}."
            )
        return _MODELS[_MODELS.index(named)]
    if "merges" in model:
        return "BPE"
    if _has_type(model["vocab"], list):
        return "Unigram"
    return "WordPiece" if "continuing_subword_prefix" in model else "WordLevel"


def _objects(value: Any, depth: int = 1) -> Iterator[Json]:
    """Yield every JSON object inside a value, at any depth."""
    if depth > limits.MAX_JSON_DEPTH:
        raise too_deep()
    if _has_type(value, dict):
        yield value
        value = list(value.values())
    for item in value if _has_type(value, list) else ():
        if _has_type(item, dict, list):
            yield from _objects(item, depth + 1)


def _spelling(settings: Json) -> Spelling:
    model, objects = settings["model"], list(_objects(settings))
    steps = [*_objects([settings.get(key) for key in ("normalizer", "pre_tokenizer", "decoder")])]
    kinds = [step.get("type") for step in steps]
    byte_table = bool(model.get("byte_level")) or "ByteLevel" in kinds
    space = next((o.get("replacement", "▁") for o in objects if o.get("type") == "Metaspace"), "")
    if any(step.get("type") == "Replace" and "▁" in str(step) for step in steps):
        space = "▁"
    prefix = model.get("continuing_subword_prefix", "##" if model["type"] == "WordPiece" else "")
    marks = (space, prefix or "", model.get("end_of_word_suffix") or "")
    if not all(_has_type(mark, str) for mark in marks):
        raise limits.damaged("its marks for spaces and parts of words are not text")
    byte_pieces = bool(model.get("byte_fallback")) or "ByteFallback" in kinds
    return Spelling(byte_table, byte_pieces, "" if byte_table else space, *marks[1:])


def _add_tokens(added: Any, entries: dict[int, str]) -> dict[int, Literal["special", "added"]]:
    """Put the added tokens into `entries`, and return the kind of each."""
    reserved: dict[int, Literal["special", "added"]] = {}
    if not _has_type(added, list):
        raise limits.damaged("its added tokens are not a list")
    for token in added:
        if not (
            _has_type(token, dict)
            and _has_type(token.get("id"), int)
            and _has_type(token.get("content"), str)
        ):
            raise limits.damaged("an added token has no id or no content")
        entries[token["id"]] = token["content"]
        special = token.get("special") or token.get("control")
        reserved[token["id"]] = "special" if special else "added"
    return reserved


def _unknown_id(options: Json, vocab: Any) -> int:
    if _has_type(options.get("unk_id"), int):
        return int(options["unk_id"])
    named = _has_type(options.get("unk_token"), str) and _has_type(vocab, dict)
    return int(vocab.get(options["unk_token"], -1)) if named else -1


def _pairs(merges: Any) -> Iterator[list[str]]:
    for merge in merges if _has_type(merges, list) else [None]:
        if type(merge) is str:
            yield merge.split(" ")
        elif type(merge) is list and set(map(type, merge)) == {str}:
            yield merge
        else:
            raise limits.damaged("a merge is neither text nor a pair of texts")
