"""The changes that an edit of the vocabulary calls for in a model's files of settings."""

from collections.abc import Set
from pathlib import Path

from inspector.core.errors import InspectorError
from inspector.core.rules import Json
from inspector.core.vocabulary import Vocabulary
from inspector.loaders.model import config, folder
from inspector.loaders.model.config import NAME as CONFIG
from inspector.loaders.model.folder import GENERATION, TOKENIZER

_OF_GENERATION = (
    "bad_words_ids begin_suppress_tokens do_sample early_stopping length_penalty max_length "
    "min_length no_repeat_ngram_size num_beams repetition_penalty suppress_tokens temperature "
    "top_k top_p"
)
"""What older models keep in config.json, besides the ids of its special tokens."""
_GENERIC_CLASS = "PreTrainedTokenizerFast"
_END_OF_TEXT = "<|endoftext|>"


class SettingsFiles:
    """Reads each file when it is first needed, and keeps those that were changed."""

    def __init__(self, original: Path) -> None:
        self._original = original
        self.changed: dict[str, Json] = {}

    def _read(self, name: str) -> Json:
        if name in self.changed:
            return self.changed[name]
        path = self._original / name
        return config.read_object(path) if path.is_file() else {}

    def raise_vocab_size(self, size: int) -> None:
        """Raise each stated size of the text vocabulary to at least this."""
        for name in (CONFIG, TOKENIZER):
            values = self._read(name)
            for section in config.Config(values).sections:
                if type(section.get("vocab_size")) is int and section["vocab_size"] < size:
                    section["vocab_size"] = size
                    self.changed[name] = values

    def follow_rows(self, old: int, new: int) -> None:
        """Change each vocabulary size in config.json from `old` to `new`, however it is nested."""
        values = self._read(CONFIG)
        sections = [values]
        for section in sections:
            for key, value in section.items():
                if isinstance(value, dict):
                    sections.append(value)
                elif value == old != new and ("vocab_size" in key or key == "embedding_size"):
                    section[key] = new
                    self.changed[CONFIG] = values

    def suppress(self, pruned: Set[int], refilled: Set[int]) -> None:
        """Keep transformers from generating the pruned ids, and let it generate refilled ones."""
        values = self._read(GENERATION)
        if not (self._original / GENERATION).is_file():
            if not folder.read(self._original).generates:
                return
            # Once that file exists, transformers takes none of these from config.json.
            for section in config.Config(self._read(CONFIG)).sections:
                values |= {k: v for k, v in section.items() if _is_of_generation(k, v)}
        listed = values.get("suppress_tokens") or []
        if not isinstance(listed, list) or not all(isinstance(i, int) for i in listed):
            raise InspectorError(
                f"The suppress_tokens of {self._original} is not a list of ids. Fix it."
            )
        before = set(listed)
        if (after := (before | pruned) - refilled) != before:
            values.pop("_from_model_config", None)  # with it, config.json may replace the file
            values["suppress_tokens"] = sorted(after)
            if not after:
                del values["suppress_tokens"]
            self.changed[GENERATION] = values

    def keep_reading_the_model_file(self) -> None:
        """Have Llama's class in transformers 4 go on reading the .model beside a new .json.

        It does so if `add_prefix_space` is stated, and then it still decides itself whether a
        space follows a special token.
        """
        values = self._read(TOKENIZER)
        if values and values.get("add_prefix_space") is None:
            self.changed[TOKENIZER] = values | {"add_prefix_space": True}

    def use_tokenizer_json(self, vocabulary: Vocabulary) -> None:
        """Name the class that heeds the file's pattern, and spell out what the old class assumed.

        GPT-2's class and Qwen's bring their own pattern, and take <|endoftext|> for granted.
        """
        values, stated = self._read(TOKENIZER), folder.read(self._original)
        values["tokenizer_class"] = _GENERIC_CLASS
        own_code = values.pop("auto_map", None)
        if isinstance(own_code, dict) and own_code.keys() - {"AutoTokenizer"}:
            values["auto_map"] = {k: v for k, v in own_code.items() if k != "AutoTokenizer"}
        values.setdefault("model_input_names", ["input_ids", "attention_mask"])
        for role, places in stated.ids.items():
            ids = [i for place in places for i in place.ids if i in vocabulary.reserved]
            if ids and f"{role}_token" not in stated.named:
                values.setdefault(f"{role}_token", vocabulary[ids[0]].text)
        if "eos_token" not in stated.named and vocabulary.find(_END_OF_TEXT):
            values.setdefault("eos_token", _END_OF_TEXT)
        self.changed[TOKENIZER] = values
        if (model := self._read(CONFIG)).get("tokenizer_class"):
            self.changed[CONFIG] = model | {"tokenizer_class": _GENERIC_CLASS}


def _is_of_generation(key: str, value: object) -> bool:
    roles = ("bos_token_id", "eos_token_id", "pad_token_id", "decoder_start_token_id")
    return value is not None and (key.endswith(roles) or key in _OF_GENERATION.split())
