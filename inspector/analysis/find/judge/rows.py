"""A model's answers as the rows of a sheet, which `review --from` reads."""

from collections.abc import Mapping

from inspector.analysis.find.judge.prompt import Answer
from inspector.analysis.find.review import ReviewRow
from inspector.contamination.findings import CATEGORIES
from inspector.core.vocabulary import Vocabulary
from inspector.review.audit import Audit
from inspector.review.file import Verdict


def masking_adult(vocabulary: Vocabulary, answers: Mapping[int, Answer]) -> Vocabulary:
    """If the mask is on, also hide the explicit tokens that only the model knows."""
    if vocabulary.mask is None:
        return vocabulary
    adult = {token_id for token_id, answer in answers.items() if answer.category == "adult"}
    return vocabulary.masking(vocabulary.masked | adult, vocabulary.mask)


def sheet_rows(
    vocabulary: Vocabulary, audit: Audit, answers: Mapping[int, Answer], model: str
) -> list[ReviewRow]:
    """Return a row for each token that is called spam or junk, and for each finding.

    They come by category with the worst first, then the dismissed, and then the undecided.
    """
    ids = [i for i, answer in answers.items() if answer.category or audit.finding(i)]
    order = (*CATEGORIES, "clean", "topic", "unsure")
    ids.sort(key=lambda token_id: (order.index(answers[token_id].label), token_id))
    return [_row(vocabulary, audit, token_id, answers[token_id], model) for token_id in ids]


def _row(
    vocabulary: Vocabulary, audit: Audit, token_id: int, answer: Answer, model: str
) -> ReviewRow:
    """Make a token's row. The user's own note, category and gloss are kept in it.

    Otherwise, importing the sheet would replace them.
    """
    token, mark = vocabulary[token_id], audit.mark(token_id)
    verdict = _verdict(answer)
    gloss = mark.gloss or answer.meaning
    # A gloss with a hole in it would be imported as it is, so the mask takes all of it or none.
    is_hidden = token.masked or any(vocabulary.hide(t) != t for t in (token.display, gloss))
    note = f"Judged by {model}" if verdict else f"Judged by {model}: {answer.label}"
    if mark.note:
        note = mark.note if note in mark.note else f"{mark.note}; {note}"
    return {
        **token.row(),
        "verdict": verdict,
        "note": note,
        "category": answer.category and (mark.category or answer.category),
        "gloss": "" if is_hidden else gloss,
    }


def _verdict(answer: Answer) -> Verdict | None:
    if answer.category:
        return "confirmed"
    return "dismissed" if answer.label == "clean" else None
