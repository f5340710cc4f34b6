"""Chat templates that do not render, or that lose or garble a part of the conversation."""

import re
from collections.abc import Iterator

from inspector.analysis.find.check import chats, markers
from inspector.analysis.find.check.chats import Conversation, Rendered
from inspector.analysis.find.check.model import Model
from inspector.analysis.find.check.problems import NotApplicableError, Problem, Severity, quoted
from inspector.core.errors import nearest
from inspector.core.wording import listed, some

_RESTORE = "Correct the template, or restore it from the model that this one is based on."
_CONDITION = re.compile(r"\{%[-+]?\s*if\b")
_DEFINED = re.compile(r"\b(?:set|for|macro)\s+(\w+)")
_MOST_NAMES = 1000
_KINDS: dict[Conversation, str] = {
    "question": "a conversation with no system turn",
    "dialogue": "a conversation of several turns",
    "system": "a system turn",
    "tools": "a tool call",
}


def template(model: Model) -> Iterator[Problem]:
    settings = model.settings
    if not settings.templates:
        raise NotApplicableError("no chat template")
    yield from _choice(model)
    for rendered in model.rendered:
        if problem := _needs_llama_cpp(model, rendered) or _unusable(rendered):
            yield problem
            continue
        yield from _partly_usable(rendered)
        yield from _lost_turns(rendered)
        yield from _misspelled_prompt(rendered)
    yield from markers.split_markers(model)


def _name(rendered: Rendered) -> str:
    name = rendered.template.name
    return "The chat template" if name == "default" else f"The chat template {quoted(name)}"


def _choice(model: Model) -> Iterator[Problem]:
    """Find where it is unclear which template a server will use."""
    templates = model.settings.templates
    if all(template.name != "default" for template in templates):
        names = some([quoted(template.name) for template in templates])
        yield Problem(
            "warning",
            f"None of the chat templates ({names}) is the default, so a chat fails unless it "
            "names one.",
            "Name one of them default.",
            templates[0].file,
        )
    used = {template.name: template for template in templates}
    for other in model.settings.overruled_templates:
        if other.name in used and used[other.name].text.strip() != other.text.strip():
            yield Problem(
                "warning",
                f"{used[other.name].file} and {other.file} hold different chat templates. "
                "transformers uses the first, and older tools read only the second.",
                f"Delete chat_template from {other.file}, or make the two the same.",
                other.file,
            )


def _needs_llama_cpp(model: Model, rendered: Rendered) -> Problem | None:
    """Report a GGUF's template that fails in Jinja, but may work in llama.cpp.

    llama.cpp's engine has more filters and functions than Jinja, and lets lists be changed.
    """
    if model.settings.library != "llama.cpp":
        return None
    for name, (kind, reason) in rendered.failures.items():
        is_lacking = "No filter named" in reason or "No test named" in reason
        if name in ("question", "dialogue") and (kind == "crash" or is_lacking):
            return Problem(
                "warning" if rendered.template.name == "default" else "note",
                f"{_name(rendered)} fails in Jinja: {quoted(reason, 120)}. llama.cpp's own engine "
                "allows more, so it may work there.",
                "Try a chat in llama.cpp. If that fails too, correct the template.",
                rendered.template.file,
            )
    return None


def _unusable(rendered: Rendered) -> Problem | None:
    """Find a template that serves no ordinary conversation."""
    name, file, failures = _name(rendered), rendered.template.file, rendered.failures.values()
    for kind, reason in failures:
        if kind == "limit":
            message = f"{name} was stopped, because {reason}. It can hang a server."
            return Problem("error", message, _RESTORE, file)
        if kind == "syntax":
            message = f"{name} is not valid Jinja ({quoted(reason, 120)}), so every chat fails."
            return Problem("error", message, _RESTORE, file)
    if any(chats.QUESTION in text for text in rendered.plain_texts):
        return None
    if rendered.plain_texts:
        message = f"{name} leaves out what the user writes, so the model never sees it."
    else:
        reason = quoted(rendered.failures["question"].reason, 120)
        message = f"{name} fails on an ordinary conversation: {reason}."
    if not _may_want_other_input(rendered):
        return Problem("error", message, _RESTORE, file)
    fix = "Nothing, if it is meant for input of its own kind. Otherwise, correct it."
    return Problem("warning" if rendered.template.name == "default" else "note", message, fix, file)


def _may_want_other_input(rendered: Rendered) -> bool:
    """Whether the template may fail on a plain chat because it is meant for other input.

    Templates for tools, ranking, translation or speech are like that.
    """
    source, failure = rendered.template.text, rendered.failures.get("question")
    if rendered.template.name != "default" or chats.QUESTION in rendered.texts.get("tools", ""):
        return True
    if failure is None:  # a reranker has roles of its own, beside the system's
        return chats.SYSTEM in rendered.texts.get("system", "") and "document" in source
    if "messages" not in source:
        return False
    if failure.kind == "refusal":
        return bool(_CONDITION.search(source.partition("raise_exception")[0]))
    if undefined := re.fullmatch(r"'(\w+)' is undefined", failure.reason):
        name = undefined[1]
        others = {*_DEFINED.findall(source)[:_MOST_NAMES], "messages"} - {name}
        return not (name.endswith("_token") or f"{name}(" in source or nearest(name, others, 0.9))
    return False


def _partly_usable(rendered: Rendered) -> Iterator[Problem]:
    """Find the conversations that fail. Many sound templates know no tools."""
    if rendered.template.name != "default":
        return
    file = rendered.template.file
    for name, failure in rendered.failures.items():
        what = f"{_KINDS[name]}: {quoted(failure.reason, 120)}."
        if name == "tools" and "tools" not in rendered.template.text:
            continue
        if failure.kind == "refusal" or name == "tools":
            verb = "refuses" if failure.kind == "refusal" else "fails on"
            fix = "Nothing, unless you need to send one."
            yield Problem("note", f"The chat template {verb} {what}", fix, file)
        else:
            severity: Severity = "warning" if name == "system" else "error"
            yield Problem(severity, f"The chat template fails on {what}", _RESTORE, file)
    if chats.SYSTEM not in rendered.texts.get("system", chats.SYSTEM):
        yield Problem(
            "note",
            "The chat template silently leaves out a system turn.",
            "Put instructions in the user's first turn.",
            file,
        )


def _lost_turns(rendered: Rendered) -> Iterator[Problem]:
    """Warn if the template leaves turns out. A model for single turns may mean to."""
    dialogue = rendered.texts.get("dialogue")
    turns = {chats.ANSWER: "the model's earlier answers", chats.LAST_QUESTION: "later questions"}
    lost = [what for text, what in turns.items() if dialogue is not None and text not in dialogue]
    if lost and rendered.template.name == "default":
        yield Problem(
            "warning",
            f"The chat template leaves out {listed(lost)}, so the model can't follow a dialogue.",
            "Unless it is meant for single turns, correct the roles that the template looks for.",
            rendered.template.file,
        )


def _misspelled_prompt(rendered: Rendered) -> Iterator[Problem]:
    """Warn if the template spells the start of an answer in two ways.

    An example is `assistent` before the answer to come, and `assistant` before earlier ones.
    """
    prompt = rendered.texts.get("question", "").partition(chats.QUESTION)[2]
    earlier = rendered.texts.get("dialogue", "").partition(chats.QUESTION)[2]
    asking, usual = (_words(text) for text in (prompt, earlier.partition(chats.ANSWER)[0]))
    for word in sorted(asking - usual)[:20]:
        if meant := nearest(word, sorted(usual - asking)[:20], 0.8):
            yield Problem(
                "warning",
                f"{_name(rendered)} asks for an answer with '{word}', but starts earlier answers "
                f"with '{meant[0]}'. The model was probably trained on only one of them.",
                "Spell both as in training.",
                rendered.template.file,
            )


def _words(text: str) -> set[str]:
    return set(re.findall(r"\b[A-Za-z]{4,20}\b", markers.MARKER.sub(" ", text)))
