"""Finding the one pattern, if there is one, that does all of a pipeline's work on a text."""

from inspector.core.dialects import to_oniguruma
from inspector.core.rules import PATTERNS, Json, TiktokenRules, steps_of

GPT2_AS_PUBLISHED = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
PATTERN_NAMES = {to_oniguruma(pattern): name for name, pattern in PATTERNS.items()} | {
    GPT2_AS_PUBLISHED: "gpt2"
}
"""The name of each published pattern, by the way that a tokenizer.json writes it."""


def single_pattern(settings: Json) -> TiktokenRules | None:
    """Return the rules that make tiktoken cut text as this pipeline does, or None.

    A pattern that is not a published one is passed on as it is written. The two regex dialects
    differ, so the caller must compare ids before it relies on that.
    """
    patterns, forms = [], set()
    for step in steps_of(settings):
        kind = step.get("type")
        if kind in ("NFC", "NFKC"):
            forms.add(kind)
        elif kind == "ByteLevel" and not step.get("add_prefix_space"):
            if step.get("use_regex", True):
                patterns.append(GPT2_AS_PUBLISHED)
        elif kind == "Split" and _keeps_matches_whole(step):
            regex = step["pattern"]["Regex"]
            patterns.append(regex if isinstance(regex, str) else regex["pattern"])
        elif kind != "Sequence":
            return None
    if len(patterns) != 1 or settings.get("piece_normalizer"):
        return None
    name = PATTERN_NAMES.get(patterns[0])
    pattern = PATTERNS[name] if name else patterns[0]
    return TiktokenRules(pattern, nfc="NFC" in forms, nfkc="NFKC" in forms)


def _keeps_matches_whole(split: Json) -> bool:
    removes_the_rest = split["behavior"] == "Removed" and split.get("invert")
    return "Regex" in split["pattern"] and bool(split["behavior"] == "Isolated" or removes_the_rest)
