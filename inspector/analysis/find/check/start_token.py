"""A start token that is added twice, or on which the files disagree."""

from collections.abc import Iterator

from inspector.analysis.compare import pipeline
from inspector.analysis.find.check.model import Model
from inspector.analysis.find.check.problems import NotApplicableError, Problem, quoted
from inspector.analysis.find.check.special_tokens import overruled
from inspector.loaders.model.folder import TOKENIZER
from inspector.loaders.tokenizer_classes import ADD_A_START

_ADD_BY_SETTING = ("llama", "codellama", "gemma", "cohere", "gptneox")
"""The classes of transformers 4 that rebuild the post-processor from `add_bos_token`."""


def start_token(model: Model) -> Iterator[Problem]:
    start, added = model.token_id("bos_token"), _added_before(model)
    if start is None and not added:
        raise NotApplicableError("no start token is named")
    yield from overruled(model, "bos_token")
    yield from _wrong_ids(model)
    yield from _twice(model, added)
    if start is not None:
        yield from _setting(model, start, added)
        yield from _other_ids(model, start, added)


def _added_before(model: Model) -> list[int]:
    """Return the ids that the tokenizer puts before each text."""
    if (settings := pipeline.tokenizer_json(model.vocabulary)) is not None:
        return pipeline.added_ids(settings)[0]
    start, adds = model.token_id("bos_token"), model.settings.adds_start
    if adds is None:
        adds = model.settings.class_stem in ADD_A_START
    return [start] if adds and start is not None else []


def _wrong_ids(model: Model) -> Iterator[Problem]:
    """Find the tokens that the post-processor adds with a wrong id. The library never checks."""
    for text, token_id in pipeline.added_names(
        pipeline.tokenizer_json(model.vocabulary) or {}
    ).items():
        real = model.special_ids.get(text)
        if real is not None and real != token_id:
            yield Problem(
                "error",
                f"The post-processor adds {quoted(text)} to each text as id {token_id}, but its id "
                f"is {real}. The model gets {model.label(token_id)} in its place.",
                f"Change {token_id} to {real} under post_processor in {model.file}.",
                model.file,
                [real, token_id],
            )


def _twice(model: Model, added: list[int]) -> Iterator[Problem]:
    if added[1:] and added[0] == added[1]:
        yield Problem(
            "error",
            f"The post-processor puts {model.label(added[0])} twice before each text.",
            f"Remove one under post_processor in {model.file}.",
            model.file,
            added[:1],
        )
    chat, start = model.chat, added[0] if added else model.token_id("bos_token")
    name = next((text for text, i in model.special_ids.items() if i == start), None)
    if chat is None or start is None or name is None:
        return
    if any(text.startswith(name * 2) for text in chat.plain_texts):
        yield Problem(
            "warning",
            f"The chat template writes {model.label(start)} twice at the start, which the model "
            "is unlikely to have seen in training.",
            "Remove one from the template.",
            chat.template.file,
            [start],
        )
    elif added and any(text.startswith(name) for text in chat.plain_texts):
        flag = "add_special" if model.settings.library == "llama.cpp" else "add_special_tokens"
        yield Problem(
            "note",
            f"The chat template and the tokenizer each add {model.label(start)}, so a chat that "
            "is rendered first and encoded later starts with two.",
            f"Encode a rendered chat with {flag} set to false.",
            chat.template.file,
            [start],
        )


def _setting(model: Model, start: int, added: list[int]) -> Iterator[Problem]:
    """Compare `add_bos_token` with what tokenizer.json does."""
    wanted = model.settings.adds_start
    if wanted is None or wanted == (start in added) or (added and start not in added):
        return
    heeded = model.settings.class_stem in _ADD_BY_SETTING
    effect = (
        "transformers 4 follows the setting and 5 the file, so they give different ids."
        if heeded
        else "transformers follows the file, and a conversion to GGUF may follow the setting."
    )
    yield Problem(
        "warning" if heeded else "note",
        f"add_bos_token is {str(wanted).lower()} in {TOKENIZER}, but {model.file} "
        f"{'does not add' if wanted else 'adds'} {model.label(start)}. {effect}",
        "Make add_bos_token and post_processor both do what was done in training.",
        TOKENIZER,
        [start],
    )


def _other_ids(model: Model, start: int, added: list[int]) -> Iterator[Problem]:
    """Report a `bos_token_id` that is not the tokenizer's start token.

    It is not an error, since that id is used only by converters and to generate with no prompt.
    """
    stated = model.settings.ids.get("bos", [])
    other = next((found for found in stated if not {start, *added} & set(found.ids)), None)
    if other and other.ids:
        yield Problem(
            "warning" if start in added and model.settings.generates else "note",
            f"The tokenizer's start token is {model.label(start)}, but {other.key} in {other.file} "
            f"is {model.labels(other.ids)}. A tool that goes by that starts a text differently.",
            f"Set {other.key} in {other.file} to {start}.",
            other.file,
            [start, *other.ids],
        )
