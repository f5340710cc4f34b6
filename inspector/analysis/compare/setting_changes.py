"""Changes in a model's settings: its start, stop and pad tokens, its templates and its lengths."""

import json
from itertools import zip_longest

from inspector.analysis.compare import pipeline
from inspector.analysis.compare.comparison import ChangeRow, Comparison
from inspector.analysis.find.check.chats import Rendered
from inspector.analysis.find.check.model import Model
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import clipped, listed
from inspector.loaders.model.settings import Role

_ROLES: dict[Role, str] = {"bos": "start token", "eos": "stop token", "pad": "pad token"}
_CONTEXT = 15


def compare_settings(a: Vocabulary, b: Vocabulary, found: Comparison) -> None:
    """Add a change for each setting that both state differently, and a note for the others."""
    models = Model(a), Model(b)
    _compare_loaded_ids(*models, found)
    first, second = (_settings(model, other) for model, other in (models, models[::-1]))
    for (what, key), before in first.items():
        if (after := second.get((what, key), before)) != before:
            found.add(what, f"{key}: {before}", f"{key}: {after}")
    if models[0].settings.library != models[1].settings.library:
        _compare_with_gguf(*models, found)
    _compare_templates(*models, found)
    stated = [
        [*dict.fromkeys(what for what, _ in values), *_templates(model)]
        for model, values in zip(models, (first, second), strict=True)
    ]
    for model, own, others in zip(models, stated, stated[::-1], strict=True):
        name = model.vocabulary.name
        if alone := [what for what in own if what not in others]:
            found.notes.append(f"Not counted: only {name} states the {listed(alone)}.")
        for damage in model.settings.damaged:
            if damage.ignored:
                found.notes.append(f"Not compared: in {name}, {damage.cause}")


def _compare_loaded_ids(a: Model, b: Model, found: Comparison) -> None:
    """Find the added tokens for which the files agree, and the loaded tokenizers do not."""
    for text in dict.fromkeys(m.content for x in (a, b) for m in x.vocabulary.source.moved_ids):
        before, after = a.special_ids.get(text), b.special_ids.get(text)
        is_listed = a.stated_ids.get(text) != b.stated_ids.get(text)
        if before != after and not is_listed:
            first, second = _on_loading(before, text), _on_loading(after, text)
            found.changes.append(
                ChangeRow(what="moved id", a=first, b=second, id_a=before, id_b=after)
            )


def _on_loading(token_id: int | None, text: str) -> str | None:
    return None if token_id is None else f"{token_id} {clipped(text, 40)} on loading"


def _settings(model: Model, other: Model) -> dict[tuple[str, str], str]:
    """Describe each setting that a model states, under the kind of change and its own name."""
    settings, values = model.settings, {}
    is_same_kind = settings.library == other.settings.library
    for role, what in _ROLES.items():
        token = settings.named.get(f"{role}_token")
        if token and (settings.library == "transformers" or settings.ids[role]):
            # A GGUF may name any of the stop tokens, so those are compared in their own way.
            values[what, f"{role}_token"] = token.text if is_same_kind or role != "eos" else ""
    if is_same_kind:
        ids = {role: stated[0].ids for role, stated in settings.ids.items() if stated}
        if settings.stop:
            ids["eos"] = settings.stop.ids
        for role, own in ids.items():
            values[_ROLES[role], f"{role}_token_id"] = ", ".join(map(str, sorted(own))) or "none"
    adds, file = settings.adds_start, pipeline.tokenizer_json(model.vocabulary)
    if file is not None and not is_same_kind:
        adds = bool(pipeline.added_ids(file)[0])
    if adds is not None and ("start token", "bos_token") in values:
        values["start token", "add_bos_token"] = json.dumps(adds)
    if file is not None and other.vocabulary.format == "tokenizer.json":
        for what in ("truncation", "padding"):
            values[what, "tokenizer.json"] = json.dumps(file.get(what), sort_keys=True)
    for key, value in settings.lengths.items():
        values["padding" if key == "padding_side" else "truncation", key] = str(value)
    return values


def _compare_with_gguf(a: Model, b: Model, found: Comparison) -> None:
    """llama.cpp also stops at tokens that it knows by name, so the lists are seldom equal."""
    gguf, folder = (a, b) if a.settings.library == "llama.cpp" else (b, a)
    stop, named = folder.settings.stop, folder.token_id("eos_token")
    wanted = {*(stop.ids if stop else ()), *([] if named is None else [named])}
    own = {token_id for stated in gguf.settings.ids["eos"] for token_id in stated.ids}
    if not wanted or not own or gguf.settings.stop is None:
        return
    if wanted.isdisjoint(own):
        before, after = (x.labels(sorted(own if x is gguf else wanted)) for x in (a, b))
        found.add("stop token", before, after)
    elif passed := sorted(wanted.difference(gguf.settings.stop.ids)):
        found.notes.append(f"Not counted: the GGUF does not stop at {folder.labels(passed)}.")


def _templates(model: Model) -> dict[str, str]:
    return {_what(template.name): template.text for template in model.settings.templates}


def _what(name: str) -> str:
    return "chat template" if name == "default" else f"chat template {clipped(name, 20)}"


def _compare_templates(a: Model, b: Model, found: Comparison) -> None:
    """Templates that are written differently count as changed if a test chat shows it."""
    first, second = _templates(a), _templates(b)
    for what in (what for what in first if first[what] != second.get(what, first[what])):
        before, after = (
            next((_outcomes(r) for r in x.rendered if _what(r.template.name) == what), {})
            for x in (a, b)
        )
        if not before or not after:  # an earlier template had to be stopped
            found.add("chat template", *_excerpts(first[what], second[what]))
        elif name := next((name for name in before if before[name] != after[name]), None):
            found.add("chat template", *_excerpts(before[name], after[name]))
        else:
            found.notes.append(
                f"The {what} is written differently, but renders each test conversation alike."
            )


def _outcomes(rendered: Rendered) -> dict[str, str]:
    failures = {name: f"fails: {failure.reason}" for name, failure in rendered.failures.items()}
    return {str(name): text for name, text in (rendered.texts | failures).items()}


def _excerpts(before: str, after: str) -> tuple[str, str]:
    """Return the two texts from just before their first difference."""
    pairs = enumerate(zip_longest(before, after))
    start = max(next(place for place, (old, new) in pairs if old != new) - _CONTEXT, 0)
    first, second = ("…" * bool(start) + clipped(text[start:], 70) for text in (before, after))
    return first, second
