"""Generation that does not stop where an answer ends."""

import re
from collections.abc import Iterator
from pathlib import Path

from inspector.analysis.find.check import markers
from inspector.analysis.find.check.model import Model
from inspector.analysis.find.check.problems import NotApplicableError, Problem, Severity
from inspector.analysis.find.check.special_tokens import overruled
from inspector.loaders.model import config, folder
from inspector.loaders.model.settings import StatedIds

_CHAT_MODEL = re.compile(r"(?i)instruct|chat|[-_ ](it|sft|dpo)\b")
_STOP_AFTER_TURN = ("gemma", "gemma2")
"""Chat models of these types write their stop token after the token that ends a turn."""
_RUNS_ON = "so the model writes on until it reaches the length limit"


def stop_token(model: Model) -> Iterator[Problem]:
    settings = model.settings
    if settings.ignores(folder.GENERATION, config.NAME, folder.TOKENIZER):
        raise NotApplicableError("a config file is damaged")
    if not model.has_all_files and folder.GENERATION not in (f.name for f in settings.files):
        raise NotApplicableError(f"{folder.GENERATION} is not cached")
    if settings.only_reads:
        raise NotApplicableError("the model writes no text")
    stop = settings.stop or _tokenizer_s_stop(model)
    if stop is None:
        raise NotApplicableError("no stop token is named")
    yield from overruled(model, "eos_token")
    if problem := _nowhere(model, stop) or _turn_end(model, stop):
        yield problem
    else:
        yield from _disagreements(model, stop)


def _tokenizer_s_stop(model: Model) -> StatedIds | None:
    token, token_id = model.token("eos_token"), model.token_id("eos_token")
    return StatedIds((token_id,), token.file, token.key) if token and token_id is not None else None


def _nowhere(model: Model, stop: StatedIds) -> Problem | None:
    """Report it if generation has no stop token, or only ids that no token has."""
    known = {*model.special_ids.values()}
    if any(token_id in model.vocabulary or token_id in known for token_id in stop.ids):
        return None
    if not (model.settings.generates or model.chat) or model.settings.stop_strings:
        return None
    own = _tokenizer_s_stop(model)
    others = [i for stated in model.settings.ids.get("eos", []) for i in stated.ids if i in known]
    meant = _turn_enders(model)[:1] or (list(own.ids) if own else others)
    if stop.ids:
        cause = f"{stop.file} stops generation at id {stop.ids[0]}, which no token has"
    elif stop.file == folder.GENERATION:
        cause = f"{stop.file} has no {stop.key}, and transformers looks nowhere else"
    else:
        cause = f"{stop.file} names no stop token"
    fix = f"Set {stop.key} in {stop.file} to {meant[0] if meant else 'the token that ends a text'}."
    # A model of several parts with code of its own, such as InternVL, gives the stop token there.
    own_code = "auto_map" in model.settings.config.values and model.settings.config.text_section
    effect = f"{_RUNS_ON}, unless its own code stops it" if own_code else _RUNS_ON
    severity: Severity = "error" if meant and not own_code else "warning"
    return Problem(severity, f"{cause}, {effect}.", fix, stop.file, [*meant, *stop.ids])


def _turn_enders(model: Model) -> list[int]:
    """Return the special tokens after the last answer. In some templates the next turn ends it."""
    after_last, between = (model.chat and model.chat.after_answers()) or ("", "")
    return markers.tokens_in(model, after_last) or markers.tokens_in(model, between)


def _turn_end(model: Model, stop: StatedIds) -> Problem | None:
    """Compare the tokens with which the chat template ends an answer with the stop tokens."""
    chat = model.chat
    after = chat.after_answers() if chat else None
    if chat is None or after is None:
        return None
    after_last, between = after
    if any(text in after_last + between for text in model.settings.stop_strings):
        return None
    enders = _turn_enders(model)
    stopping = [token_id for token_id in enders if token_id in stop.ids]
    if set(stopping) & {*enders[:1], *markers.tokens_in(model, between)}:
        return None
    if not markers.tokens_in(model, after_last) and not _is_named(model, enders[:1]):
        if after_last.lstrip().startswith(tuple(markers.strays_in(model, after_last))):
            return None  # the template's own check names that marker
        return Problem(
            "warning",
            f"The chat template does not end an answer with {model.labels(stop.ids)} or another "
            "stop token, so a model that is trained with it does not learn to stop.",
            "Write the stop token after each answer, or give your server a stop string.",
            chat.template.file,
            stop.ids,
        )
    message = (
        f"The chat template ends a turn with {model.label(enders[0])}, but {stop.file} stops only "
        f"at {model.labels(stop.ids)}"
    )
    # A later token may still stop it, and without a config the model's own ids are unknown.
    is_sure = not stopping and model.settings.stop is not None and _must_stop_at(model, enders[0])
    effect = f", {_RUNS_ON}." if is_sure else ". A model that was tuned for chat may not stop."
    fix = _stop_at(model, stop, enders[0])
    ids = [enders[0], *stop.ids]
    return Problem("error" if is_sure else "warning", message + effect, fix, stop.file, ids)


def _is_named(model: Model, ids: list[int]) -> bool:
    """Whether some file gives one of these tokens the role of stopping or padding."""
    by_role = model.settings.ids
    stated = [*by_role.get("eos", []), *by_role.get("pad", [])]
    named = {model.token_id("eos_token"), model.token_id("pad_token")}
    return not named.union(*(found.ids for found in stated)).isdisjoint(ids)


def _must_stop_at(model: Model, ender: int) -> bool:
    """Whether generation has to stop at this token, with which the template ends a turn.

    A base model may ship the template of its chat model, and rightly stop at another token.
    """
    if model.settings.library == "llama.cpp" or _is_named(model, [ender]):
        return True
    if model.settings.config.setting("model_type") in _STOP_AFTER_TURN:
        return False
    names = [model.settings.title, Path(model.vocabulary.name).name]
    if model.settings.folder:
        names.append(model.settings.folder.absolute().name)
    return any(map(_CHAT_MODEL.search, names))


def _stop_at(model: Model, stop: StatedIds, token_id: int) -> str:
    if model.settings.library == "llama.cpp":
        return f"Set {stop.key} to {token_id}, with gguf-new-metadata or a new conversion."
    if model.settings.stop is None:
        return f"Set eos_token_id in {folder.GENERATION} to {[token_id, *stop.ids]}."
    kept = [i for i in stop.ids if i in model.vocabulary.reserved]
    return f"Set {stop.key} in {stop.file} to {[token_id, *kept] if kept else token_id}."


def _disagreements(model: Model, stop: StatedIds) -> Iterator[Problem]:
    """Find the files whose stop token is not one at which generation stops."""
    settings, own = model.settings, _tokenizer_s_stop(model)
    writes = settings.generates or model.chat is not None
    ends_turns = not set(_turn_enders(model)).isdisjoint(stop.ids)
    for other in [*filter(None, [own]), *settings.ids.get("eos", [])]:
        if not other.ids or not stop.ids or not set(other.ids).isdisjoint(stop.ids):
            continue
        message = (
            f"{stop.file} stops generation at {model.labels(stop.ids)}, but {other.key} in "
            f"{other.file} is {model.labels(other.ids)}."
        )
        ids = [*stop.ids, *other.ids]
        stops_at_text = not any(i in model.special_ids.values() for i in stop.ids)
        if not writes:
            fix = f"Nothing, unless you generate with it. Then set {stop.key} to {other.ids[0]}."
            yield Problem("note", message, fix, stop.file, ids)
        elif ends_turns or other is not own:
            effect = f" A server or trainer that goes by {other.key} gets the wrong one."
            fix = f"Set {other.key} in {other.file} to {model.label(stop.ids[0])}."
            yield Problem("warning", message + effect, fix, other.file, ids)
        else:
            severity: Severity = "error" if stops_at_text else "warning"
            effect = " The model ends a text with only one of them, and may never stop."
            yield Problem(
                severity, message + effect, _stop_at(model, stop, other.ids[0]), stop.file, ids
            )
            return  # the other files would only repeat this
