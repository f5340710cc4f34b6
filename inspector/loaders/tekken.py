"""Mistral's Tekken: ranks as in `.tiktoken`, after a block of special ids."""

from base64 import b64decode

from inspector.core.merges import RankedMerges
from inspector.core.rules import TiktokenRules
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import limits
from inspector.loaders.file import File

# Files before version 7 don't list their special tokens, whose names are these.
_USUAL_SPECIALS = (
    "<unk> <s> </s> [INST] [/INST] [AVAILABLE_TOOLS] [/AVAILABLE_TOOLS] [TOOL_RESULTS] "
    "[/TOOL_RESULTS] [TOOL_CALLS] [IMG] <pad> [IMG_BREAK] [IMG_END] [PREFIX] [MIDDLE] [SUFFIX] "
    "[SYSTEM_PROMPT] [/SYSTEM_PROMPT] [TOOL_CONTENT]"
)


def sniff(file: File) -> bool:
    return file.json_has("config", "vocab") and isinstance(file.json["vocab"], list)


def load(file: File) -> Vocabulary:
    try:
        config = file.json["config"]
        size, specials = config["default_vocab_size"], config["default_num_special_tokens"]
        limits.check_count(size)
        pattern = config["pattern"] + ""
        live = range(size - specials)  # the file lists more tokens than the model has
        by_rank = {entry["rank"]: entry["token_bytes"] for entry in file.json["vocab"]}
        if not 0 <= specials < size or len(by_rank) < len(file.json["vocab"]):
            raise limits.damaged("its Tekken sizes or ranks contradict each other")
        data = [b64decode(by_rank[rank], validate=True) for rank in live]
        listed = file.json.get("special_tokens") or ()
        names = {token["rank"]: token["token_str"] for token in listed}
        names = names or dict(enumerate(_USUAL_SPECIALS.split()))
        special_data = [names.get(n, f"<SPECIAL_{n}>").encode() for n in range(specials)]
    except KeyError as error:
        raise limits.damaged(f"its Tekken data lacks the key or rank {error}") from error
    except (TypeError, ValueError, AttributeError) as error:
        raise limits.damaged("its Tekken data has a value of the wrong kind") from error
    return Vocabulary(
        format="tekken",
        model="BPE",
        ids=range(size),
        data=special_data + data,
        reserved=dict.fromkeys(range(specials), "special"),
        merges=RankedMerges(range(specials, size), data, first_id=specials),
        rules=TiktokenRules(pattern),
    )
