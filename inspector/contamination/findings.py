"""What the detector says of a token."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

DETECTOR_VERSION = "1"
"""Rises with each release whose signals or lexicon give other findings."""

Category = Literal[
    "gambling",
    "adult",
    "game",
    "video",
    "spam",
    "boilerplate",
    "mojibake",
    "username",
    "dump",
    "odd",
]
Level = Literal["likely", "possible"]

CATEGORIES: tuple[Category, ...] = get_args(Category)
LEVELS: tuple[Level, ...] = get_args(Level)

MEANINGS: dict[Category, str] = {
    "gambling": "lottery, casino and betting advertising",
    "adult": "explicit sites and their advertising",
    "game": "private game servers and cheats",
    "video": "pirate streaming and download sites",
    "spam": "search-engine spam of other trades",
    "boilerplate": "text that a site's template repeats",
    "mojibake": "text decoded with the wrong encoding",
    "username": "an account that posted very often",
    "dump": "identifiers from logs and data files",
    "odd": "far too common in training, for no known reason",
}

REVIEW = "review"
"""The signal of the reason that a verdict adds."""


class Reason(NamedTuple):
    signal: str
    """What kind of evidence it is, in words that quote nothing."""
    detail: str
    category: Category
    level: Level
    gloss: str = ""
    """What the term that matched means."""
    explicit: bool = False
    """Whether `detail` quotes an explicit token."""


@dataclass(frozen=True)
class Finding:
    id: int
    category: Category
    level: Level
    reasons: tuple[Reason, ...]
    family: str
    """The stem that it shares with others of its category, or else its own text."""

    @property
    def kin(self) -> tuple[str, Category]:
        """The same for all members of a family."""
        return self.family, self.category

    @property
    def explicit(self) -> bool:
        return self.category == "adult"

    def gloss(self, *, mask: bool) -> str:
        """The meaning of its first term."""
        glosses = (reason.gloss for reason in self.reasons if reason.gloss)
        return "" if mask and self.explicit else next(glosses, "")

    def sentence(self, reason: Reason, *, mask: bool) -> str:
        hidden = mask and (self.explicit or reason.explicit) and reason.signal != REVIEW
        return f"{reason.signal}: {'hidden by the mask' if hidden else reason.detail}"

    def sentences(self, *, mask: bool = False) -> list[str]:
        return list(dict.fromkeys(self.sentence(reason, mask=mask) for reason in self.reasons))
