"""Ids for which the model has no row of embeddings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inspector.analysis.find.check.model import Model
from inspector.analysis.find.check.problems import NotApplicableError, Problem
from inspector.core.wording import count
from inspector.loaders.model import config
from inspector.sources.weights import input_rows

_REPLACED = re.compile(r"(?i)mask|image|img|vision|video|audio")
"""Such a token is replaced before the model sees it, or serves only in pre-training."""


class _Size(NamedTuple):
    rows: int
    file: str


def beyond_model(model: Model) -> Iterator[Problem]:
    if model.vocabulary.format == "ctc":
        raise NotApplicableError("the model takes no text")
    stated, stored = _stated(model), _stored(model)
    size = stored or stated
    if size is None:
        raise NotApplicableError("no vocab_size and no weights")
    if stated and stored and stated.rows != stored.rows:
        yield Problem(
            "error" if stated.rows > stored.rows else "warning",
            f"{stated.file} gives a vocab_size of {stated.rows:,}, but {stored.file} has "
            f"{stored.rows:,} rows of embeddings. Most models then fail to load.",
            f"Set vocab_size in {stated.file} to {stored.rows}, or resize the embeddings.",
            stated.file,
        )
    yield from _beyond(model, size)


def _stated(model: Model) -> _Size | None:
    rows = model.settings.config.vocab_size
    if rows and model.settings.config.values.get("model_type") == "mllama":
        rows += 8  # Llama 3.2 Vision embeds more tokens than it can write
    return _Size(rows, config.NAME if model.settings.folder else model.file) if rows else None


def _stored(model: Model) -> _Size | None:
    """Read the weights' header. A far smaller matrix embeds something else, such as sounds."""
    found = input_rows(model.settings.folder) if model.settings.folder else None
    return _Size(*found) if found and found[0] > len(model.vocabulary) // 2 else None


def _beyond(model: Model, size: _Size) -> Iterator[Problem]:
    vocabulary = model.vocabulary
    ordinary = (vocabulary.ids[index] for index in vocabulary.ordinary_indexes)
    beyond = sorted(i for i in {*ordinary, *model.special_ids.values()} if i >= size.rows)
    replaced = {i for text, i in model.special_ids.items() if _REPLACED.search(text)}
    if beyond:
        is_harmless = replaced.issuperset(beyond)
        has = "has" if len(beyond) == 1 else "have"
        named = [token for token in model.missing if model.special_ids.get(token.text) in beyond]
        fix = (
            f"Call resize_token_embeddings({beyond[-1] + 1}) on the model, and train the new rows."
        )
        if len(named) == len(beyond):
            fix = f"Set {named[0].key} in {named[0].file} to a token that the vocabulary has."
        yield Problem(
            "warning" if is_harmless else "error",
            f"{model.labels(beyond)} {has} no embedding: by {size.file} the model has "
            f"{count(size.rows, 'row')}. A text or batch with such an id crashes it.",
            "Keep it out of your texts." if is_harmless else fix,
            size.file,
            beyond,
        )
    for stated in model.settings.ids.get("pad", []):
        if outside := [i for i in stated.ids if i >= size.rows and i not in beyond]:
            yield Problem(
                "error",
                f"{stated.key} in {stated.file} is {outside[0]}, but the model has "
                f"{count(size.rows, 'row')} of embeddings. It fails on loading or on a batch.",
                f"Set {stated.key} in {stated.file} to the id of the tokenizer's pad token.",
                stated.file,
                outside,
            )
