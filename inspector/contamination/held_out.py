"""The detector's scores on vocabularies that had no part in its making.

They can't be measured again here: one set of labels has since helped to set the thresholds, and
the other is not in the repository. docs/contamination.md has the method.
"""

from typing import NamedTuple


class Tally(NamedTuple):
    """The shares of labelled spam and junk that were flagged, and the counts of false alarms."""

    name: str
    version: str
    """The `DETECTOR_VERSION` that was scored."""
    vocabularies: int
    contaminated: int
    contaminated_likely: float
    contaminated_possible: float
    junk: int
    junk_possible: float
    clean: int
    clean_likely: int
    clean_possible: int


MANY_SCRIPTS = Tally(
    name="tokens of many scripts",
    version="2",
    vocabularies=6,
    contaminated=692,
    contaminated_likely=0.83,
    contaminated_possible=0.95,
    junk=705,
    junk_possible=0.43,
    clean=26_939,
    clean_likely=23,
    clean_possible=293,
)
RARE_TOKENS = Tally(
    name="long, rare tokens, mostly in spaced scripts",
    version="2",
    vocabularies=2,
    contaminated=194,
    contaminated_likely=0.38,
    contaminated_possible=0.58,
    junk=404,
    junk_possible=0.29,
    clean=7_241,
    clean_likely=3,
    clean_possible=80,
)
HELD_OUT = (MANY_SCRIPTS, RARE_TOKENS)
