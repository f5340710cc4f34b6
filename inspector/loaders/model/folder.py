"""Read the settings of a model's folder, with the order of precedence of transformers."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from inspector.core.errors import InspectorError
from inspector.core.rules import ADDED_TOKEN_FLAGS, Json
from inspector.loaders.companions import token_texts
from inspector.loaders.model.config import NAME as CONFIG
from inspector.loaders.model.config import Config, read_object
from inspector.loaders.model.settings import (
    ROLES,
    Damage,
    NamedToken,
    Role,
    Settings,
    StatedIds,
    Template,
)
from inspector.loaders.tokenizer_classes import named_in, stem_of

GENERATION = "generation_config.json"
TOKENIZER = "tokenizer_config.json"
TOKEN_MAP = "special_tokens_map.json"
TEMPLATE = "chat_template.jinja"
PROCESSOR_TEMPLATE = "chat_template.json"
MORE_TEMPLATES = "additional_chat_templates/*.jinja"

_ADDED = "added_tokens.json"
_EMBEDDER = "modules.json"
"""Only a model of sentence-transformers has this file."""
_JSON_FILES = (CONFIG, GENERATION, TOKENIZER, TOKEN_MAP, _ADDED, PROCESSOR_TEMPLATE)
_USUAL_KEYS = [f"{role}_token" for role in ("bos", "eos", "unk", "sep", "pad", "cls", "mask")]
_NO_TOKEN_KEYS = ("add_bos_token", "add_eos_token", "fill_token", "use_auth_token")
_LENGTH_KEYS = ("model_max_length", "truncation_side", "padding_side")
_GENERATING = re.compile("CausalLM|LMHead|ConditionalGeneration|EncoderDecoder")
_SCORING = re.compile("Classification|Reward")
_CLASS_TOKENS = {
    ("gpt2", "gptneox", "codegen", "whisper"): {"bos": "<|endoftext|>", "eos": "<|endoftext|>"},
    ("llama", "codellama", "bart", "roberta", "xlmroberta"): {"bos": "<s>", "eos": "</s>"},
    ("gemma",): {"bos": "<bos>", "eos": "<eos>", "pad": "<pad>"},
    ("qwen2",): {"eos": "<|endoftext|>"},
    ("t5", "mt5"): {"eos": "</s>", "pad": "<pad>"},
}
"""The tokens that a class takes where no file names one."""
_BYTE_ORDER_MARKS = (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")


def wanted(folder: str, files: Iterable[str]) -> list[str]:
    """Return those of a repository's files that hold the settings of the model in `folder`."""
    names = (*_JSON_FILES, _EMBEDDER, TEMPLATE, MORE_TEMPLATES)
    patterns = [posixpath.join(folder, name) for name in names]
    return [file for file in files if any(fnmatch(file, pattern) for pattern in patterns)]


def read(folder: Path) -> Settings:
    """Read the files of a folder. Any of them may be absent, and a damaged one is only listed."""
    files = _Files(folder)
    found = {name: files.json(name) for name in _JSON_FILES}
    config = Config(found[CONFIG], folder / CONFIG) if found[CONFIG] else Config()
    tokenizer, generation = found[TOKENIZER], found[GENERATION]

    # The map is the older file. It wins, unless the config is new enough to list added tokens.
    winner, loser = TOKEN_MAP, TOKENIZER
    if "added_tokens_decoder" in tokenizer:
        winner, loser = loser, winner
    first, second = _named(found[winner], winner), _named(found[loser], loser)
    heeded = [TOKENIZER] if winner == TOKENIZER else [TOKENIZER, TOKEN_MAP]
    named = first if winner == TOKENIZER else second | first
    for file in heeded:
        _check_types(found[file], file, files)
    files.note_byte_order_mark("tokenizer.json")

    ids = {role: list(_stated_ids(role, generation, config, files)) for role in ROLES}
    stop = next(iter(ids["eos"]), None)
    # If this file is there, transformers takes nothing from config.json, not even a missing key.
    has_generation = folder / GENERATION in files.read and GENERATION not in files.ignored
    if has_generation and generation.get("eos_token_id") is None:
        stop = StatedIds((), GENERATION, "eos_token_id")

    separate, inside = files.templates(), list(_templates_in(tokenizer, TOKENIZER, files))
    of_processor = list(_templates_in(found[PROCESSOR_TEMPLATE], PROCESSOR_TEMPLATE, files))
    templates = [*(separate or inside or of_processor)]
    # A processor prefers its own file, so a chat with images may use another template.
    texts = {template.text.strip() for template in templates}
    templates += [t._replace(name="processor") for t in of_processor if t.text.strip() not in texts]
    architectures = str(config.setting("architectures"))
    stem = stem_of(named_in(tokenizer) or named_in(config.values))
    adds_start = tokenizer.get("add_bos_token")
    return Settings(
        folder=folder,
        files=files.read,
        damaged=files.damaged,
        config=config,
        title=str(config.values.get("_name_or_path") or ""),
        generates=has_generation or bool(_GENERATING.search(architectures)),
        only_reads=bool(_SCORING.search(architectures)) or (folder / _EMBEDDER).is_file(),
        named={key: named[key] for key in dict.fromkeys([*_USUAL_KEYS, *named]) if key in named},
        class_stem=stem,
        implied=_implied(stem, {key for file in heeded for key in found[file]}),
        matching=_matching(tokenizer),
        overruled={k: t for k, t in second.items() if k in first and first[k].text != t.text},
        extra=[token for file in heeded for token in _listed(found[file], file)],
        ids=ids,
        stop=stop,
        stop_strings=list(token_texts(generation.get("stop_strings"))),
        adds_start=adds_start if isinstance(adds_start, bool) else None,
        lengths={key: tokenizer[key] for key in _LENGTH_KEYS if tokenizer.get(key) is not None},
        templates=templates,
        overruled_templates=inside if separate else [],
    )


class _Files:
    """Reads the files of one folder, and keeps a list of those that were read or are damaged."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.read: list[Path] = []
        self.damaged: list[Damage] = []

    @property
    def ignored(self) -> set[str]:
        return {damage.file for damage in self.damaged if damage.ignored}

    def json(self, name: str) -> Json:
        path = self._folder / name
        if not path.is_file():
            return {}
        self.read.append(path)
        try:
            values = read_object(path, called=name)
        except InspectorError as error:
            self.damaged.append(
                Damage(name, f"{error.cause}.", "Fix that, or download the file again.")
            )
            return {}
        self.note_byte_order_mark(name)
        return values

    def note_byte_order_mark(self, name: str, effect: str = "refuses") -> None:
        with suppress(OSError), (self._folder / name).open("rb") as stream:
            if stream.read(3).startswith(_BYTE_ORDER_MARKS):
                cause = f"{name} starts with a byte order mark, which transformers {effect}."
                self.damaged.append(Damage(name, cause, "Save it as UTF-8 without one.", False))

    def templates(self) -> list[Template]:
        found = []
        for path in [self._folder / TEMPLATE, *sorted(self._folder.glob(MORE_TEMPLATES))]:
            if not path.is_file():
                continue
            self.read.append(path)
            file = path.relative_to(self._folder).as_posix()
            try:
                text = path.read_text(encoding="utf-8-sig")
            except (UnicodeDecodeError, OSError):
                cause = f"{file} can't be read as UTF-8."
                self.damaged.append(Damage(file, cause, "Save it as UTF-8."))
            else:
                self.note_byte_order_mark(file, "puts before every chat")
                found.append(Template("default" if file == TEMPLATE else path.stem, text, file))
        return found

    def wrong_type(self, file: str, key: str, expected: str) -> None:
        cause = f"{file} has a value for {key} that is not {expected}."
        self.damaged.append(Damage(file, cause, f"Make it {expected}."))


def _check_types(values: Json, file: str, files: _Files) -> None:
    """Find the values for which transformers refuses to load the tokenizer."""
    for key in _USUAL_KEYS:
        if not isinstance(values.get(key), str | dict | None):
            files.wrong_type(file, key, "the text of one token")
    if not isinstance(values.get("additional_special_tokens"), list | dict | None):
        files.wrong_type(file, "additional_special_tokens", "a list")
    if not isinstance(values.get("added_tokens_decoder", {}), dict):
        files.wrong_type(file, "added_tokens_decoder", "an object with ids as its keys")


def _named(values: Json, file: str) -> dict[str, NamedToken]:
    by_key = {k: v for k, v in values.items() if k.endswith("_token") and k not in _NO_TOKEN_KEYS}
    if isinstance(own_names := values.get("extra_special_tokens"), dict):
        by_key |= own_names
    return {key: NamedToken(text, file, key) for key in by_key for text in token_texts(by_key[key])}


def _implied(stem: str, stated_keys: set[str]) -> dict[str, NamedToken]:
    defaults = next((tokens for stems, tokens in _CLASS_TOKENS.items() if stem in stems), {})
    by_key = {f"{role}_token": text for role, text in defaults.items()}
    return {k: NamedToken(text, TOKENIZER, k) for k, text in by_key.items() if k not in stated_keys}


def _matching(tokenizer: Json) -> dict[str, Json]:
    listed = tokenizer.get("added_tokens_decoder")
    return {
        token["content"]: {flag: bool(token[flag]) for flag in ADDED_TOKEN_FLAGS if flag in token}
        for token in (listed.values() if isinstance(listed, dict) else ())
        if isinstance(token, dict) and isinstance(token.get("content"), str)
    }


def _listed(values: Json, file: str) -> Iterator[NamedToken]:
    for key in ("additional_special_tokens", "extra_special_tokens"):
        if isinstance(values.get(key), list):
            yield from (NamedToken(text, file, key) for text in token_texts(values[key]))


def _stated_ids(role: Role, generation: Json, config: Config, files: _Files) -> Iterator[StatedIds]:
    """Yield the ids that each file gives this role, starting with the one that generation uses."""
    key = f"{role}_token_id"
    places = [(GENERATION, key, generation.get(key)), (CONFIG, key, config.values.get(key))]
    if config.text_section and config.values.get(key) is None:
        places.append((CONFIG, f"{config.text_section}.{key}", config.setting(key)))
    for file, name, value in places:
        ids: list[Any] = value if isinstance(value, list) else [value]
        if all(type(token_id) is int for token_id in ids):
            yield StatedIds(tuple(ids), file, name)
        elif value is not None:
            files.wrong_type(file, name, "a whole number or a list of them")


def _templates_in(values: Json, file: str, files: _Files) -> Iterator[Template]:
    """Yield the templates under `chat_template`: one, a list of named ones, or an object."""
    value = values.get("chat_template")
    if not value:
        return
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        value = {str(item.get("name")): item.get("template") for item in value}
    by_name = value if isinstance(value, dict) else {"default": value}
    if all(isinstance(text, str) for text in by_name.values()):
        yield from (Template(name, text, file) for name, text in by_name.items())
    else:
        files.wrong_type(file, "chat_template", "a text or a list of named templates")
