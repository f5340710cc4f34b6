"""Changes in the normalizer, the pre-tokenizer and the post-processor.

Formats and regex dialects write the same step in many ways. So steps that are written differently
are run on test texts, and count as changed if they treat one differently.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from inspector.analysis.compare import pipeline
from inspector.analysis.compare.comparison import Comparison
from inspector.core.rules import PATTERN_REMEDY, NoRules, SentencePieceRules
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.core.wording import clipped
from inspector.encoding import probes
from inspector.encoding.encoders import encoder_for
from inspector.encoding.library import Encoder


def compare_steps(a: Vocabulary, b: Vocabulary, found: Comparison) -> None:
    """Add a change for each step that acts otherwise, or a note where that can't be known."""
    for vocabulary in (a, b):
        rules, name = vocabulary.rules, vocabulary.name
        doubt = rules.reason if isinstance(rules, NoRules) else vocabulary.guess
        if not doubt:
            continue
        doubt = doubt.removesuffix(PATTERN_REMEDY)  # `diff` has no such option
        # A GGUF should name its steps, and losing the name is a common fault of a conversion.
        if vocabulary.format == "gguf" and not (rules.stand_in or isinstance(rules, NoRules)):
            found.notes.append(f"Not certain: in {name}, {doubt}.")
        else:
            found.notes.append(
                f"The normalizer and pre-tokenizer are not compared. In {name}, {doubt}."
            )
            return
    _compare_normalizers(a, b, found)
    _compare_pre_tokenizers(a, b, found)
    if (first := pipeline.tokenizer_json(a)) and (second := pipeline.tokenizer_json(b)):
        before, after = map(pipeline.post_processor, (first, second))
        if before != after:
            found.add("post-processor", before, after)


def _compare_normalizers(a: Vocabulary, b: Vocabulary, found: Comparison) -> None:
    before, after = pipeline.normalizer(a), pipeline.normalizer(b)
    if before == after:
        return
    if a.format == b.format:
        found.add("normalizer", before, after)
        return
    if all(_is_normalized_alike(a, b, text) for text in _texts(a, b)):
        return
    if any(v.format == "gguf" and pipeline.normalizer(v) == pipeline.NONE for v in (a, b)):
        stated = clipped(after if before == pipeline.NONE else before, 60)
        found.notes.append(
            f"Not counted: the GGUF states no normalizer, and the other file has {stated}. "
            "Normalize text before it reaches the GGUF, or some texts get other ids."
        )
    else:
        found.add("normalizer", before, after)


def _compare_pre_tokenizers(a: Vocabulary, b: Vocabulary, found: Comparison) -> None:
    before, after = pipeline.pre_tokenizer(a), pipeline.pre_tokenizer(b)
    if before == after:
        return
    uncut = [isinstance(vocabulary.rules, SentencePieceRules) for vocabulary in (a, b)]
    if all(uncut):
        found.add("pre-tokenizer", before, after)
    elif any(uncut):
        _compare_spaces(a, b, found)
    elif _differ(a, b, _normalized_alike(a, b), _cuts):
        found.add("pre-tokenizer", before, after)
    else:
        found.notes.append(
            "The pre-tokenizers are written differently, but cut each test text alike."
        )


def _compare_spaces(a: Vocabulary, b: Vocabulary, found: Comparison) -> None:
    """SentencePiece makes no cuts, so compare only where the spaces of the text end up."""
    if _differ(a, b, ["plain words, with one space each"], _joined):
        found.add("pre-tokenizer", pipeline.pre_tokenizer(a), pipeline.pre_tokenizer(b))
    elif _differ(a, b, probes.HARD_TEXTS, _joined):
        found.notes.append(
            "Not counted: SentencePiece and tokenizers treat some unusual spaces and marks "
            "differently, so a text with those can get other ids."
        )


def _texts(a: Vocabulary, b: Vocabulary) -> list[str]:
    literals = [*pipeline.literal_texts(a), *pipeline.literal_texts(b)]
    tokens = probes.token_texts(a, a.ordinary_indexes)
    return [*probes.HARD_TEXTS, *literals, *probes.sentences(), *probes.characters(), *tokens]


def _normalized_alike(a: Vocabulary, b: Vocabulary) -> Iterable[str]:
    """Return the test texts, less those that would differ because of the normalizers."""
    if pipeline.normalizer(a) == pipeline.normalizer(b):
        return _texts(a, b)
    return (text for text in _texts(a, b) if _is_normalized_alike(a, b, text))


def _is_normalized_alike(a: Vocabulary, b: Vocabulary, text: str) -> bool:
    first, second = (_steps_alone(vocabulary).normalize(text) for vocabulary in (a, b))
    if a.spelling.space or b.spelling.space:  # either step may be the one that writes `▁`
        return "".join(first.split()) == "".join(second.split())
    return first == second


def _differ(
    a: Vocabulary, b: Vocabulary, texts: Iterable[str], step: Callable[[Encoder, str], object]
) -> bool:
    """Whether the step gives another result in `b` than in `a` for any of the texts."""
    first, second = _steps_alone(a), _steps_alone(b)
    return any(step(first, text) != step(second, text) for text in texts)


@per_vocabulary
def _steps_alone(vocabulary: Vocabulary) -> Encoder:
    """Return an encoder that does not cut at added tokens, whose changes are listed apart."""
    return encoder_for(replace(vocabulary, reserved=dict.fromkeys(vocabulary.reserved, "special")))


def _cuts(encoder: Encoder, text: str) -> list[bytes]:
    return [pretoken.data for pretoken in encoder.pretokens(text)]


def _joined(encoder: Encoder, text: str) -> bytes:
    return b"".join(_cuts(encoder, text))
