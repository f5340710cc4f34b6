"""Which tokens are explicit, whatever their category, and which reasons quote one."""

from itertools import filterfalse

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason
from inspector.contamination.keys import token_key
from inspector.contamination.resemblance import Resemblance
from inspector.contamination.thresholds import THRESHOLDS

_VAGUE = ("spam", "odd")


def explicit_indexes(evidence: Evidence, families: dict[int, str]) -> set[int]:
    """Return the flagged tokens that the mask must hide."""
    phrases, ids = evidence.phrases, evidence.vocabulary.ids
    explicit = {
        index
        for index, reasons in evidence.reasons.items()
        if any(reason.category == "adult" for reason in reasons)
        or any(term.explicit for term in evidence.matches.get(index, ()))
    }
    # Adult sites advertise as video sites do, in words that no lexicon lists in full.
    flagged = [index for index in evidence.reasons if index in phrases.languages]
    resemblance = Resemblance(evidence, filter(evidence.is_spam, flagged))
    for index in flagged:
        category = evidence.category(index)
        may_be_adult = category == "video" or (category in _VAGUE and index in evidence.likely)
        if (
            may_be_adult
            and index not in evidence.everyday
            and resemblance.shares(index).get("adult", 0) >= THRESHOLDS.resembles_explicit
        ):
            explicit.add(index)
    explicit = set(filterfalse(evidence.is_everyday_phrase, explicit))
    # A substring or a fragment gives away the tokens that it is cut from.
    explicit_ids = {ids[index] for index in explicit}
    for index, reasons in evidence.reasons.items():
        if any(r.signal.inherits and r.cited[0] in explicit_ids for r in reasons):
            explicit.add(index)
    # So does a family that is named after one, and any phrase that spells one out.
    keys = set(map(evidence.key, explicit)) - {""}
    explicit |= {index for index, name in families.items() if token_key(name) in keys}
    keys = {phrases.keys[index] for index in explicit if index in phrases.keys} - {""}
    holders = (index for key in keys if len(key) > 1 for index in phrases.containing(key))
    explicit |= evidence.reasons.keys() & set(holders)
    return set(filterfalse(evidence.is_everyday_phrase, explicit))


def marked_reasons(evidence: Evidence, explicit: set[int]) -> dict[int, tuple[Reason, ...]]:
    """Return each token's reasons, with those that quote an explicit token marked as such."""
    ids = {evidence.vocabulary.ids[index] for index in explicit}
    keys = set(map(evidence.key, explicit)) - {""}

    def marked(reason: Reason) -> Reason:
        quotes = not ids.isdisjoint(reason.cited[:1]) or token_key(reason.term) in keys
        return reason._replace(explicit=True) if quotes else reason

    return {index: tuple(map(marked, reasons)) for index, reasons in evidence.reasons.items()}
