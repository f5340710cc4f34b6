"""The settings of a tokenizer.json that act as a vocabulary's own rules do."""

from inspector.core.rules import (
    BYTE_LEVEL,
    PATTERNS,
    Json,
    NoRules,
    PipelineRules,
    SentencePieceRules,
    TiktokenRules,
    split_steps,
    steps_of,
    then_byte_table,
)
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import companions
from inspector.loaders.model.read import settings_of
from inspector.loaders.tokenizer_classes import ADD_A_START
from inspector.writers.draft import InexactError, check_bytes

FORMAT = "a tokenizer.json"
_USE_PUBLISHED = "Use the tokenizer.json that was published with the model, if there is one."


def settings_for(vocabulary: Vocabulary) -> Json:
    """Return all that a tokenizer.json holds, except for the tokens and the merges."""
    match rules := vocabulary.rules:
        case NoRules():
            cause = rules.reason
        case _ if rules.stand_in:
            cause = str(vocabulary.guess)
        case TiktokenRules():
            check_bytes(vocabulary, FORMAT)
            return _from_tiktoken(rules)
        case PipelineRules(repairs_text=True):
            cause = "it repairs a text with ftfy first, and tokenizers can't"
        case PipelineRules(drops_missing_bytes=True) if len(vocabulary.byte_pieces) < 256:
            cause = "llama.cpp drops the bytes that have no token, and tokenizers does not"
        case PipelineRules(settings) if not rules.keeps_unknown and vocabulary.format != "ctc":
            defaults = {"decoder": _decoder(vocabulary), "post_processor": _bert_marks(vocabulary)}
            return defaults | settings
        case SentencePieceRules() if not rules.by_text:
            return _from_sentencepiece(vocabulary, rules)
        case _:
            cause = "tokenizers has no model that cuts text as it does"
    raise InexactError(vocabulary, FORMAT, cause, _USE_PUBLISHED)


def _from_tiktoken(rules: TiktokenRules) -> Json:
    """Return settings that act as tiktoken does.

    tiktoken drops text that its pattern skips. The published patterns skip none.
    """
    cut = split_steps(rules.pattern, keep_unmatched=rules.pattern in PATTERNS.values())
    form = "NFKC" if rules.nfkc else "NFC"
    return {
        "normalizer": {"type": form} if rules.nfc or rules.nfkc else None,
        "pre_tokenizer": then_byte_table(cut),
        "decoder": BYTE_LEVEL,
        "model": {"type": "BPE", "ignore_merges": True},
    }


def _from_sentencepiece(vocabulary: Vocabulary, rules: SentencePieceRules) -> Json:
    from sentencepiece.sentencepiece_model_pb2 import ModelProto

    model = ModelProto.FromString(rules.proto)
    spec = model.normalizer_spec
    if spec.precompiled_charsmap:
        cause = "tokenizers applies SentencePiece's table of normalizations in another way"
        raise InexactError(vocabulary, FORMAT, cause, _USE_PUBLISHED)
    if vocabulary.model != "BPE":
        cause = f"tokenizers may split text differently with a {vocabulary.model} model"
        raise InexactError(vocabulary, FORMAT, cause, _USE_PUBLISHED)
    added = [token_id for token_id, kind in vocabulary.reserved.items() if kind == "added"]
    if added and (spec.add_dummy_prefix or rules.strip_after_added):
        cause = "tokenizers treats the spaces around an added token in another way"
        raise InexactError(vocabulary, FORMAT, cause, _USE_PUBLISHED)
    normalizers: list[Json] = [{"type": "NFC"}] if rules.nfc else []
    if spec.remove_extra_whitespaces:
        normalizers.append(_replace({"Regex": r"\A +| +\z| +(?= )"}, ""))
    if spec.add_dummy_prefix:
        normalizers.append({"type": "Prepend", "prepend": "▁"})
    normalizers.append(_replace({"String": " "}, "▁"))
    return {
        "added_tokens": [{"id": token_id, "normalized": True} for token_id in added],
        "normalizer": {"type": "Sequence", "normalizers": normalizers},
        "decoder": _space_decoder(vocabulary, strip_first=spec.add_dummy_prefix),
        "model": {
            "type": "BPE",
            "unk_token": next(piece.piece for piece in model.pieces if piece.type == piece.UNKNOWN),
            "fuse_unk": True,
            "byte_fallback": model.trainer_spec.byte_fallback,
        },
    }


def _decoder(vocabulary: Vocabulary) -> Json:
    """Return the step that turns the file's spelling back into text."""
    spelling = vocabulary.spelling
    if spelling.prefix:
        return {"type": "WordPiece", "prefix": spelling.prefix, "cleanup": True}
    if spelling.space:
        assert isinstance(vocabulary.rules, PipelineRules)
        kinds = {step["type"] for step in steps_of(vocabulary.rules.settings)}
        return _space_decoder(
            vocabulary, strip_first=not kinds.isdisjoint(("Metaspace", "Prepend"))
        )
    steps = [BYTE_LEVEL if spelling.byte_table else {"type": "Fuse"}]
    if spelling.suffix:
        steps.append(_replace({"String": spelling.suffix}, " "))
    return steps[0] if len(steps) == 1 else {"type": "Sequence", "decoders": steps}


def _space_decoder(vocabulary: Vocabulary, *, strip_first: bool) -> Json:
    steps = [_replace({"String": "▁"}, " ")]
    if vocabulary.byte_pieces:
        steps.append({"type": "ByteFallback"})
    steps.append({"type": "Fuse"})
    if strip_first:
        steps.append({"type": "Strip", "content": " ", "start": 1, "stop": 0})
    return {"type": "Sequence", "decoders": steps}


def _bert_marks(vocabulary: Vocabulary) -> Json | None:
    """Return the step that puts `[CLS]` before a text and `[SEP]` after it, as BERT needs."""
    id_of = {vocabulary[token_id].text: token_id for token_id in vocabulary.reserved}
    if vocabulary.model != "WordPiece" or not {"[CLS]", "[SEP]"} <= id_of.keys():
        return None
    return {
        "type": "BertProcessing",
        "cls": ["[CLS]", id_of["[CLS]"]],
        "sep": ["[SEP]", id_of["[SEP]"]],
    }


def start_and_end(vocabulary: Vocabulary, entries: dict[int, str]) -> Json | None:
    """Return the step that adds the start and end tokens that the model's settings ask for.

    Transformers 5 takes them from this step alone, whatever `add_bos_token` says.
    """
    settings = settings_of(vocabulary)
    has_config = settings.folder is not None and not settings.damaged
    beside = companions.read(vocabulary.source.files[0].parent) if has_config else None
    adds_start = settings.adds_start
    if adds_start is None:
        adds_start = beside is not None and beside.class_stem in ADD_A_START
    adds_end = beside is not None and beside.config.get("add_eos_token") is True
    id_of = {entries[token_id]: token_id for token_id in vocabulary.reserved}

    def named(key: str, usual: tuple[str, ...]) -> list[str]:
        names = [settings.named[key].text] if key in settings.named else usual
        return [name for name in names if name in id_of][:1]

    start = named("bos_token", ("<bos>", "<s>")) if adds_start else []
    end = named("eos_token", ("<eos>", "</s>")) if adds_end else []
    if not start and not end:
        return None

    def around(text: str, type_id: int) -> list[Json]:
        before, after = (
            [{"SpecialToken": {"id": name, "type_id": type_id}} for name in names]
            for names in (start, end)
        )
        return [*before, {"Sequence": {"id": text, "type_id": type_id}}, *after]

    return {
        "type": "TemplateProcessing",
        "single": around("A", 0),
        "pair": around("A", 0) + around("B", 1),
        "special_tokens": {n: {"id": n, "ids": [id_of[n]], "tokens": [n]} for n in start + end},
    }


def _replace(pattern: Json, content: str) -> Json:
    return {"type": "Replace", "pattern": pattern, "content": content}
