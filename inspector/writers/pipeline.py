"""Building the content of a tokenizer.json from a vocabulary of another format.

It is in version 1.0, which tokenizers 0.x and 1.x both read, and so transformers does too.
"""

from inspector.core.merge_list import merge_list
from inspector.core.merges import ListedMerges
from inspector.core.placeholders import pruned_ids, special_and_added_ids
from inspector.core.progress import Progress
from inspector.core.rules import ADDED_TOKEN_FLAGS, Json
from inspector.core.spelling import to_table
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count
from inspector.writers.draft import InexactError, assign_placeholders
from inspector.writers.pipeline_steps import FORMAT, settings_for, start_and_end

_MOST_UNUSED_IDS = 100_000
_STEPS = ("truncation", "padding", "normalizer", "pre_tokenizer", "post_processor", "decoder")
_FLAGS = dict.fromkeys(ADDED_TOKEN_FLAGS, False)


def build_pipeline(vocabulary: Vocabulary, progress: Progress) -> tuple[Json, tuple[str, ...]]:
    """Return the content, and notes on what it adds or lacks."""
    settings = settings_for(vocabulary)
    entries = _entries(vocabulary)
    added = _added_tokens(vocabulary, settings, entries)
    gaps = vocabulary.ids[-1] + 1 - len(vocabulary)
    if gaps > _MOST_UNUSED_IDS:
        cause = f"{gaps:,} of its ids have no token, which is over the limit for placeholders"
        raise InexactError(vocabulary, FORMAT, cause, "Check the ids in the file.")
    unused = set(range(vocabulary.ids[-1])).difference(entries)
    names = assign_placeholders(unused, "unused", taken=vocabulary.data)
    names |= assign_placeholders(pruned_ids(vocabulary), "pruned")
    entries |= {token_id: name.decode() for token_id, name in names.items()}

    # Added tokens stand in the model too, or tokenizers would choose their ids itself.
    model = settings["model"] | {"vocab": _ids_by_entry(vocabulary, entries)}
    if isinstance(vocabulary.merges, ListedMerges):
        special = {i for i, kind in vocabulary.reserved.items() if kind == "special"}
        model["merges"] = vocabulary.merges.pairs(without=special)
    elif vocabulary.model == "BPE":
        merges = merge_list(vocabulary, progress)
        model["merges"] = [(entries[merge.left], entries[merge.right]) for merge in merges]

    notes = []
    if gaps:
        notes.append(f"Filled {count(gaps, 'unused id')} with placeholders, so that no id moves.")
    steps = {step: settings.get(step) for step in _STEPS}
    steps["post_processor"] = steps["post_processor"] or start_and_end(vocabulary, entries)
    if added and not steps["post_processor"]:
        notes.append(
            "The file adds no start or end token to a text, as no config beside the original asks "
            "for one. If the model needs one, give the file a post_processor."
        )
    return {"version": "1.0", "added_tokens": added, **steps, "model": model}, tuple(notes)


def _entries(vocabulary: Vocabulary) -> dict[int, str]:
    """Spell each token as tokenizer.json does. Special and added tokens are raw text."""
    if vocabulary.entries is not None:
        return dict(zip(vocabulary.ids, vocabulary.entries, strict=True))
    return {
        token_id: data.decode("utf-8", "replace")
        if token_id in vocabulary.reserved
        else to_table(data)
        for token_id, data in zip(vocabulary.ids, vocabulary.data, strict=True)
    }


def _added_tokens(vocabulary: Vocabulary, settings: Json, entries: dict[int, str]) -> list[Json]:
    listed = {token["id"]: token for token in settings.get("added_tokens") or ()}
    return [
        {"id": token_id, "content": entries[token_id], **_FLAGS}
        | listed.get(token_id, {})
        | {"special": vocabulary.reserved[token_id] == "special"}
        for token_id in special_and_added_ids(vocabulary)
    ]


def _ids_by_entry(vocabulary: Vocabulary, entries: dict[int, str]) -> dict[str, int]:
    id_of: dict[str, int] = {}
    for token_id, entry in sorted(entries.items()):
        if id_of.setdefault(entry, token_id) != token_id:
            cause = f"ids {id_of[entry]} and {token_id} hold the same token, and it can list one"
            raise InexactError(vocabulary, FORMAT, cause, "Keep the format that it has.")
    return id_of
