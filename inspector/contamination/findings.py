"""What the detector says of a token."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from inspector.core.display import MASK, display_text, printable
from inspector.languages.names import language_name

DETECTOR_VERSION = "3"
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


class Signal(NamedTuple):
    """A kind of evidence. The cases of one kind are records that have the same name."""

    name: str
    weight: float
    """How far it can be trusted alone, from 0 to 1. It sets the score, and never the level."""
    wording: str
    """A template for `Reason.sentence`, which lists the fields."""
    flags_alone: bool = True
    """If not, it only agrees with other reasons, and falls with the last of them."""
    about_family: bool = True
    """Whether it says something about the token's whole family."""
    inherits: bool = False
    """Whether the token is part of the first one cited, and shares its language and its mask."""

    def worded(self, wording: str) -> "Signal":
        """Return another case of this signal."""
        return self._replace(wording=wording)


REVIEW = Signal("review", 1, "confirmed by a person", about_family=False)


class Reason(NamedTuple):
    """One piece of evidence against a token."""

    signal: Signal
    category: Category
    level: Level
    language: str | None = None
    term: str = ""
    """The lexicon's term, or the stem that the evidence is about."""
    gloss: str = ""
    """What the term means."""
    lexicon: str = ""
    """The name of the lexicon that has the term."""
    charset: str = ""
    """The encoding in which the token's text was misread."""
    meaning: str = ""
    """The gloss of the whole token, if this reason explains it."""
    cited: tuple[int, ...] = ()
    """The ids of the tokens that the reason rests on."""
    needed: float = 0
    """The reason falls if dismissals leave fewer of them than this."""
    example: str = ""
    """The first of them, as it is displayed."""
    total: int = 0
    """How many tokens or words were counted, cited or not."""
    surprise: float = 0
    share: float = 0
    """A share of the vocabulary's tokens."""
    explicit: bool = False
    """Whether the term or the example is explicit."""

    def sentence(self, *, hide: bool = False) -> str:
        """Return the reason as one line. With `hide` it quotes no term, meaning or token."""
        term = MASK if hide else display_text(self.term)
        gloss = f"listed under {self.category}" if hide else self.gloss
        detail = self.signal.wording.format(
            term=term,
            quote=f"{term} ({printable('; '.join(filter(None, (gloss, self.lexicon))))})",
            example=MASK if hide else self.example,
            charset=self.charset,
            language=language_name(self.language),
            cited=len(self.cited),
            total=self.total,
            surprise=_roughly(self.surprise),
            share=self.share,
        )
        return f"{self.signal.name}: {detail}"


def _roughly(number: float) -> str:
    return "over a million" if number > 1e6 else f"{float(f'{number:.2g}'):,.0f}"


@dataclass(frozen=True)
class Finding:
    id: int
    category: Category
    level: Level
    reasons: tuple[Reason, ...]
    family: str
    """The stem that it shares with others of its category, or else its own text."""
    language: str | None = None
    """An ISO 639 code, of two letters where the language has one."""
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
        return reason.sentence(hide=mask and (self.explicit or reason.explicit))

    def sentences(self, *, mask: bool = False) -> list[str]:
        return list(dict.fromkeys(self.sentence(reason, mask=mask) for reason in self.reasons))
