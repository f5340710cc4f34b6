"""The languages that a token can be found to be in: their codes, names and scripts."""

from inspector.core.errors import unknown_choice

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
        "en English, az Azerbaijani, ca Catalan, cs Czech, da Danish, de German, es Spanish, "
        "et Estonian, fi Finnish, fr French, hr Croatian, hu Hungarian, id Indonesian, "
        "is Icelandic, it Italian, lt Lithuanian, lv Latvian, ms Malay, nb Norwegian, "
        "nl Dutch, pl Polish, pt Portuguese, ro Romanian, sk Slovak, sl Slovenian, sv Swedish, "
        "sw Swahili, tl Tagalog, tr Turkish, uz Uzbek, vi Vietnamese"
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

NAMES = {entry[:2]: entry[3:] for listed in _BY_SCRIPT.values() for entry in listed.split(", ")}
"""The English name for each ISO 639-1 code."""

WRITTEN_IN = {
    script: tuple(entry[:2] for entry in listed.split(", "))
    for script, listed in _BY_SCRIPT.items()
}
"""The codes of the languages that use each script."""


def language_name(code: str | None) -> str:
    return NAMES.get(code, code) if code else "no known language"


def parse_language(name: str) -> str:
    """Return the code for a code or an English name: `ko` and `Korean` both give "ko"."""
    for code, english in NAMES.items():
        if name.lower() in (code, english.lower()):
            return code
    raise unknown_choice("language", name, [*NAMES, *NAMES.values()])
