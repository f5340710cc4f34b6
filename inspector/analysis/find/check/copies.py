"""Copies of the vocabulary in one folder that do not agree."""

from collections.abc import Iterator
from pathlib import Path

from inspector.analysis.find.check import samples
from inspector.analysis.find.check.model import Model
from inspector.analysis.find.check.problems import NotApplicableError, Problem, Severity
from inspector.core.errors import InspectorError
from inspector.core.merges import ListedMerges
from inspector.core.rules import NoRules
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count
from inspector.loaders.detect import load_file
from inspector.loaders.model.copies import copies_beside

_WITHOUT_RULES = ("vocab.json", "vocab.txt", "tiktoken")
"""These files hold tokens and merges alone, so only those can differ."""
_MOST_TRIED = 200


def copies(model: Model) -> Iterator[Problem]:
    files = model.vocabulary.source.files
    others = copies_beside(files)
    if not others:
        raise NotApplicableError("only one")
    for path in others:
        name = path.relative_to(files[0].parent).as_posix()
        try:
            copy = load_file(path)
        except InspectorError as error:
            yield _unreadable(path, name, error)
            continue
        if model.vocabulary.mask:
            copy = copy.masking((), model.vocabulary.mask)
        if found := _disagreement(model, copy):
            severity, what, ids = found
            yield Problem(
                severity,
                f"{model.file} and {name} {what}. Which ids the model gets depends on the library.",
                "Delete the one that the model was not trained with, or write it again from the "
                "other.",
                name,
                ids,
            )


def _unreadable(path: Path, name: str, error: InspectorError) -> Problem:
    cause = error.cause.replace(str(path), name)
    message = f"{cause}. A library that prefers this copy fails."
    return Problem("warning", message, "Download it again, or delete it.", name)


def _ids(vocabulary: Vocabulary) -> dict[bytes, int]:
    identities, ids = vocabulary.identities, vocabulary.ids
    return {identities[index]: ids[index] for index in vocabulary.ordinary_indexes}


def _disagreement(model: Model, copy: Vocabulary) -> tuple[Severity, str, list[int]] | None:
    own, theirs = _ids(model.vocabulary), _ids(copy)
    if own.keys() == theirs.keys():
        return _moved(model, copy, own, theirs) or _cut_otherwise(model, copy)
    return _cut_otherwise(model, copy) or _moved(model, copy, own, theirs)  # the first says more


def _moved(
    model: Model, copy: Vocabulary, own: dict[bytes, int], theirs: dict[bytes, int]
) -> tuple[Severity, str, list[int]] | None:
    """Find tokens with other ids. Classes such as XLM-R's shift all of SentencePiece's alike."""
    shifts = {key: theirs[key] - token_id for key, token_id in own.items() if key in theirs}
    has_layout = "sentencepiece" in (model.vocabulary.format, copy.format)
    moved = [key for key, shift in shifts.items() if shift]
    if not moved or (has_layout and len(set(shifts.values())) == 1):
        return None
    example = f"{model.label(own[moved[0]])} is {theirs[moved[0]]} in the second"
    return (
        "error",
        f"give {count(len(moved), 'token')} different ids: {example}",
        [own[k] for k in moved],
    )


def _cut_otherwise(model: Model, copy: Vocabulary) -> tuple[Severity, str, list[int]] | None:
    own = model.vocabulary
    telling = [*_only_in(own, copy), *_only_in(copy, own), *_merged_otherwise(own, copy)]
    if not telling and {own.format, copy.format}.intersection(_WITHOUT_RULES):
        return None
    if not model.can_encode or isinstance(copy.rules, NoRules) or copy.rules.stand_in:
        return ("warning", "hold different tokens or merges", []) if telling else None
    sure, unsure = [*telling, *samples.sentences("en")], samples.foreign_sentences()
    if own.byte_level and copy.byte_level and not (own.guess or copy.guess):
        sure += samples.PATTERN_TEXTS
    # SentencePiece and tokenizers are known to normalize some marks differently.
    tries: list[tuple[Severity, list[str]]] = [("error", sure), ("note", unsure)]
    for severity, texts in tries:
        if found := samples.first_difference(model.matching, copy, texts):
            return severity, f"cut '{found.text}' differently: {found.first} and {found.second}", []
    return None


def _only_in(a: Vocabulary, b: Vocabulary) -> list[str]:
    """Return the texts of some ordinary tokens of `a` that `b` lacks."""
    known = set(b.identities)
    return _texts(a, [i for i in a.ordinary_indexes if a.identities[i] not in known])


def _merged_otherwise(a: Vocabulary, b: Vocabulary) -> list[str]:
    """Return the texts of some tokens whose merges differ, or stand elsewhere in the list."""
    first, second = a.merges, b.merges
    if not (isinstance(first, ListedMerges) and isinstance(second, ListedMerges)):
        return []
    if first.ids == second.ids:
        return []
    ours, theirs = (list(zip(*merges.ids, strict=True)) for merges in (first, second))
    odd = set(ours) ^ set(theirs) or {x for x, y in zip(ours, theirs, strict=False) if x != y}
    return _texts(a, [a.index_of(i) for i in sorted({merge[-1] for merge in odd}) if i in a])


def _texts(vocabulary: Vocabulary, indexes: list[int]) -> list[str]:
    texts = (vocabulary.texts[index] for index in indexes)
    return [text for text in texts if text and text.strip()][:_MOST_TRIED]
