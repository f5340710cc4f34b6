"""Weigh the references so that together they call for each token as often as it occurred.

It is a Poisson fit by expectation maximisation. Each token is credited to the references in
proportion to what they predict, and each weight becomes its credit over its prediction.
"""

from typing import NamedTuple

import numpy as np

from inspector.analysis.origin.mixture.demand import Demand, is_code_signs
from inspector.analysis.origin.mixture.references import Floats

_ROUNDS = 40
_BACKGROUND = 0.1
"""The part of each token's count that comes from text unlike any reference."""
_SIGNS_WEIGHT = 6
"""Code shares its words with English, so its signs have to count for more."""
_LEAST_OWN = 0.02
"""A reference is absent if less of its prediction is for tokens that it mostly explains alone."""


class Weighing(NamedTuple):
    shares: Floats
    """Each reference's share of the bytes."""
    unexplained: Floats
    """For each token, its share of all letter tokens' counts if no reference explains it, or 0."""


def fit(demand: Demand) -> Weighing:
    is_signs = np.array(list(map(is_code_signs, demand.tokens)))
    scale = np.where(is_signs, _SIGNS_WEIGHT, 1)
    expected, counts = demand.expected * scale, demand.counts * scale[:, None]
    leftovers = np.vstack([demand.letters_left, demand.signs_left * _SIGNS_WEIGHT])
    rows = [len(demand.letters_left), len(demand.signs_left)]
    thresholds = np.repeat([1, _SIGNS_WEIGHT], rows)[:, None] * demand.threshold

    def improved(weights: Floats) -> Floats:
        totals = counts.sum(axis=0)
        for _ in range(_ROUNDS):
            # Not `@`: for so small a product, its threads cost more than they save.
            predicted = np.einsum("tr,r->t", counts, weights) + _BACKGROUND * expected
            credit = weights * np.einsum("t,tr->r", expected / predicted, counts)
            # A leftover that is predicted too often counts as a token at the threshold.
            too_often = leftovers * weights > thresholds
            credit += (thresholds * too_often).sum(axis=0)
            weights = credit / np.maximum(totals + (leftovers * too_often).sum(axis=0), 1e-12)
        return weights

    weights = improved(np.full(counts.shape[1], expected.sum() / max(counts.sum(), 1e-12)))
    weights = improved(weights * _has_own_tokens(counts * weights, expected))
    missed = ((counts * weights).sum(axis=1) < _BACKGROUND * expected) & ~is_signs
    return Weighing(weights / (weights.sum() or 1), expected * missed / expected[~is_signs].sum())


def _has_own_tokens(predicted: Floats, expected: Floats) -> Floats:
    """Return 1 for each reference that has tokens which it explains more than all else does.

    One that only fills the gaps of the others gets 0.
    """
    own = predicted > (predicted.sum(axis=1) + _BACKGROUND * expected)[:, None] / 2
    present: Floats = ((predicted * own).sum(axis=0) > _LEAST_OWN * predicted.sum(axis=0)) * 1.0
    return present
