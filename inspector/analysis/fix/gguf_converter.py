"""Whether llama.cpp's converter will still recognise a byte-level tokenizer.

It chooses a GGUF's pre-tokenizer by a checksum of the ids of one fixed text, and refuses a model
whose checksum it does not know.
"""

from inspector.core.vocabulary import Vocabulary
from inspector.encoding.encoders import encoder_for

CHECKSUM_TEXT = (
    "\n \n\n \n\n\n \t \t\t \t\n  \n   \n    \n     \n\U0001f680 (normal) "
    "\U0001f636\u200d\U0001f32b\ufe0f (multiple emojis concatenated) \u2705 \U0001f999\U0001f999 "
    "3 33 333 3333 33333 333333 3333333 33333333 3.3 3..3 3...3 កាន់តែពិសេសអាច\U0001f601 "
    "?我想在apple工作1314151天～ ------======= нещо на Български ''''''```````\"\"\"\"......!!!!!!"
    "?????? I've been 'told he's there, 'RE you sure? 'M not sure I'll make it, 'D you like some "
    "tea? We'Ve a'lL"
)
"""The input of that checksum, as llama.cpp's convert_hf_to_gguf.py fixes it."""


def checksum_ids(vocabulary: Vocabulary) -> list[int]:
    """Return the ids that the converter knows the vocabulary by. It knows others by their kind."""
    return encoder_for(vocabulary).encode(CHECKSUM_TEXT) if vocabulary.byte_level else []


def converter_warnings(old: Vocabulary, new: Vocabulary) -> list[str]:
    if new.format == "tiktoken" or checksum_ids(old) == checksum_ids(new):
        return []
    return [
        "llama.cpp's converter will no longer recognise this tokenizer, because its test text gets "
        "other ids. Add the checksum that it prints to its list, under the original's name."
    ]
