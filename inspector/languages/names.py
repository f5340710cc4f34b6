"""The languages that Inspector knows: their codes, names and scripts."""

import re
from collections.abc import Iterable

from inspector.core.errors import unknown_choice
from inspector.core.wording import listed

_BY_SCRIPT = {
    "Arabic": "ar Arabic, fa Persian, ps Pashto, ur Urdu",
    "Armenian": "hy Armenian",
    "Bengali": "bn Bengali",
    "Cyrillic": (
        "ru Russian, be Belarusian, bg Bulgarian, kk Kazakh, ky Kyrgyz, mk Macedonian, "
        "mn Mongolian, sr Serbian, tg Tajik, uk Ukrainian"
    ),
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
        "yo Yoruba, af Afrikaans, cy Welsh, eo Esperanto, eu Basque, fy Frisian, ga Irish, "
        "gd Gaelic, gl Galician, ha Hausa, ht Haitian, ig Igbo, jv Javanese, ku Kurdish, "
        "lb Luxembourgish, mg Malagasy, mt Maltese, so Somali, sq Albanian, xh Xhosa, zu Zulu"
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

_SECOND_USERS = {"mr": "Marathi", "ne": "Nepali", "yi": "Yiddish"}
"""These write the script of Hindi or Hebrew, and only a term of the lexicon tells them apart."""

NAMES = {code: name for entries in _ENTRIES.values() for code, name in entries} | _SECOND_USERS
"""The English name for each code: ISO 639-1, or three letters where that has none."""

WRITTEN_IN = {script: tuple(code for code, _ in entries) for script, entries in _ENTRIES.items()}
"""The codes of the languages that use each script."""

_WITHOUT_WORD_LIST = (
    "af az be ceb cy eo et eu fy ga gd gl ha ht ig jv kk ku ky lb mg mn mr mt ne ps so sq sr sw tg "
    "uz war xh yi yo zu"
)
UNRECOGNISED = tuple(_WITHOUT_WORD_LIST.split())
"""The languages that share their script with others, and have no word list."""

_LOCALE = re.compile(r"(?P<language>[a-z]{2,3})([-_][a-z]{4})?([-_]([a-z]{2}|[0-9]{3}))?")
"""A language, and then perhaps a script and a region: zh-hant-tw, es-419."""


def language_name(code: str | None) -> str:
    return NAMES.get(code, code) if code else "no known language"


def listed_languages(codes: Iterable[str], conjunction: str = "and") -> str:
    """Name languages in a sentence: ["ko", "ar"] is "Korean and Arabic"."""
    return listed(list(map(language_name, codes)), conjunction)


def parse_language(name: str) -> str:
    """Return the code for a code, a locale or an English name.

    `ko`, `ko-KR`, `ko_KR` and `Korean` all give "ko".
    """
    wanted = name.strip().lower()
    if locale := _LOCALE.fullmatch(wanted):
        wanted = locale["language"]
    for code, english in NAMES.items():
        if wanted in (code, english.lower()):
            return code
    raise unknown_choice("language", name, [*NAMES, *NAMES.values()])


def unrecognised(codes: Iterable[str]) -> list[str]:
    """Return a warning for each of these languages whose words Inspector can't tell."""
    return [
        f"Inspector has no words of {NAMES[code]}, so it finds only its lexicon's terms."
        for code in dict.fromkeys(codes)
        if code in UNRECOGNISED
    ]
