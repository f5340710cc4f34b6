"""The vocabularies that are known by name, and the hashes that identify them."""

import re
from dataclasses import replace

from inspector.sources.catalogue.known import Known
from inspector.sources.catalogue.models import MODELS
from inspector.sources.catalogue.openai import ENCODINGS

__all__ = [
    "BY_NAME",
    "CATALOGUE",
    "Known",
    "all_names",
    "first_with_same_tokens",
    "look_up",
    "models_using",
]

CATALOGUE = (*ENCODINGS, *MODELS, Known(name="sample", about="a small built-in example"))

BY_NAME = {name: known for known in CATALOGUE for name in (known.name, *known.aliases.split())}

_SEPARATORS = re.compile(r"[-_ ]")
_BY_BARE_NAME = {_SEPARATORS.sub("", name): known for name, known in BY_NAME.items()}

_SNAPSHOT = re.compile(
    r"gpt-5(?=\.\d)|(gpt-(3\.5|4\.1|4\.5|5)|chatgpt-4o|o1|o3|o4-mini|text-embedding-3)(?=-)"
)
"""The start of a snapshot's name, which is itself a name in `BY_NAME`."""


def look_up(name: str) -> Known | None:
    """Return the entry for one of our names, or for an OpenAI model's name.

    Case is ignored. So are hyphens in our names: `Llama-3` is `llama3`.
    """
    name = name.lower()
    if name.startswith("ft:"):
        # A fine-tune has its base model's tokens. tiktoken itself takes ft:gpt-4.1 for GPT-4.
        name = name.split(":")[1]
    if known := _BY_BARE_NAME.get(_SEPARATORS.sub("", name)):
        return known
    if re.search(r"[/\\]|\.[a-z]+$", name):  # gpt-4-vocab.json is a file, even if it is missing
        return None
    if name.startswith("gpt-oss-"):  # each size has weights of its own
        return replace(BY_NAME["gpt-oss"], repository=f"openai/{name}")
    from tiktoken import encoding_name_for_model

    try:
        return BY_NAME.get(encoding_name_for_model(name))
    except KeyError:  # a model that is newer than the installed tiktoken, such as gpt-5.1
        snapshot = _SNAPSHOT.match(name)
        return BY_NAME[snapshot[0]] if snapshot else None


def all_names() -> dict[str, Known]:
    """Return `BY_NAME` together with the model names that tiktoken lists."""
    from tiktoken.model import MODEL_TO_ENCODING

    models = MODEL_TO_ENCODING.items()
    return BY_NAME | {model: BY_NAME[encoding] for model, encoding in models if encoding in BY_NAME}


def models_using(name: str | None) -> list[str]:
    """Return the models that use a known vocabulary, the best known first: GPT-4o, GPT-4.1, …"""
    known = BY_NAME.get(name or "")
    return known.about.split(", ") if known and known.released else []


def first_with_same_tokens(known: Known) -> Known:
    """Return the entry that a file with these ordinary tokens is recognised as."""
    return next((other for other in CATALOGUE if other.digest == known.digest != ""), known)
