"""What each name in a GGUF's `tokenizer.ggml.pre` implies, as llama.cpp defines it.

The patterns cut where llama.cpp cuts. That is not always where the model's first tokenizer did:
for example, llama.cpp tells upper from lower case only in ASCII.
"""

from typing import NamedTuple

from inspector.core.rules import PATTERNS


class Scheme(NamedTuple):
    patterns: tuple[str, ...]
    """Each cuts the pieces that the one before it left. Text that it does not match is kept."""
    ignore_merges: bool = False
    """Whether a pre-token that is a token skips merging."""
    byte_level: bool = True
    space: str = ""
    """What stands for a space, where the vocabulary is not byte level."""
    prepend: str = ""
    """What is put before the text, ahead of the replacements."""
    replacements: tuple[tuple[str, str], ...] = ()
    """Patterns, and the text that replaces their matches before the text is cut."""
    lowercase: bool = False
    has_unknown: bool = False


_CONTRACTION = "(?:'[sS]|'[tT]|'[rR][eE]|'[vV][eE]|'[mM]|'[lL][lL]|'[dD])"
_LEAD = r"[^\r\n\p{L}\p{N}]?"
_DIGIT, _DIGITS = r"\p{N}", r"\p{N}{1,3}"
_THOUSANDS = r"\p{N}{1,3}(?=(?:\p{N}{3})*(?!\p{N}))"
_SIGNS = r" ?[^\s\p{L}\p{N}]+[\r\n]*"
_SIGNS_SLASH = r" ?[^\s\p{L}\p{N}]+[\r\n/]*"
_SPACES = r"\s*[\r\n]+|\s+(?!\S)|\s+"
_LINES = r"[^\n]+|\n+"
_CHINESE_JAPANESE = r"[\u4e00-\u9fa5\u3040-\u30ff]+"
_ASIAN = r"[[\u0800-\u9fa5\uac00-\ud7ff]&&\S]+"
_GPT2 = PATTERNS["gpt2"]


def _either(*patterns: str) -> str:
    return "|".join(patterns)


def _llama(
    digits: str = _DIGIT, *, word: str = r"\p{L}+", signs: str = _SIGNS, spaces: str = _SPACES
) -> str:
    return _either(_CONTRACTION, _LEAD + word, digits, signs, spaces)


QWEN_3_5 = _llama(word=r"[\p{L}\p{M}]+", signs=r" ?[^\s\p{L}\p{M}\p{N}]+[\r\n]*")
"""Qwen's pattern, with combining marks as part of a word."""


def _cased(digits: str, ending: str = "") -> str:
    upper, lower = r"[[\p{L}\p{M}]&&[^a-z]]", r"[[\p{L}\p{M}]&&[^A-Z]]"
    words = (f"{_LEAD}{upper}*{lower}+{ending}", f"{_LEAD}{upper}+{lower}*{ending}")
    return _either(*words, digits, _SIGNS_SLASH, _SPACES)


_WORD = rf"{_LEAD}[\p{{L}}\p{{M}}]+{_CONTRACTION}?"
_DEEPSEEK_WORDS = r"[!-/:-@\[-`{-~][A-Za-z]+|[^\r\n\p{L}\p{P}\p{S}]?[\p{L}\p{M}]+"
_DEEPSEEK = _either(_DEEPSEEK_WORDS, r" ?[\p{P}\p{S}]+[\r\n]*", _SPACES)
_DEEPSEEK_LETTERS = (
    r"A-Za-z\u00b5\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u01ba\u01bc-\u01bf\u01c4-\u0293\u0295-\u02af"
    r"\u0370-\u0373\u0376\u0377\u037b-\u037d\u037f\u0386\u0388-\u038a\u038c\u038e-\u03a1"
    r"\u03a3-\u03f5\u03f7-\u0481\u048a-\u052f\u0531-\u0556\u10a0-\u10c5\u13a0-\u13f5\u13f8-\u13fd"
    r"\u1c90-\u1cba\u1cbd-\u1cbf\u1d00-\u1d2b\u1d6b-\u1d77\u1d79-\u1d9a\u1e00-\u1f15\u1f18-\u1f1d"
    r"\u1f20-\u1f45\u1f48-\u1f4d\u1f50-\u1f57\u1f59\u1f5b\u1f5d\u1f5f-\u1f7d\u1f80-\u1fb4"
    r"\u1fb6-\u1fbc\u1fbe\u1fc2-\u1fc4\u1fc6-\u1fcc\u1fd0-\u1fd3\u1fd6-\u1fdb\u1fe0-\u1fec"
    r"\u1ff2-\u1ff4\u1ff6-\u1ffc\u2102\u2107\u210a-\u2113\u2115\u2119-\u211d\u2124\u2126\u2128"
    r"\u212a-\u212d\u212f-\u2134\u2139\u213c-\u213f\u2145-\u2149\u214e\u2183\u2184\u2c00-\u2c7b"
    r"\u2c7e-\u2ce4\u2ceb-\u2cee\u2cf2\u2cf3\ua640-\ua66d\ua680-\ua69b\ua722-\ua76f\ua771-\ua787"
    r"\ua78b-\ua78e\uab70-\uabbf\ufb00-\ufb06\ufb13-\ufb17\uff21-\uff3a\uff41-\uff5a"
    r"\x{10400}-\x{1044f}\x{104b0}-\x{104d3}\x{104d8}-\x{104fb}\x{10c80}-\x{10cb2}"
    r"\x{10cc0}-\x{10cf2}\x{118a0}-\x{118df}\x{1e900}-\x{1e943}"
)
_BLOOM = r" ?[^(\s|.,!?…。，、।۔،)]+"
_JAIS_SPACES = _either(
    r"\s*[\r\n]+",
    *(rf"\s{{{count}}}(?!\S)" for count in (512, 256, 128, 64, 32, 16, 8, 4, "1,2")),
    r"\s",
)
_KIMI_HAN = (
    r"\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
    r"\x{20000}-\x{2a6df}\x{2a700}-\x{2ebef}\x{2f800}-\x{2fa1f}"
)
_KIMI_WORD = rf"{_LEAD}[\p{{L}}&&[^{_KIMI_HAN}]]+{_CONTRACTION}?"
_AFMOE_DIGITS = rf"\P{{N}}*+{_THOUSANDS}|\P{{N}}+"  # the first digits stay with what precedes them
_AFMOE_SCRIPTS = (
    r"[\u0e40-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u2f00-\u2fdf\u3040-\u30ff"
    r"\u3400-\u4dbf\u4e00-\u9fff\ua9e0-\ua9ff\uaa60-\uaa7f\uac00-\ud7af\uf900-\ufaff\uff65-\uff9f]+"
)
_YOUTU_SCRIPTS = _either(
    r"[\uac00-\ud7a3\u3131-\u318e]+",
    r"[！…“”‘’—：；，\u3001-\u303f\ufe30-\ufe4f]+",
    r"[\u3105-\u312f]+",
    _CHINESE_JAPANESE,
)
_THREE_DIGITS_LEFT = "(?:[0-9]{3})+(?![0-9])"
_SPACE_MARK = ((" ", "▁"),)

_TABLE = {
    "default": Scheme((r"[\p{P}$+<=>^~|]+", _GPT2, r"\p{N}+", "[0-9]{3}")),
    "gpt-2 phi-2 mpt olmo jais trillion granite-docling gigachat a.x-4.0 mellum modern-bert "
    "exaone4 roberta-bpe jina-es jina-de jina-v1-en jina-v2-es jina-v2-de jina-v2-code": Scheme(
        (_GPT2,)
    ),
    "starcoder refact command-r smollm codeshell exaone minerva-7b mellum2": Scheme(
        (_DIGIT, _GPT2)
    ),
    "falcon": Scheme((r"[\p{P}$+<=>^~|`]+", _GPT2, "[0-9]{3}")),
    "chameleon": Scheme(
        (
            "<sentinel:[0-9]+>",
            "IMGIMG[A-I]{1,4}Z",
            r"[\t\n]| {4}| {2}",
            _DIGIT,
            r"[\p{P}!-/:-@\[-`{-~]",
            _GPT2,
        )
    ),
    "llama3 llama-v3 llama-bpe falcon3 falcon-h1 midm-2.0 lfm2 jina-v5-nano glm4 glm5": Scheme(
        (_llama(_DIGITS),), ignore_merges=True
    ),
    "dbrx smaug-bpe chatglm-bpe": Scheme((_llama(_DIGITS),)),
    "jais-2": Scheme((_llama(_DIGITS, spaces=_JAIS_SPACES),)),
    "k2-horizon": Scheme((_llama(_DIGITS, word=r"[\p{L}\p{M}\u200c\u200d]+"),)),
    "minicpm5": Scheme((_DIGITS, _llama(r"\p{N}+")), ignore_merges=True),
    "qwen2 deepseek-r1-qwen kormo f2llmv2 domyn-edge megrez stablelm2 hunyuan solar-open grok-2 "
    "bailingmoe bailingmoe2 llada-moe": Scheme((_llama(),)),
    "qwen35": Scheme((QWEN_3_5,)),
    "seed-coder": Scheme((_llama(signs=r" ?[^\s\p{L}\p{N}]+"),)),
    "laguna": Scheme((_LINES, _llama())),
    "ufakzeka": Scheme((_either(_LEAD + r"\p{L}+", _DIGIT, _SIGNS, _SPACES),)),
    "exaone-moe": Scheme(
        (_llama(word=r"(?:\p{L}\p{M}*)(?: ?\p{L}\p{M}*)*", signs=r" ?[^\s\p{L}\p{N}]+[\r\n/]?"),)
    ),
    "gpt-4o llama4 kanana2 talkie minimax-m2": Scheme((_cased(_DIGITS, _CONTRACTION + "?"),)),
    "inkling2 granite-embed-multi-97m": Scheme(
        (_cased(_DIGITS, _CONTRACTION + "?"),), ignore_merges=True
    ),
    "tekken pixtral": Scheme((_cased(_DIGIT),), ignore_merges=True),
    "tekken-num3": Scheme((_cased(_THOUSANDS),), ignore_merges=True),
    "nemotron-3.5-embed": Scheme(
        (_cased(_DIGIT),), ignore_merges=True, replacements=((r"(?<=[\[<])\u200c", ""),)
    ),
    "tiny_aya cohere2moe": Scheme((_AFMOE_DIGITS, _either(_WORD, _DIGITS, _SIGNS_SLASH, _SPACES))),
    "youtu": Scheme(
        (_YOUTU_SCRIPTS, _either(_WORD, _DIGIT, _SIGNS_SLASH, _SPACES)), ignore_merges=True
    ),
    "kimi-k2": Scheme((_either(f"[{_KIMI_HAN}]+", _KIMI_WORD, _DIGITS, _SIGNS, _SPACES),)),
    "deepseek-llm": Scheme(
        (
            r"[\r\n]",
            rf"\s?[{_DEEPSEEK_LETTERS}]+",
            r"\s?[!-/:-~！-／：-～‘-‟、。]+",
            r"\s+$",
            _ASIAN,
            r"\p{N}+",
        )
    ),
    "deepseek-coder": Scheme((r"[\r\n]", r"\s?\p{L}+", r"\s?\p{P}+", _ASIAN, _DIGIT)),
    "deepseek-v3 hunyuan-dense hy_v4 joyai-llm": Scheme((_DIGITS, _CHINESE_JAPANESE, _DEEPSEEK)),
    "spark2_5": Scheme(
        (
            _DIGITS,
            _CHINESE_JAPANESE,
            _either(_DEEPSEEK_WORDS, r" ?[\p{P}\p{S}]+", r"[\r\n]|\s+(?!\S)|\s+"),
            _DIGIT,
        )
    ),
    "flint": Scheme(
        (_DIGITS, _CHINESE_JAPANESE, _either(_WORD, r" ?[\p{P}\p{S}]+[\r\n]*", _SPACES))
    ),
    "afmoe": Scheme((_AFMOE_DIGITS, _AFMOE_SCRIPTS, _DEEPSEEK)),
    "bloom poro-chat gpt3-finnish": Scheme((_BLOOM,)),
    "viking": Scheme((_BLOOM, _DIGIT)),
    "superbpe": Scheme((r"\p{N}+", f"(?={_THREE_DIGITS_LEFT}).(?:(?!{_THREE_DIGITS_LEFT}).)*")),
    "zonos3": Scheme((_either(_DIGITS, r" ?[^\s\p{L}\p{N}]{2,}[\r\n/]*", r" +(?!\S)"),)),
    "gemma4 granite-embed-multi-311m sarvam-moe domyn-small": Scheme(
        (_LINES,), byte_level=False, space="▁", replacements=_SPACE_MARK
    ),
    "mmbert": Scheme(
        (r"\n+|▁[^▁\n]*",),
        byte_level=False,
        space="▁",
        replacements=(*_SPACE_MARK, (r"^▁(?=[▁\n])", ""), (r"\n(?=[^▁\n])", "\n▁")),
        prepend=" ",
    ),
    "soprano": Scheme(
        (_DIGIT, r"\s+|[\p{L}\p{N}_]+|[^\p{L}\p{N}_\s]+"),
        byte_level=False,
        replacements=((r"\s+", " "),),
        lowercase=True,
        has_unknown=True,
    ),
    "whitespace": Scheme((r"\S+",), byte_level=False),
}

SCHEMES = {name: scheme for names, scheme in _TABLE.items() for name in names.split()}
