"""Make inspector/contamination/references.bin from the test vocabularies.

It runs the detector on each, so the table changes with the signals and the lexicon.
"""

import json
from collections import Counter, defaultdict

import inspector
from inspector.contamination.detect import detect
from inspector.contamination.findings import TRADES
from inspector.contamination.keys import token_key
from inspector.contamination.other_vocabularies import TABLE, is_listed
from inspector.contamination.terms import built_in
from inspector.languages.hashed import write_table
from tests.support import path_of

FILES = {
    "o200k": "o200k",
    "cl100k": "cl100k",
    "Llama 3": "llama3",
    "Qwen": "qwen",
    "Llama 4": "llama4/tokenizer.model",
    "Tekken": "tekken/tekken_240718.json",
    "DeepSeek": "deepseek",
    "Gemma 4": "gguf/ggml-vocab-gemma-4.gguf",
    "Command R": "gguf/ggml-vocab-command-r.gguf",
    "Aquila": "gguf/ggml-vocab-aquila.gguf",
    "Falcon": "gguf/ggml-vocab-falcon.gguf",
    "XLM-R": "xlm-roberta-base/tokenizer.json",
    "mBERT": "bert-base-multilingual-cased/tokenizer.json",
    "Whisper": "whisper-tiny/tokenizer.json",
    "GPT-NeoX": "gguf/ggml-vocab-gpt-neox.gguf",
    "GPT-2": "gpt2",
}
BUILT_ON = {"Llama 3": "cl100k", "Qwen": "cl100k"}
"""An inherited token was learned once, so only the ancestor votes for it."""


def write(keys: dict[str, set[str]]) -> None:
    holders: defaultdict[str, int] = defaultdict(int)
    for bit, name in enumerate(FILES):
        for key in keys[name]:
            holders[key] |= 1 << bit
    sizes = Counter(holders.values())
    heading = json.dumps({name: sizes[1 << bit] for bit, name in enumerate(FILES)})
    write_table(TABLE, heading, ((key.encode(), bits) for key, bits in holders.items()))


def all_keys(file: str) -> set[str]:
    texts = filter(None, inspector.load(path_of(file)).texts)
    return set(filter(is_listed, map(token_key, texts)))


def spam_keys(file: str) -> set[str]:
    vocabulary = inspector.load(path_of(file))
    findings = detect(vocabulary, built_in()).values()
    spam = (f.id for f in findings if f.level == "likely" and f.category in TRADES)
    return {token_key(vocabulary[token_id].text or "") for token_id in spam}


def main() -> None:
    keys = {name: all_keys(file) for name, file in FILES.items()}
    for name, ancestor in BUILT_ON.items():
        keys[name] -= keys[ancestor]
    write(keys)  # what the detector reads below, so the old table has no part in the new one
    # The same spam reaches many vocabularies, and must not pass as ordinary for that.
    write({name: keys[name] - spam_keys(file) for name, file in FILES.items()})


if __name__ == "__main__":
    main()
