"""Make the benchmark's large inputs: python -m benchmarks.inputs FOLDER

It is a process of its own, because a child inherits its parent's peak memory.
"""

import json
import random
import sys
from pathlib import Path

import tiktoken

import inspector
from inspector.languages.parallel import LANGUAGES, parallel_text
from inspector.loaders.tiktoken import dump


def large_vocabulary(size: int) -> bytes:
    """o200k, and then merges of two of its tokens of one script, in its own mix of scripts."""
    chance = random.Random(0)
    tokens = [token for token in inspector.load("o200k_base") if token.kind in ("text", "fragment")]
    starts = [(token.data, token.scripts) for token in tokens if token.text]
    endings: dict[tuple[str, ...], list[bytes]] = {}
    for data, scripts in starts:
        if not data.startswith(b" ") and len(data.decode()) <= 3:
            endings.setdefault(scripts, []).append(data)
    made = dict.fromkeys(token.data for token in tokens)
    while len(made) < size:
        data, scripts = chance.choice(starts)
        made[data + chance.choice(endings.get(scripts) or [b"."])] = None
    return dump(enumerate(made))


def text(size: int) -> str:
    """The built-in sentences of every language, drawn at random."""
    chance = random.Random(0)
    sentences = [line for code in LANGUAGES for line in parallel_text(code).splitlines(True)]
    mean = len("".join(sentences).encode()) / len(sentences)
    return "".join(chance.choices(sentences, k=round(size / mean)))


def main(folder: Path) -> None:
    (folder / "large.tiktoken").write_bytes(large_vocabulary(2_000_000))
    (folder / "small.txt").write_text(text(200_000), encoding="utf-8")
    (folder / "large.txt").write_text(large := text(100_000_000), encoding="utf-8")
    exact = len(tiktoken.get_encoding("o200k_base").encode_to_numpy(large))
    (folder / "count.json").write_text(json.dumps(exact))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
