"""The detector's score on model-labelled vocabularies that it was not developed on."""

from typing import NamedTuple


class HeldOut(NamedTuple):
    """How many tokens had each label, and how many of them were flagged at each level."""

    vocabularies: int
    contaminated: int
    contaminated_likely: int
    contaminated_possible: int
    junk: int
    junk_possible: int
    clean: int
    clean_likely: int
    clean_possible: int


HELD_OUT = HeldOut(4, 664, 489, 617, 612, 186, 24_849, 17, 582)
