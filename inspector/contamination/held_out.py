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


# These are the figures of detector version 1, until version 2 has been scored.
HELD_OUT = Tally(4, 664, 489, 617, 612, 186, 24_849, 17, 582)
