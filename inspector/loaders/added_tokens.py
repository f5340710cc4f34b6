"""Adding the tokens that a config lists to a vocabulary whose own file lacks them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal, TypeVar

from inspector.core.rules import PipelineRules
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build
from inspector.loaders.companions import Companions

T = TypeVar("T")


def apply(vocabulary: Vocabulary, beside: Companions) -> Vocabulary:
    """Add the config's tokens. If it contradicts the file, add none and say so."""
    contents: dict[int, str] = {}
    kinds: dict[int, Literal["special", "added"]] = {}
    for token_id, content in beside.added.items():
        if token_id in vocabulary.reserved:
            # Fine-tuned models rename spare control tokens. A tokenizer.json has the last word.
            spare = vocabulary.reserved[token_id] == "special" and content in beside.special
            renamed = content != _entry(vocabulary, token_id)
            if spare and renamed and vocabulary.format == "sentencepiece":
                contents[token_id] = content
        elif token_id not in vocabulary:
            contents[token_id] = content
            kinds[token_id] = "special" if content in beside.special else "added"
        elif content != _entry(vocabulary, token_id):
            return build.with_warning(vocabulary, _contradiction(token_id, content))
        elif vocabulary.format not in ("tokenizer.json", "ctc"):  # these know their own kinds
            special = content in beside.special and build.MARKER.fullmatch(content)
            kinds[token_id] = "special" if special else "added"
    if contents:
        vocabulary = with_entries(vocabulary, contents)
    if kinds:
        vocabulary = replace(vocabulary, reserved={**vocabulary.reserved, **kinds})
    return _with_options(vocabulary, beside)


def _with_options(vocabulary: Vocabulary, beside: Companions) -> Vocabulary:
    """Tell the tokenizers library how to match the added tokens, by default after normalizing."""
    rules = vocabulary.rules
    if not isinstance(rules, PipelineRules):
        return vocabulary
    listed = rules.settings.get("added_tokens") or []
    known = {token["id"] for token in listed}
    new = [
        {"id": token_id, "content": content, "normalized": True} | beside.options.get(token_id, {})
        for token_id, content in beside.added.items()
        if token_id not in known and vocabulary.reserved.get(token_id) == "added"
    ]
    if not new:
        return vocabulary
    settings = rules.settings | {"added_tokens": [*listed, *new]}
    return replace(vocabulary, rules=replace(rules, settings=settings))


def note_unnumbered(vocabulary: Vocabulary, beside: Companions) -> Vocabulary:
    """Say which of the config's special tokens have no id. A class may give them one in code."""
    missing = beside.special - {_entry(vocabulary, token_id) for token_id in vocabulary.reserved}
    if missing:
        missing.difference_update(vocabulary.entries or vocabulary.texts)
    if not missing:
        return vocabulary
    names = build.name_some(sorted(missing))
    return build.with_notice(vocabulary, f"No file gives an id to the config's special {names}.")


def with_entries(vocabulary: Vocabulary, contents: Mapping[int, str]) -> Vocabulary:
    """Return the vocabulary with these raw texts at these ids, which may be new."""
    ids = sorted({*vocabulary.ids, *contents})

    def column(old: Sequence[T], new: Mapping[int, T]) -> list[T]:
        by_id = dict(zip(vocabulary.ids, old, strict=True)) | dict(new)
        return list(map(by_id.__getitem__, ids))

    space = vocabulary.spelling.space or " "
    data = {
        token_id: build.encoded(text if build.MARKER.fullmatch(text) else text.replace(space, " "))
        for token_id, text in contents.items()
    }
    entries, scores = vocabulary.entries, vocabulary.scores
    return replace(
        vocabulary,
        ids=ids,
        data=column(vocabulary.data, data),
        entries=entries and column(entries, contents),
        scores=scores and column(scores, dict.fromkeys(contents, 0.0)),
    )


def _entry(vocabulary: Vocabulary, token_id: int) -> str:
    if vocabulary.entries is None:
        return vocabulary[token_id].data.decode("utf-8", "replace")
    return vocabulary.entries[vocabulary.index_of(token_id)]


def _contradiction(token_id: int, content: str) -> str:
    return (
        f"The config gives id {token_id} to {build.name_some([content])}, but this file has "
        "another token there. The model may number its tokens differently, so check the ids."
    )
