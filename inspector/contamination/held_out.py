"""The detector's first score on vocabularies whose labels were set aside while it was written."""

from typing import NamedTuple


class Tally(NamedTuple):
    """Counts of labelled tokens, and of those that the detector flags at each level."""

    vocabularies: int
    contaminated: int
    contaminated_likely: int
    contaminated_possible: int
    junk: int
    junk_possible: int
    clean: int
    clean_likely: int
    clean_possible: int


# Command R and Gemma 4. They now help to set the thresholds, so a new score would not be held out.
HELD_OUT = Tally(
    vocabularies=2,
    contaminated=2,
    contaminated_likely=2,
    contaminated_possible=2,
    junk=222,
    junk_possible=104,
    clean=4105,
    clean_likely=24,
    clean_possible=147,
)
