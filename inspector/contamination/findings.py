"""What the detector says of a token."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from inspector.contamination.sentences import sentence
from inspector.core.display import display_text

DETECTOR_VERSION = "2"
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

TRADES: tuple[Category, ...] = ("gambling", "adult", "game", "video", "spam")
"""Tokens in these categories are *contaminated*. Those in the others are *junk*."""

MEANINGS: dict[Category, str] = {
    "gambling": "lottery, casino and betting advertising",
    "adult": "explicit sites and their advertising, and obscenities",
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
    """One piece of evidence. `sentences.py` puts it into English."""

    signal: str
    category: Category
    level: Level
    variant: str = ""
    """Which of the signal's cases applies."""
    language: str | None = None
    term: str = ""
    """The lexicon's term, or the stem that the evidence is about."""
    gloss: str = ""
    """What the term means."""
    source: str = ""
    """The lexicon that has the term, or the encoding that garbled the token."""
    cited: tuple[int, ...] = ()
    """The ids of the tokens that the reason rests on."""
    needed: float = 0
    """The reason falls if dismissals leave fewer of them than this."""
    example: str = ""
    """The first of them, as it is displayed."""
    figures: tuple[float, ...] = ()
    explicit: bool = False
    """Whether the term or the example is explicit."""


@dataclass(frozen=True)
class Finding:
    id: int
    category: Category
    level: Level
    reasons: tuple[Reason, ...]
    family: str
    """The stem that it shares with others of its category, or else its own text."""
    language: str | None = None
    """An ISO 639-1 code."""
    score: float = 0.5
    """From 0 to 1, higher for surer findings. It is an ordering, and not a probability."""
    meaning: str = ""
    """What the token means, or how it is read. `gloss` applies the mask to it."""
    explicit: bool = False
    """Whether the mask hides the token, whatever its category."""

    @property
    def kin(self) -> tuple[str, Category]:
        """The same for all members of a family."""
        return self.family, self.category

    def family_name(self, *, mask: bool) -> str:
        """Return the family's stem for display, or "" if the mask hides it."""
        return "" if mask and self.explicit else display_text(self.family)

    def gloss(self, *, mask: bool = False) -> str:
        return "" if mask and self.explicit else self.meaning

    def sentence(self, reason: Reason, *, mask: bool) -> str:
        return sentence(reason, hide=mask and (self.explicit or reason.explicit))

    def sentences(self, *, mask: bool = False) -> list[str]:
        return list(dict.fromkeys(self.sentence(reason, mask=mask) for reason in self.reasons))
