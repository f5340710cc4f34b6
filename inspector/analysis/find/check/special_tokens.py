"""Special tokens that are missing, are not matched, move on loading, or serve as padding too."""

from collections.abc import Iterator

from inspector.analysis.find.check.model import Model
from inspector.analysis.find.check.problems import NotApplicableError, Problem, Severity, quoted
from inspector.core.rules import PipelineRules
from inspector.core.source import MovedId
from inspector.core.wording import some
from inspector.loaders.model.folder import TOKENIZER

_OWN_CHECKS = ("bos_token", "eos_token")


def special_token(model: Model) -> Iterator[Problem]:
    if not model.special_ids and not model.missing:
        raise NotApplicableError("no special tokens")
    yield from _missing(model)
    yield from _unmatched(model)
    for key in model.settings.overruled:
        if key not in _OWN_CHECKS:
            yield from overruled(model, key)


def overruled(model: Model, key: str) -> Iterator[Problem]:
    """Report it if the two files that name special tokens disagree under this key."""
    if loser := model.settings.overruled.get(key):
        winner = model.settings.named[key]
        yield Problem(
            "warning" if key in _OWN_CHECKS else "note",
            f"{quoted(key)} is {quoted(winner.text)} in {winner.file} and {quoted(loser.text)} in "
            f"{loser.file}. transformers takes the first, and other tools may take the second.",
            "Give both files the token that the model was trained with.",
            loser.file,
            [model.special_ids[t.text] for t in (winner, loser) if t.text in model.special_ids],
        )


def _missing(model: Model) -> Iterator[Problem]:
    if not model.missing:
        return
    first = model.missing[0]
    names = some([quoted(token.text) for token in model.missing], 3)
    cause = f"{first.file} names {names}, which {model.file} lacks."
    if not model.appends_missing:
        fix = "Nothing, if the tokenizer's class numbers its special tokens in code."
        yield Problem("note", f"{cause} Inspector can't tell the ids.", fix, first.file)
        return
    ids = [model.special_ids[token.text] for token in model.missing]
    yield Problem(
        "warning",
        f"{cause} transformers adds untrained tokens for them, from id {ids[0]} on.",
        f"Set {quoted(first.key)} in {first.file} to a token that the vocabulary has.",
        first.file,
        ids,
    )


def _unmatched(model: Model) -> Iterator[Problem]:
    """Find the special tokens that are split into plain text when they follow a word.

    Only the options `normalized` and `single_word` of the tokenizers library can cause that.
    """
    if not model.can_encode or not isinstance(rules := model.matching.rules, PipelineRules):
        return
    lost = [
        token["id"]
        for token in rules.settings.get("added_tokens") or []
        if model.vocabulary.reserved.get(token["id"]) == "special"
        if token.get("normalized") or token.get("single_word")
        if token["id"] not in model.encode("otter" + token["content"])
    ]
    if lost:
        also = (
            f", and in {TOKENIZER}" if TOKENIZER in (f.name for f in model.settings.files) else ""
        )
        yield Problem(
            "warning",
            f"Straight after a word, the tokenizer spells out {model.labels(lost)} as plain text. "
            "A model that is trained on such text does not learn the token.",
            f'Set "normalized" and "single_word" to false for it in {model.file}{also}.',
            model.file,
            lost,
        )


def pad_token(model: Model) -> Iterator[Problem]:
    token, pad = model.token("pad_token"), model.token_id("pad_token")
    if token is None or pad is None:
        raise NotApplicableError("no pad token is named")
    stop = model.settings.stop
    if pad == model.token_id("eos_token"):
        yield Problem(
            "note",
            f"{model.label(pad)} both pads and stops. A trainer that masks padding by id then "
            "teaches the model not to stop.",
            f"Before you fine-tune, set {token.key} to an unused token.",
            token.file,
            [pad],
        )
    usual = {pad, *(stop.ids if stop else ())}  # generation often pads with a stop token
    stated = model.settings.ids.get("pad", [])
    if other := next((found for found in stated if not usual.issuperset(found.ids)), None):
        yield Problem(
            "note",
            f"The tokenizer pads with {model.label(pad)}, but {other.key} in {other.file} is "
            f"{model.labels(other.ids)}, so the model may not know padding for what it is.",
            f"Set {other.key} in {other.file} to {pad}, unless the model was trained so.",
            other.file,
            [pad, *other.ids],
        )


def added_ids(model: Model) -> Iterator[Problem]:
    by_file: dict[tuple[str, Severity], list[MovedId]] = {}
    for moved in model.vocabulary.source.moved_ids:
        # A stale list beside a vocabulary that has the token elsewhere misleads only other tools.
        is_stale = moved.file != model.file and model.stated_ids.get(moved.content) == moved.real
        by_file.setdefault((moved.file, "warning" if is_stale else "error"), []).append(moved)
    for (file, severity), tokens in by_file.items():
        named = [f"{quoted(m.content)} id {m.real}, not {m.stated}" for m in tokens]
        effect = "the model reads another token's row" if severity == "error" else "tools disagree"
        yield Problem(
            severity,
            f"On loading, the library ignores the ids in {file} and gives {some(named, 2)}, so "
            f"{effect}.",
            _renumbering(model, file) if severity == "error" else f"Correct the ids in {file}.",
            file,
            [token_id for moved in tokens for token_id in (moved.stated, moved.real)],
        )


def _renumbering(model: Model, file: str) -> str:
    if model.vocabulary.format == "tokenizer.json":
        return f"Give each its stated id under model.vocab in {model.file} too."
    return f"Number the tokens in {file} without a gap, after the last id of {model.file}."
