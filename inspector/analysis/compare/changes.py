"""The differences between two tokenizers that would break a model trained with the first."""

from collections import Counter

from inspector.analysis.compare.comparison import ChangeRow, Comparison
from inspector.analysis.compare.model_changes import compare_models
from inspector.analysis.compare.pipeline_changes import compare_steps
from inspector.analysis.compare.setting_changes import compare_settings
from inspector.analysis.compare.token_changes import compare_tokens
from inspector.analysis.result import Column, Result, rows_of, warn
from inspector.analysis.steps import step
from inspector.core import placeholders
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count


def diff_changes(a: Vocabulary, b: Vocabulary) -> list[ChangeRow]:
    """Return each change from `a` to `b` that gives a text other ids, or an id another use.

    What one of the two formats can't express is no change, and is a warning.
    """
    result = run(a, b)
    warn(result.notes)
    return rows_of(result)


def run(a: Vocabulary, b: Vocabulary, progress: Progress = silent) -> Result[ChangeRow]:
    """List the changes with the rarest kind first, so that thousands of one kind hide no other."""
    found = Comparison()
    compare_steps(a, b, found)
    compare_tokens(a, b, found)
    compare_models(a, b, found, progress)
    compare_settings(a, b, found)
    kinds = Counter(change["what"] for change in found.changes)
    place = {what: n for n, what in enumerate(sorted(kinds, key=kinds.__getitem__))}
    new_spam = step("look for new spam", "suspicious", b, "--since", a.name)
    return Result(
        vocabularies=[a, b],
        row_type=ChangeRow,
        rows=sorted(found.changes, key=lambda change: place[change["what"]]),
        columns=(Column("what"), Column("a"), Column("b")),
        view="changes",
        summary=count(len(found.changes), "change"),
        notes=[*found.notes, *placeholders.notes(a), *placeholders.notes(b)],
        next_step=new_spam if kinds["new token"] or kinds["replaced token"] else None,
        about={"counts": {what: kinds[what] for what in place}},
        noun="changes",
    )
