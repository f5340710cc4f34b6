"""Inflections: a topic word in many forms that no word list or other vocabulary has.

Ordinary text teaches a tokenizer "casino". It takes a campaign, often a machine-translated one,
to teach it that word with the endings of Kyrgyz, or in several compounds.
"""

from collections import defaultdict

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import TRADES
from inspector.contamination.signals.term_reasons import TOPIC_IN_TEXT, term_reason
from inspector.contamination.terms import Term
from inspector.contamination.thresholds import THRESHOLDS

INFLECTED = TOPIC_IN_TEXT.worded(
    "{quote}, in {cited} forms that no word list or other vocabulary has, such as {example}"
)


def run(evidence: Evidence) -> None:
    forms: defaultdict[Term, list[int]] = defaultdict(list)
    for index, terms in evidence.matches.items():
        if _is_unknown_word(evidence, index):
            for term in filter(_is_long_topic_word, terms):
                if len(evidence.words[index]) > len(term.text):
                    forms[term].append(index)
    needed = THRESHOLDS.unknown_forms
    for term, indexes in forms.items():
        if len({evidence.words[index] for index in indexes}) >= needed:
            reason = evidence.citing(term_reason(INFLECTED, term, "likely"), indexes, needed)
            for index in indexes:
                if evidence.adds_to(index, reason):
                    evidence.post(index, reason, term.text)


def _is_long_topic_word(term: Term) -> bool:
    is_topic = term.language is not None and term.strength == "topic"
    return is_topic and term.category in TRADES and len(term.text) > THRESHOLDS.short_term


def _is_unknown_word(evidence: Evidence, index: int) -> bool:
    if index in evidence.phrases.keys or not evidence.words[index].isalpha():
        return False
    return evidence.is_unknown(index)
