"""Whether the names of a classifier's classes tokenize evenly."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TypedDict

from inspector.analysis.result import Result, guess_warnings, rows_of
from inspector.analysis.steps import step
from inspector.core.display import display_text
from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.dropped import describe, dropped
from inspector.encoding.encoders import encoder_for
from inspector.encoding.split import split


class LabelsRow(TypedDict):
    vocab: str
    labels: list[str]
    counts: list[int]
    even: bool
    spaced_counts: list[int]
    spaced_even: bool
    ids: list[list[int]]
    spaced_ids: list[list[int]]
    warnings: list[str]


def labels(vocabulary: Vocabulary, names: Sequence[str]) -> LabelsRow:
    """Tokenize each name as typed and after a space, and warn of what would bias a comparison."""
    if isinstance(names, str):
        raise InspectorError("The labels must be a list of strings, such as ['yes', 'no'].")
    return rows_of(run([vocabulary], list(names)))[0]


def _row(vocabulary: Vocabulary, names: Sequence[str]) -> LabelsRow:
    plain, spaced = ([split(vocabulary, lead + n).ids for n in names] for lead in ("", " "))
    warnings = _drop_warnings(vocabulary, names)
    as_typed, after_space = (list(_warnings(vocabulary, names, ids)) for ids in (plain, spaced))
    for warning in dict.fromkeys(as_typed + after_space):
        if warning not in after_space:
            warnings.append(f"As typed, {warning}")
        elif warning not in as_typed:
            warnings.append(f"After a space, {warning}")
        else:
            warnings.append(f"Either way, {warning}")
    return {
        "vocab": vocabulary.name,
        "labels": list(names),
        "counts": list(map(len, plain)),
        "even": len(set(map(len, plain))) == 1,
        "spaced_counts": list(map(len, spaced)),
        "spaced_even": len(set(map(len, spaced))) == 1,
        "ids": plain,
        "spaced_ids": spaced,
        "warnings": warnings,
    }


def _drop_warnings(vocabulary: Vocabulary, names: Sequence[str]) -> list[str]:
    return describe(sum((dropped(vocabulary, name) for name in names), Counter()))


def _warnings(vocabulary: Vocabulary, names: Sequence[str], ids: list[list[int]]) -> Iterator[str]:
    if len(set(map(len, ids))) > 1:
        yield "the counts are uneven, so summed log-probabilities favour the shorter names."
    encoded = dict(zip(map(display_text, names), ids, strict=True))
    if broken := [
        n for n, own in encoded.items() if any(vocabulary[i].kind == "fragment" for i in own)
    ]:
        yield f"byte fragments spell {', '.join(broken)}."
    if unspelled := [n for n, own in encoded.items() if encoder_for(vocabulary).unknown in own]:
        yield f"the unknown token stands in {', '.join(unspelled)}."
    by_first: defaultdict[int, list[str]] = defaultdict(list)
    for name, own in encoded.items():
        if own:
            by_first[own[0]].append(name)
    for first, sharing in by_first.items():
        if len(sharing) > 1:
            yield f"{' and '.join(sharing)} share the first token {vocabulary[first].display}."


def run(vocabularies: Sequence[Vocabulary], names: Sequence[str]) -> Result[LabelsRow]:
    if not names or not all(name.strip() for name in names):
        raise InspectorError("A label is empty. Give the name of each class.")
    vocabularies = [_masking_names(vocabulary, names) for vocabulary in vocabularies]
    rows = [_row(vocabulary, names) for vocabulary in vocabularies]
    return Result(
        vocabularies=vocabularies,
        row_type=LabelsRow,
        rows=rows,
        limit=0,
        asides=[f"{row['vocab']}: {warning}" for row in rows for warning in row["warnings"]],
        view="labels",
        next_step=step("try other spellings", "tokenize", "LABEL", *vocabularies, "--variants"),
        warnings=guess_warnings(vocabularies),
    )


def _masking_names(vocabulary: Vocabulary, names: Sequence[str]) -> Vocabulary:
    """Return a view that also masks the pieces of an explicit name."""
    for name in names if vocabulary.mask else ():
        vocabulary = split(split(vocabulary, name).vocabulary, " " + name).vocabulary
    return vocabulary
