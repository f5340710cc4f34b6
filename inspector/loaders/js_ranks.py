"""The ranks of js-tiktoken and of tiktoken's WebAssembly port, such as Anthropic's `claude.json`.

The file is JSON, or a JavaScript module that exports the same object. Its `bpe_ranks` has lines of
`! FIRST-ID TOKEN TOKEN ...` with the tokens in base64, or the lines of a `.tiktoken` file.
"""

import re
from base64 import b64decode
from dataclasses import replace
from typing import Any

from inspector.core.merges import RankedMerges
from inspector.core.rules import TiktokenRules
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import added_tokens, build, limits
from inspector.loaders.file import File, parse_json

_MODULE = re.compile(
    r'\s*(?:export default|module\.exports =)\s*(?=\{\s*"(?:explicit_n_vocab|pat_str|bpe_ranks)")'
)
_CLAUDE_SPECIALS = frozenset({"<EOT>", "<META>", "<META_START>", "<META_END>", "<SOS>"})


def sniff(file: File) -> bool:
    return file.json_has("bpe_ranks", "pat_str") or _MODULE.match(file.head_text) is not None


def load(file: File) -> Vocabulary:
    spec = file.json if file.is_json else _exported(file.text())
    ranks, pattern = spec.get("bpe_ranks"), spec.get("pat_str")
    if not isinstance(ranks, str) or not isinstance(pattern, str):
        raise limits.damaged("its bpe_ranks and pat_str are not both text")
    tokens = _read_ranks(ranks)
    specials = build.entries_by_id(spec.get("special_tokens") or {})
    if shared := specials.keys() & tokens.keys():
        raise limits.damaged(f"two tokens have the id {min(shared)}")
    ids = sorted(tokens)
    data = [tokens[token_id] for token_id in ids]
    # The file can't name a normalizer. Anthropic's package applies NFKC in its code.
    is_claude = _CLAUDE_SPECIALS.issubset(specials.values())
    vocabulary = Vocabulary(
        format="js-tiktoken",
        model="BPE",
        ids=ids,
        data=data,
        merges=RankedMerges(ids, data, first_id=0),
        rules=TiktokenRules(pattern, nfkc=is_claude),
    )
    vocabulary = added_tokens.with_entries(vocabulary, specials)
    return replace(vocabulary, reserved=dict.fromkeys(specials, "special"))


def _exported(module: str) -> Any:
    return parse_json(_MODULE.sub("", module, count=1).rstrip().removesuffix(";"))


def _read_ranks(ranks: str) -> dict[int, bytes]:
    limits.check_count(ranks.count(" ") - 1)
    limits.check_count(ranks.count("\n"))
    tokens: dict[int, bytes] = {}
    for line in filter(None, ranks.split("\n")):
        try:
            if line.startswith("!"):
                _, first, *encoded = line.split()
            else:
                token, first = line.split()
                encoded = [token]
            run = {
                rank: b64decode(text, validate=True)
                for rank, text in enumerate(encoded, int(first))
            }
        except ValueError as error:
            raise limits.damaged("its bpe_ranks are not ids and tokens in base64") from error
        if shared := run.keys() & tokens.keys():
            raise limits.damaged(f"two tokens have the id {min(shared)}")
        tokens |= run
    if not tokens:
        raise limits.damaged("its bpe_ranks hold no tokens")
    return tokens
