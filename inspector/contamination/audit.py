"""The detector's findings on one vocabulary, together with the user's verdicts."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from threading import Lock

from inspector.contamination.cache import findings_of
from inspector.contamination.findings import REVIEW, Finding, Reason
from inspector.contamination.review import Mark, ReviewFile
from inspector.contamination.terms import built_in, match_key
from inspector.contamination.user_lexicon import load_lexicon
from inspector.core.arguments import check_vocabulary
from inspector.core.progress import Progress, silent
from inspector.core.utf8 import loose
from inspector.core.vocabulary import Vocabulary

AnyPath = str | PathLike[str]


class Audit:
    """Nothing is read or detected until it is asked for.

    `lexicons` are files of the user's own terms. `review` is the file of verdicts, by default the
    one in the user's data folder.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        *,
        lexicons: AnyPath | Iterable[AnyPath] = (),
        review: AnyPath | None = None,
        progress: Progress = silent,
    ) -> None:
        check_vocabulary(vocabulary)
        lexicons = [lexicons] if isinstance(lexicons, str | PathLike) else lexicons
        self.vocabulary = vocabulary
        self.lexicons = [Path(path) for path in lexicons]
        self.review = Path(review) if review else None
        self.review_file = ReviewFile(self.review)
        self.progress = progress
        self._lexicons = list(map(load_lexicon, self.lexicons))
        self._own_terms = [term for lexicon in self._lexicons for term in lexicon.terms]
        self._detected: dict[int, Finding] | None = None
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
        """Runs once, however many threads ask."""
        with self._detecting:
            if self._detected is None:
                self._detected = findings_of(self.vocabulary, self._own_terms, progress)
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
        """Saved at once. Returns the marks as they were."""
        before = self.review_file.change(self.vocabulary, ids, edit)
        self.marks = self.review_file.marks(self.vocabulary)
        return before

    def finding(self, token_id: int) -> Finding | None:
        """A confirmed token is `likely` whatever the detector says, and a dismissed one clean."""
        verdict, found = self.mark(token_id).verdict, self.detected.get(token_id)
        if verdict != "confirmed":
            return None if verdict else found
        own_text = match_key(loose(self.vocabulary[token_id].data)).strip()
        found = found or Finding(token_id, "odd", "likely", (), own_text)
        reason = Reason(REVIEW, found.category, "likely")
        return replace(found, level="likely", score=1.0, reasons=(*found.reasons, reason))

    def findings(self) -> list[Finding]:
        ids = sorted({*self.marks, *self.detected})
        return [finding for finding in map(self.finding, ids) if finding]

    def explicit_terms(self) -> list[str]:
        """The explicit terms of the built-in lexicon and the user's, for masking free text."""
        terms = (*built_in(), *self._own_terms)
        return [term.text for term in terms if term.explicit]

    def masked(self) -> Vocabulary:
        """The vocabulary with its explicit tokens hidden, dismissed or not."""
        return self.vocabulary.masking(i for i, found in self.detected.items() if found.explicit)
