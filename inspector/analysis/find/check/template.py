"""Chat templates that do not render, or that lose or garble a part of the conversation."""

import re
from collections.abc import Iterator

from inspector.analysis.find.check import chats, markers
from inspector.analysis.find.check.chats import Conversation, Rendered
from inspector.analysis.find.check.model import Model
from inspector.analysis.find.check.problems import NotApplicableError, Problem, Severity, quoted
from inspector.core.errors import nearest
from inspector.core.wording import some

_RESTORE = "Correct the template, or restore it from the model that this one is based on."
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
        if problem := _unusable(rendered):
            yield problem
            continue
        yield from _partly_usable(rendered)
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


def _unusable(rendered: Rendered) -> Problem | None:
    """Find a template that serves no conversation. A named one may want input that we lack."""
    file, failures = rendered.template.file, list(rendered.failures.values())
    broken = next((failure for failure in failures if failure.kind in ("syntax", "limit")), None)
    severity: Severity = "error" if broken or rendered.template.name == "default" else "note"
    if broken and broken.kind == "limit":
        message = f"was stopped, because {broken.reason}. It can hang a server."
    elif broken:
        message = f"is not valid Jinja ({quoted(broken.reason, 120)}), so every chat fails."
    elif not rendered.plain_texts:
        message = f"fails on every ordinary conversation: {quoted(failures[0].reason, 120)}."
    elif not any(chats.QUESTION in text for text in rendered.plain_texts):
        message = "leaves out what the user writes, so the model never sees it."
        if chats.SYSTEM in rendered.texts.get("system", ""):  # a reranker has roles of its own
            severity = "warning" if severity == "error" else severity
    else:
        return None
    return Problem(severity, f"{_name(rendered)} {message}", _RESTORE, file)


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
            yield Problem("note", f"The chat template refuses {what}", "Don't send one.", file)
        else:
            severity: Severity = "warning" if name == "system" else "error"
            yield Problem(severity, f"The chat template fails on {what}", _RESTORE, file)
    if chats.SYSTEM not in rendered.texts.get("system", chats.SYSTEM):
        yield Problem(
            "note",
            "The chat template leaves out a system turn without a word.",
            "Put instructions in the user's first turn.",
            file,
        )


def _misspelled_prompt(rendered: Rendered) -> Iterator[Problem]:
    """The words that ask for an answer should be those that stand before an earlier answer."""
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
