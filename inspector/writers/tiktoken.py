"""Writing `.tiktoken`, which holds the ordinary tokens and their ids, and nothing else."""

import json
from dataclasses import replace
from itertools import zip_longest

from inspector.core.merge_list import merge_list
from inspector.core.merges import RankedMerges
from inspector.core.placeholders import pruned_ids, special_and_added_ids
from inspector.core.progress import Progress
from inspector.core.rules import PATTERNS, PipelineRules, TiktokenRules
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import some
from inspector.loaders.tiktoken import dump
from inspector.writers.draft import Draft, InexactError, assign_placeholders, check_bytes
from inspector.writers.edit import Edit
from inspector.writers.patterns import single_pattern

_FORMAT = "a .tiktoken file"
_SPECIALS_SHOWN = 8


def write(vocabulary: Vocabulary, edit: Edit, progress: Progress) -> Draft:
    """List the tokens by id. The notes say what tiktoken must be given beside the file."""
    rules = rules_for(vocabulary)
    if not isinstance(vocabulary.rules, TiktokenRules):
        check_bytes(vocabulary, _FORMAT)
        _check_merges(vocabulary, progress)
    indexes = vocabulary.ordinary_indexes
    tokens = {vocabulary.ids[index]: vocabulary.data[index] for index in indexes}
    unused = pruned_ids(vocabulary) | edit.pruned
    if not unused.isdisjoint(edit.new_ids):
        raise _inexact(vocabulary, "a token's id is its rank there, so it can't take a freed slot")
    tokens |= assign_placeholders(unused, "bytes", taken=tokens.values())
    tokens |= {token.id: token.data for token in edit.new}
    special_ids = special_and_added_ids(vocabulary)
    specials = {str(vocabulary[token_id].text): token_id for token_id in special_ids}
    notes = [_pattern_note(rules)]
    if specials:
        notes.append(_specials_note(specials))
    pass_on = {"pat_str": rules.pattern, "special_tokens": specials}
    return Draft(dump(sorted(tokens.items())), tuple(notes), pass_on)


def rules_for(vocabulary: Vocabulary) -> TiktokenRules:
    """Return the pattern and normal form that the file must be used with."""
    rules = vocabulary.rules
    if isinstance(rules, TiktokenRules):
        return rules
    spelling = vocabulary.spelling
    if not vocabulary.byte_level or spelling.prefix or spelling.suffix:
        raise _inexact(vocabulary, "that format holds only BPE over plain bytes")
    if not isinstance(rules, PipelineRules) or rules.stand_in or rules.repairs_text:
        raise _inexact(vocabulary, "its way of cutting text is not known")
    found = single_pattern(rules.settings)
    if found is None:
        cause = "tiktoken cuts text by one pattern, and this has other steps before its model"
        raise _inexact(vocabulary, cause)
    return found


def _check_merges(vocabulary: Vocabulary, progress: Progress) -> None:
    """Refuse unless merging in the order of the ids is the same as following the list."""
    assert isinstance(vocabulary.rules, PipelineRules)
    assert vocabulary.merges is not None
    ordinary = [vocabulary.at(index) for index in vocabulary.ordinary_indexes]
    ranks = RankedMerges([token.id for token in ordinary], [token.data for token in ordinary], 0)
    by_rank = merge_list(replace(vocabulary, merges=ranks), progress)
    made = {merge.result for merge in by_rank}
    listed = [
        merge
        for merge in merge_list(vocabulary, progress)
        if merge.result in made
        or vocabulary.merges.builds(merge.result, vocabulary[merge.result].data)
    ]
    # Each is (left, right, result), because the priorities are numbered in different ways.
    for ours, theirs in zip_longest((m[1:] for m in listed), (m[1:] for m in by_rank)):
        if ours != theirs:
            *_, token_id = ours or theirs
            cause = f"tiktoken merges in the order of the ids, and this does not (id {token_id})"
            raise _inexact(vocabulary, cause)
    unmade = [token.id for token in ordinary if len(token.data) > 1 and token.id not in made]
    if unmade and not vocabulary.rules.settings["model"].get("ignore_merges"):
        cause = f"tiktoken would produce tokens that no merge makes, such as id {unmade[0]}"
        raise _inexact(vocabulary, cause)


def _inexact(vocabulary: Vocabulary, cause: str) -> InexactError:
    return InexactError(vocabulary, _FORMAT, cause, "Use a tokenizer.json instead.")


def _pattern_note(rules: TiktokenRules) -> str:
    name = next((name for name, pattern in PATTERNS.items() if pattern == rules.pattern), None)
    note = "A .tiktoken file holds no pattern. "
    if rules.nfc or rules.nfkc:
        note += f"Normalize text to {'NFKC' if rules.nfkc else 'NFC'} first. "
    if name:
        return f"{note}Give Inspector --pattern {name}, and tiktoken this pat_str: {rules.pattern}"
    return f"{note}Give this to Inspector as --pattern, and to tiktoken as pat_str: {rules.pattern}"


def _specials_note(specials: dict[str, int]) -> str:
    items = [f"{json.dumps(name, ensure_ascii=False)}: {i}" for name, i in specials.items()]
    note = "It holds no special tokens either. Give tiktoken these special_tokens"
    if len(items) > _SPECIALS_SHOWN:
        note += ", which --format json lists in full"
    return f"{note}: {{{some(items, _SPECIALS_SHOWN)}}}"
