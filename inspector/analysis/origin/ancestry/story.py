"""A vocabulary's relations and blocks, told in plain sentences."""

from collections.abc import Sequence

from inspector.analysis.origin.ancestry.blocks import BlockRow
from inspector.analysis.origin.ancestry.relations import Relation
from inspector.core.wording import count, listed


def tell(name: str, relations: Sequence[Relation]) -> str:
    """Say what was kept, dropped and added, and then name the other relatives.

    `relations` come oldest first, so the last ancestor is the parent.
    """
    same, ancestors, related, siblings, descendants = (
        [relation for relation in relations if relation.kinship == kinship]
        for kinship in ("same", "ancestor", "related", "sibling", "descendant")
    )
    sentences = []
    if same:
        sentences.append(f"has the same tokens and ids as {_names(same)}")
    if ancestors:
        *earlier, parent = ancestors
        sentences.append(_from_parent(parent))
        if earlier:
            sentences.append(f"also descends from {_names(earlier)}")
    sentences += map(_undirected, related)
    for through in dict.fromkeys(sibling.through for sibling in siblings):
        names = _names([sibling for sibling in siblings if sibling.through == through])
        sentences.append(f"is a sibling of {names}, through {through}")
    if descendants:
        sentences.append(f"is the ancestor of {_names(descendants)}")
        sentences += [_relabelled(child) for child in descendants if child.has_same_learned_tokens]
    return " ".join(f"{'It' if n else name} {rest}." for n, rest in enumerate(sentences))


def _from_parent(parent: Relation) -> str:
    kept, dropped, added = parent.shared, parent.only_theirs, parent.only_ours
    if parent.has_same_learned_tokens:
        return _relabelled(parent)
    if not dropped and not added and parent.exact:
        how = f"at ids moved by {parent.shift:,}" if parent.shift else "at other ids"
        return f"renumbers {parent.relative}: it keeps all {kept:,} tokens, {how}, and adds none"
    verb = "extends" if added else "trims" if dropped else "follows"
    if added and dropped > kept / 20:
        verb = "trims and extends"
    keeps = f"all {kept:,}" if parent.exact and not dropped else _amount(kept, parent)
    drops = _amount(dropped, parent) if dropped or parent.exact else "few or none"
    return (
        f"{verb} {parent.relative}: it keeps {keeps} of its tokens, drops {drops} "
        f"and adds {_amount(added, parent)}"
    )


def _relabelled(relation: Relation) -> str:
    return (
        f"has the tokens of {relation.relative}: they differ only in unused slots, or in which "
        "tokens count as added"
    )


def _undirected(relation: Relation) -> str:
    if relation.has_same_learned_tokens:
        return _relabelled(relation)
    return (
        f"is related to {relation.relative}, and either may be the older: they share "
        f"{count(relation.shared, 'token')}, it lacks {_amount(relation.only_theirs, relation)} "
        f"of the other's and has {_amount(relation.only_ours, relation)} of its own"
    )


def _amount(number: int, relation: Relation) -> str:
    if not number:
        return "none"
    return f"{number:,}" if relation.exact else f"about {number:,}"


def _names(relations: Sequence[Relation]) -> str:
    return listed([relation.relative for relation in relations])


def tell_blocks(name: str, blocks: Sequence[BlockRow]) -> str:
    appended = [block for block in blocks if block["kind"] == "appended"]
    if not appended:
        return f"{name} shows no block that was appended after training."
    tokens = count(sum(block["tokens"] for block in appended), "appended token")
    return (
        f"{name} has {tokens}, in "
        f"{count(len(appended), 'block')} from id {appended[0]['first_id']}."
    )
