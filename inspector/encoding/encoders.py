"""The encoder of a vocabulary. Only the library that is needed gets imported."""

from inspector.core.errors import InspectorError
from inspector.core.rules import (
    LongestMatchRules,
    NoRules,
    PipelineRules,
    SentencePieceRules,
    TiktokenRules,
)
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.encoding.library import Encoder


@per_vocabulary
def encoder_for(vocabulary: Vocabulary) -> Encoder:
    match rules := vocabulary.rules:
        case TiktokenRules():
            from inspector.encoding.with_tiktoken import TiktokenEncoder

            return TiktokenEncoder(vocabulary, rules)
        case PipelineRules():
            from inspector.encoding.with_tokenizers import TokenizersEncoder

            return TokenizersEncoder(vocabulary, rules)
        case SentencePieceRules():
            from inspector.encoding.with_sentencepiece import SentencePieceEncoder

            return SentencePieceEncoder(vocabulary, rules)
        case LongestMatchRules():
            from inspector.encoding.longest_match import LongestMatchEncoder

            return LongestMatchEncoder(vocabulary)
        case NoRules(reason):
            raise InspectorError(
                f"{vocabulary.name} can't encode text: {reason}. Give the model's whole folder."
            )


def check_text(text: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InspectorError(
            "The text is not valid UTF-8. Put it in a file, and name its encoding with --encoding."
        ) from error
