"""Read the settings in a GGUF's metadata, with the defaults and the stop tokens of llama.cpp."""

from pathlib import Path
from typing import Any

from inspector.loaders.file import File
from inspector.loaders.gguf_keys import Keys
from inspector.loaders.gguf_metadata import read_metadata
from inspector.loaders.model.config import Config
from inspector.loaders.model.settings import NamedToken, Role, Settings, StatedIds, Template

_TEMPLATE = "tokenizer.chat_template"
_KEYS = {"bos": "bos", "eos": "eos", "unk": "unknown", "pad": "padding", "mask": "mask"}
"""What GGUF calls each token of transformers."""
_DEFAULT_IDS = {"llama": {"bos": 1, "eos": 2}, "t5": {"eos": 1}, "gpt2": {"bos": 11, "eos": 11}}
_STOP_KEYS = ("eos", "eot", "eom", "fim_pad", "fim_rep", "fim_sep")
_STOP_NAMES = """
    </s> <eos> <EOT> _<EOT> [EOT] [EOS] [e~[ <turn|> <end_of_turn> <end_of_utterance> <|end|>
    <|endoftext|> <|end_of_text|> <|eot_id|> <|eom_id|> <|im_end|> <|ifm|im_end|> <|eot|>
    <|return|> <|call|> <|calls|> <|flush|> <|tool_response> <｜end▁of▁sentence｜>
"""
"""llama.cpp stops at a token with one of these names, whatever the file says."""
_START_BY_DEFAULT = """
    llama3 llama-v3 llama-bpe falcon3 falcon-h1 midm-2.0 jina-v5-nano lfm2 tekken tekken-num3
    pixtral chameleon nemotron-3.5-embed
"""
"""With these patterns, it adds the start token unless the file says otherwise."""


def read(path: Path) -> Settings:
    with File(path).open() as stream:
        metadata = read_metadata(stream)
    keys, file = Keys(metadata), path.name if path.suffix else "the GGUF"
    kind, entries = keys.name("model"), keys.entries

    def stated(name: str) -> list[StatedIds]:
        key = f"tokenizer.ggml.{name}_token_id"
        return [StatedIds((metadata[key],), file, key)] if type(metadata.get(key)) is int else []

    named = {}
    for role, name in _KEYS.items():
        # An id that is out of range leaves the default in force.
        ids = [*(found.ids[0] for found in stated(name)), _DEFAULT_IDS.get(kind, {}).get(role, -1)]
        if valid := [token_id for token_id in ids if 0 <= token_id < len(entries)]:
            key = f"tokenizer.ggml.{name}_token_id"
            named[f"{role}_token"] = NamedToken(entries[valid[0]], file, key)

    stop = {found.ids[0] for name in _STOP_KEYS for found in stated(name)}
    stop = {token_id for token_id in stop if 0 <= token_id < len(entries)}
    names = _stop_names(entries) | ({named["eos_token"].text} if "eos_token" in named else set())
    stop |= {token_id for token_id, entry in enumerate(entries) if entry in names}
    by_role: dict[Role, list[StatedIds]] = {
        "bos": stated("bos"),
        "eos": [*stated("eos"), *stated("eot"), *stated("eom")],
        "pad": stated("padding"),
    }
    architecture = keys.name("general.architecture")
    adds_start = kind in ("llama", "bert") or keys.name("pre") in _START_BY_DEFAULT.split()
    generates = kind != "bert" and keys.flag(f"{architecture}.attention.causal", True)
    return Settings(
        library="llama.cpp",
        files=[path],
        config=Config({"vocab_size": metadata.get(f"{architecture}.vocab_size")}, path),
        title=f"{keys.name('general.name')} {keys.name('general.finetune')}",
        generates=generates,
        only_reads=not generates,
        named=named,
        ids=by_role,
        stop=StatedIds(tuple(sorted(stop)), file, "tokenizer.ggml.eos_token_id"),
        adds_start=kind == "gemma4" or keys.flag("add_bos_token", adds_start),
        templates=_templates(metadata, file),
        pattern_name=keys.name("pre") if kind == "gpt2" else None,
    )


def _stop_names(entries: list[str]) -> set[str]:
    names = set(_STOP_NAMES.split()).intersection(entries)
    if names >= {"<|return|>", "<|call|>"} or names >= {"<|calls|>", "<|flush|>"}:
        names.discard("<|end|>")  # it ends only a part of a reply
    if "<|tool_response>" in names:
        names.discard("</s>")  # it is a tag of HTML in Gemma 4
    return names


def _templates(metadata: dict[str, Any], file: str) -> list[Template]:
    return [
        Template(key[len(_TEMPLATE) + 1 :] or "default", value.decode("utf-8", "replace"), file)
        for key, value in metadata.items()
        if isinstance(value, bytes) and f"{key}.".startswith(f"{_TEMPLATE}.") and value
    ]
