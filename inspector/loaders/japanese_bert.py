"""The rules of BertJapaneseTokenizer, which cuts text into words and then looks each one up."""

from dataclasses import replace

from inspector.core.rules import Json, PipelineRules, pipeline, split_steps
from inspector.loaders import tokenizer_classes
from inspector.loaders.bpe_rules import RuleChoice
from inspector.loaders.companions import Companions

_TOOLS = {"mecab": "MeCab", "sudachi": "Sudachi", "jumanpp": "Juman++"}
_SCRIPT_RUNS = r"[\p{Han}々]+|\p{Hiragana}+|[\p{Katakana}ー]+|\p{Latin}+|\p{N}+|\p{L}+|\S"
_NFKC: Json = {"type": "NFKC"}


def choose(basic: PipelineRules, beside: Companions) -> RuleChoice:
    """Return the rules that the config asks for. `basic` are BERT's own, with Han left whole."""
    config, model = beside.config, basic.settings["model"]
    by_character = config.get("subword_tokenizer_type") == "character"
    cutter = str(config.get("word_tokenizer_type", "basic"))[:40]
    if config.get("do_word_tokenize") is False:
        if by_character:
            return RuleChoice(_rules(model, [_NFKC], r"[\s\S]"))
        return RuleChoice(_rules(model, [], r"\S+"))
    if cutter == "basic":
        if by_character:
            return RuleChoice(_rules(model, [basic.settings["normalizer"], _NFKC], r"\S"))
        return RuleChoice(basic)
    normalizers = [_NFKC]
    if config.get("do_lower_case") is True:
        normalizers.append({"type": "Lowercase"})
    if by_character:  # where the words end makes no difference
        return RuleChoice(_rules(model, normalizers, r"\S"))
    # Cuts between scripts stand in for those of the tool.
    rules = replace(_rules(model, normalizers, _SCRIPT_RUNS), stand_in=True)
    tool = _TOOLS.get(cutter, cutter)
    return RuleChoice(rules, tokenizer_classes.needs_tool(beside.tokenizer_class, tool))


def _rules(model: Json, normalizers: list[Json], word: str) -> PipelineRules:
    return pipeline(
        model,
        normalizer={"type": "Sequence", "normalizers": normalizers},
        pre_tokenizer=split_steps(word, keep_unmatched=False),
    )
