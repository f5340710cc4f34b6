"""A pattern that cuts text otherwise than the vocabulary's own does."""

from collections.abc import Iterator

from inspector.analysis.find.check import samples
from inspector.analysis.find.check.model import Model
from inspector.analysis.find.check.problems import NotApplicableError, Problem, quoted
from inspector.core.rules import PipelineRules, TiktokenRules
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.class_rules import text_cut_otherwise
from inspector.encoding.pretokenizer import PreTokenizer
from inspector.loaders.detect import load_file
from inspector.loaders.gguf_names import SCHEMES
from inspector.loaders.model.folder import TOKENIZER
from inspector.sources.catalogue import BY_NAME
from inspector.sources.recognise import with_pattern

_CONVERT = "Convert the model again with a current llama.cpp, which sets tokenizer.ggml.pre."


def pattern(model: Model) -> Iterator[Problem]:
    source, name = model.vocabulary.source, model.settings.pattern_name
    known = BY_NAME[source.known_as].rules if source.known_as else None
    states_one = not source.pattern_from_catalogue and model.can_encode
    if name in ("", "default"):
        yield _lost(model, known)
    elif name is not None and name not in SCHEMES:
        message = (
            f"Inspector does not know the pattern {quoted(name)}, and llama.cpp may not either."
        )
        yield Problem("note", message, "If llama.cpp refuses the file, upgrade it.", model.file)
    elif known and states_one:
        yield from _not_its_own(model, known)
    elif source.class_rules is None and name is None:
        raise NotApplicableError("none to compare with")
    yield from _overridden(model)


def _lost(model: Model, known: TiktokenRules | None) -> Problem:
    """Report a GGUF that names no pattern. llama.cpp's default is right for hardly any model."""
    cause = "The GGUF names no pattern, so llama.cpp cuts text by its default one."
    if known:
        as_stored = load_file(model.vocabulary.source.files[0])
        if found := _difference(as_stored, known):
            effect = f"It gives {found.first} for '{found.text}', where {found.second} is right."
            return Problem("error", f"{cause} {effect}", _CONVERT, model.file)
    effect = "Numbers and punctuation may get other ids than in training."
    return Problem("warning", f"{cause} {effect}", _CONVERT, model.file)


def _not_its_own(model: Model, known: TiktokenRules) -> Iterator[Problem]:
    """Warn if a known vocabulary has another pattern than usual.

    It is not an error, since a model that borrows a vocabulary may be trained so on purpose.
    """
    name = model.vocabulary.source.known_as
    if found := _difference(model.matching, known):
        fix = f"Unless it was trained so, restore the pre_tokenizer of {name} in {model.file}."
        yield Problem(
            "warning",
            f"The tokens are those of {name}, but the pattern is not: '{found.text}' becomes "
            f"{found.first}, where {name} has {found.second}.",
            _CONVERT if model.vocabulary.format == "gguf" else fix,
            model.file,
        )


def _difference(vocabulary: Vocabulary, known: TiktokenRules) -> samples.Difference | None:
    right = with_pattern(vocabulary, known)
    texts = list(samples.PATTERN_TEXTS)
    if isinstance(vocabulary.rules, PipelineRules) and isinstance(right.rules, PipelineRules):
        # Building a second encoder takes far longer than seeing that the cuts are the same.
        own, other = (PreTokenizer(rules.settings) for rules in (vocabulary.rules, right.rules))
        if own("a") != other("a"):  # it puts a space first, which no pattern does
            texts = [f" {text}" for text in texts]
        texts = [text for text in texts if own(text) != other(text)]
    elif vocabulary.rules == right.rules:
        return None
    return samples.first_difference(vocabulary, right, texts)


def _overridden(model: Model) -> Iterator[Problem]:
    imposed = model.vocabulary.source.class_rules
    if imposed and text_cut_otherwise(model.vocabulary) is not None:
        yield Problem(
            "warning",
            f"transformers 5 cuts text by the rules of {quoted(imposed.tokenizer_class)}, not by "
            f"those in {model.file}, so it gives some texts other ids.",
            "Load the tokenizer as PreTrainedTokenizerFast.",
            TOKENIZER,
        )
