"""The languages that Inspector knows: their codes, names and scripts."""

from collections.abc import Iterable

from inspector.core.errors import unknown_choice
from inspector.core.wording import listed

_BY_SCRIPT = {
    "Arabic": "ar Arabic, fa Persian, ur Urdu",
    "Armenian": "hy Armenian",
    "Bengali": "bn Bengali",
    "Cyrillic": "ru Russian, bg Bulgarian, mk Macedonian, sr Serbian, uk Ukrainian",
    "Devanagari": "hi Hindi",
    "Ethiopic": "am Amharic",
    "Georgian": "ka Georgian",
    "Greek": "el Greek",
    "Gujarati": "gu Gujarati",
    "Gurmukhi": "pa Punjabi",
    "Han": "zh Chinese",
    "Hangul": "ko Korean",
    "Hebrew": "he Hebrew",
    "Hiragana": "ja Japanese",
    "Kannada": "kn Kannada",
    "Katakana": "ja Japanese",
    "Khmer": "km Khmer",
    "Lao": "lo Lao",
    "Latin": (
        "en English, az Azerbaijani, ca Catalan, ceb Cebuano, cs Czech, da Danish, de German, "
        "es Spanish, et Estonian, fi Finnish, fr French, hr Croatian, hu Hungarian, "
        "id Indonesian, is Icelandic, it Italian, lt Lithuanian, lv Latvian, ms Malay, "
        "nb Norwegian, nl Dutch, pl Polish, pt Portuguese, ro Romanian, sk Slovak, sl Slovenian, "
        "sv Swedish, sw Swahili, tl Tagalog, tr Turkish, uz Uzbek, vi Vietnamese, war Waray, "
        "yo Yoruba"
    ),
    "Malayalam": "ml Malayalam",
    "Myanmar": "my Burmese",
    "Oriya": "or Odia",
    "Sinhala": "si Sinhala",
    "Tamil": "ta Tamil",
    "Telugu": "te Telugu",
    "Thaana": "dv Dhivehi",
    "Thai": "th Thai",
    "Tibetan": "bo Tibetan",
}

_ENTRIES = {script: [e.split() for e in text.split(", ")] for script, text in _BY_SCRIPT.items()}

NAMES = {code: name for entries in _ENTRIES.values() for code, name in entries}
"""The English name for each code: ISO 639-1, or three letters where that has none."""

WRITTEN_IN = {script: tuple(code for code, _ in entries) for script, entries in _ENTRIES.items()}
"""The codes of the languages that use each script."""

UNRECOGNISED = ("et", "sr", "sw", "yo")
"""The languages that share their script with others, and have neither a word list nor a lexicon."""


def language_name(code: str | None) -> str:
    return NAMES.get(code, code) if code else "no known language"


def parse_language(name: str) -> str:
    """Return the code for a code or an English name: `ko` and `Korean` both give "ko"."""
    for code, english in NAMES.items():
        if name.strip().lower() in (code, english.lower()):
            return code
    raise unknown_choice("language", name, [*NAMES, *NAMES.values()])


def unrecognised(codes: Iterable[str]) -> list[str]:
    """Return a warning if one of these languages is asked for in vain."""
    names = [NAMES[code] for code in dict.fromkeys(codes) if code in UNRECOGNISED]
    if not names:
        return []
    return [f"Inspector has no words of {listed(names)}, so it can't find such tokens."]
