"""The detector's findings on one vocabulary, together with the user's verdicts."""

from collections.abc import Callable, Iterable
from functools import cached_property
from os import PathLike
from pathlib import Path
from threading import Lock

from inspector.contamination.cache import findings_of
from inspector.contamination.findings import CATEGORIES, Finding
from inspector.contamination.terms import Term, built_in
from inspector.contamination.user_lexicon import load_lexicon
from inspector.core.arguments import check_vocabulary
from inspector.core.files import AnyPath
from inspector.core.mask import Mask
from inspector.core.progress import Progress, silent
from inspector.core.utf8 import whole_characters
from inspector.core.vocabulary import Vocabulary
from inspector.languages.spaced import usage
from inspector.review.file import Mark, ReviewFile
from inspector.review.verdicts import with_verdicts


class Audit:
    """The findings on a vocabulary. The detector runs when they are first asked for.

    `lexicons` are files of the user's own terms. `review` is the file of verdicts, by default the
    one in the user's data folder. With `offline`, the query `is:undertrained` downloads no weights.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        *,
        lexicons: AnyPath | Iterable[AnyPath] = (),
        review: AnyPath | None = None,
        progress: Progress = silent,
        offline: bool = False,
    ) -> None:
        check_vocabulary(vocabulary)
        lexicons = [lexicons] if isinstance(lexicons, str | PathLike) else lexicons
        self.vocabulary = vocabulary
        self.lexicons = [Path(path) for path in lexicons]
        self.review = Path(review) if review else None
        self.review_file = ReviewFile(self.review)
        self.progress, self.offline = progress, offline
        self._lexicons = list(map(load_lexicon, self.lexicons))
        self.own_terms = [term for lexicon in self._lexicons for term in lexicon.terms]
        self._detected: dict[int, Finding] | None = None
        self._with_marks: tuple[dict[int, Mark], dict[int, Finding]] | None = None
        self._detecting = Lock()

    def __getstate__(self) -> dict[str, object]:
        """Leave out the lock and the progress callback, which belong to this process."""
        return {**vars(self), "_detecting": None, "progress": silent}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, _detecting=Lock())

    @property
    def notices(self) -> list[str]:
        """What to tell the user about how the lexicons and the review file were read."""
        of_lexicons = [notice for lexicon in self._lexicons for notice in lexicon.notices]
        return of_lexicons + self.review_file.notices

    @property
    def ready(self) -> bool:
        """Whether `detected` can be had without waiting."""
        return self._detected is not None

    @property
    def detected(self) -> dict[int, Finding]:
        """What the detector found, whatever the verdicts."""
        return self.detect(self.progress) if self._detected is None else self._detected

    def detect(self, progress: Progress) -> dict[int, Finding]:
        """Run the detector once, however many threads ask."""
        with self._detecting:
            if self._detected is None:
                self._detected = findings_of(self.vocabulary, self.own_terms, progress)
            return self._detected

    @cached_property
    def marks(self) -> dict[int, Mark]:
        return self.review_file.marks(self.vocabulary)

    def check_review_file(self) -> None:
        """Refuse a damaged file now, and not at the first verdict."""
        self.marks = self.review_file.marks(self.vocabulary)

    def mark(self, token_id: int) -> Mark:
        return self.marks.get(token_id, Mark())

    def change_marks(
        self, ids: Iterable[int], edit: Callable[[int, Mark], Mark]
    ) -> dict[int, Mark]:
        """Edit these tokens' marks and save them. Return the marks as they were."""
        before = self.review_file.change(self.vocabulary, ids, edit)
        self.marks = self.review_file.marks(self.vocabulary)
        return before

    def finding(self, token_id: int) -> Finding | None:
        """Return a token's finding with the verdicts applied, or None if it is clean.

        A confirmed token is `likely` whatever the detector says. A dismissed one is clean, and is
        no evidence against others.
        """
        return self._judged().get(token_id)

    def findings(self) -> list[Finding]:
        """Return every finding with the verdicts applied, in id order."""
        return list(self._judged().values())

    def masked(self) -> Vocabulary:
        """Return the vocabulary with its explicit tokens and words hidden, dismissed or not."""
        found = (*self.detected.values(), *self._judged().values())
        ids = {finding.id for finding in found if finding.explicit}
        texts = (whole_characters(self.vocabulary[token_id].data) for token_id in ids)
        return self.vocabulary.masking(ids, mask_of(self.own_terms, texts))

    def _judged(self) -> dict[int, Finding]:
        """The findings with the verdicts applied, worked out again when `marks` is replaced."""
        marks, remembered = self.marks, self._with_marks
        if remembered is None or remembered[0] is not marks:
            remembered = marks, with_verdicts(self.vocabulary, self.detected, marks)
            self._with_marks = remembered
        return remembered[1]


def mask_of(own_terms: Iterable[Term] = (), texts: Iterable[str] = ()) -> Mask:
    """Return a mask for the explicit terms of every lexicon, and for these texts."""
    terms = [term for term in (*built_in(), *own_terms) if term.explicit]
    stems = {term.text for term in terms if not term.whole_word}
    whole = {term.text for term in terms} - stems
    mask = Mask.of([*stems, *whole, *texts], whole)
    return Mask(mask.words.difference(CATEGORIES), mask.whole, is_word=usage)
