"""Small model folders and GGUFs, written with the settings that a test asks for."""

import json
from pathlib import Path

import gguf

import inspector
from inspector.core.rules import BYTE_LEVEL
from inspector.core.spelling import BYTE_TABLE

MERGES = [("o", "t"), ("ot", "t"), ("e", "r"), ("ott", "er"), ("1", "2")]
ORDINARY = [*BYTE_TABLE, *map("".join, MERGES)]
END_OF_TEXT, START, END = range(len(ORDINARY), len(ORDINARY) + 3)
SPECIALS = ("<|endoftext|>", "<|im_start|>", "<|im_end|>")
CHATML = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
_FLAGS = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)


def added(token_id, content, **flags):
    return {"id": token_id, "content": content, "special": True, **_FLAGS, **flags}


def tokenizer(specials=SPECIALS):
    vocab = {entry: token_id for token_id, entry in enumerate(ORDINARY)}
    return {
        "version": "1.0",
        "added_tokens": [added(n, text) for n, text in enumerate(specials, len(vocab))],
        "pre_tokenizer": BYTE_LEVEL | {"use_regex": True},
        "model": {"type": "BPE", "vocab": vocab, "merges": list(map(" ".join, MERGES))},
    }


def starting_with(*tokens):
    """A post-processor that puts these pairs of a text and an id before each text."""
    single = [{"SpecialToken": {"id": text, "type_id": 0}} for text, _ in tokens]
    single.append({"Sequence": {"id": "A", "type_id": 0}})
    return {
        "type": "TemplateProcessing",
        "single": single,
        "pair": [*single, {"Sequence": {"id": "B", "type_id": 0}}],
        "special_tokens": {t: {"id": t, "ids": [i], "tokens": [t]} for t, i in tokens},
    }


def model(name="model", specials=SPECIALS, **changes):
    """Write a sound chat model. A keyword names a JSON file, and adds keys to it or removes it."""
    files = {
        "tokenizer": tokenizer(specials),
        "tokenizer_config": {
            "tokenizer_class": "PreTrainedTokenizerFast",
            "eos_token": specials[-1],
            "chat_template": CHATML,
        },
        "config": {"model_type": "llama", "vocab_size": len(ORDINARY) + len(specials)},
        "generation_config": {"eos_token_id": len(ORDINARY) + len(specials) - 1},
    }
    (folder := Path(name)).mkdir()
    for stem in files.keys() | changes.keys():
        if changes.get(stem, {}) is not None:
            content = files.get(stem, {}) | changes.get(stem, {})
            (folder / f"{stem}.json").write_text(json.dumps(content))
    return folder


def with_template(template, **changes):
    return model(tokenizer_config={"chat_template": template}, **changes)


def write_gguf(path="model.gguf", specials=SPECIALS, template=CHATML, pre="gpt-2", **ids):
    """`ids` are such as `eos=2`. They are written by llama.cpp's own library."""
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_tokenizer_model("gpt2")
    writer.add_token_list([*ORDINARY, *specials])
    writer.add_token_types([1] * len(ORDINARY) + [3] * len(specials))
    writer.add_token_merges(list(map(" ".join, MERGES)))
    if pre:
        writer.add_tokenizer_pre(pre)
    if template:
        writer.add_chat_template(template)
    for role, token_id in ({"bos": END_OF_TEXT} | ids).items():
        getattr(writer, f"add_{role}_token_id")(token_id)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.close()
    return Path(path)


def problems(path, *severities):
    """Each problem as "severity check", of these severities or else of errors and warnings."""
    rows = inspector.check(inspector.load(path), offline=True)
    wanted = severities or ("error", "warning")
    return [f"{row['severity']} {row['check']}" for row in rows if row["severity"] in wanted]


def first(path):
    return inspector.check(inspector.load(path), offline=True)[0]
