"""The keys of a GGUF file that describe its tokenizer, with their types checked."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from inspector.loaders import limits
from inspector.loaders.sentencepiece import CONTROL, NORMAL, USER_DEFINED

# llama.cpp treats these as control tokens, whichever type the converter gave them.
_CONTROL_NAMES = """
    </s> <eos> <EOT> _<EOT> [EOT] [EOS] [e~[ <turn|> <end_of_turn> <end_of_utterance> <|end|>
    <|endoftext|> <|end_of_text|> <|eot|> <|eot_id|> <|eom_id|> <|im_end|> <|ifm|im_end|>
    <|return|> <|call|> <|calls|> <|flush|> <|tool_response> <｜end▁of▁sentence｜>
    <|fim_prefix|> <fim-prefix> <fim_prefix> <｜fim▁begin｜> <PRE> ▁<PRE> <|code_prefix|> <|prefix|>
    <|fim_suffix|> <fim-suffix> <fim_suffix> <｜fim▁hole｜> <SUF> ▁<SUF> <|code_suffix|> <|suffix|>
    <|fim_middle|> <fim-middle> <fim_middle> <｜fim▁end｜> <MID> ▁<MID> <|code_middle|> <|middle|>
    <|fim_pad|> <fim-pad> <fim_pad> <PAD> [PAD] <|fim_repo|> <|repo_name|> <fim-repo> <REPO>
    <reponame> <|file_sep|>
"""


class Keys:
    """Typed access to a GGUF's metadata. `tokenizer.ggml.pre` is looked up as just `pre`."""

    def __init__(self, metadata: dict[str, Any]) -> None:
        self._values = {key.removeprefix("tokenizer.ggml."): v for key, v in metadata.items()}

    def data(self, key: str) -> bytes:
        value = self._values.get(key, b"")
        return value if isinstance(value, bytes) else b""

    def name(self, key: str) -> str:
        return self.data(key).decode("utf-8", "replace")[:200]

    def flag(self, key: str, default: bool = False) -> bool:
        return bool(self._values.get(key, default))

    def has(self, key: str) -> bool:
        return key in self._values

    def texts(self, key: str) -> list[str]:
        value = self._values.get(key, [])
        try:
            if isinstance(value, list):
                return list(map(bytes.decode, value))
        except UnicodeDecodeError:
            pass
        raise limits.damaged(f"tokenizer.ggml.{key} is not a list of UTF-8 texts")

    def column(self, key: str, default: float) -> Sequence[Any]:
        """Return a number for each token. Numbers past the last token are ignored."""
        size = len(self.entries)
        value = self._values.get(key, (default,) * size)
        if (
            not isinstance(value, tuple)
            or len(value) < size
            or not isinstance(value[0], int | float)
        ):
            raise limits.damaged(f"tokenizer.ggml.{key} does not have a number for each token")
        return value[:size]

    @cached_property
    def entries(self) -> list[str]:
        return self.texts("tokens")

    @cached_property
    def types(self) -> list[int]:
        types = list(self.column("token_type", NORMAL))
        if not isinstance(types[0], int):
            raise limits.damaged("tokenizer.ggml.token_type does not hold whole numbers")
        control_names = set(_CONTROL_NAMES.split())
        for token_id, kind in enumerate(types):
            if kind == USER_DEFINED and self.entries[token_id] in control_names:
                types[token_id] = CONTROL
        return types

    @property
    def unknown_id(self) -> int | None:
        """The unknown token that the file names, or else the one with a usual name."""
        named = self._values.get("unknown_token_id")
        if isinstance(named, int) and 0 <= named < len(self.entries):
            return named
        usual = (name for name in ("<unk>", "[UNK]") if name in self.entries)
        return next(map(self.entries.index, usual), None)
