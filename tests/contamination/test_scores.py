"""The scores on the labels. Each check allows for chance, so no single token can fail one."""

import re

import pytest

from benchmarks.score import Score, margin, scores, scores_without_lexicon
from inspector.contamination.findings import DETECTOR_VERSION
from inspector.contamination.held_out import HELD_OUT
from tests.support import ROOT

MANUAL = (ROOT / "docs/contamination.md").read_text(encoding="utf-8")


@pytest.mark.sweep
def test_every_target_on_the_labels_is_met():
    assert [score for score in scores() if not score.meets_target(with_margin=True)] == []


@pytest.mark.sweep
def test_llama_4_s_campaigns_are_found_with_no_lexicon():
    assert all(score.meets_target(with_margin=True) for score in scores_without_lexicon(["llama4"]))


@pytest.mark.sweep
def test_the_manual_s_scores_are_close_to_the_measured_ones():
    rows = re.findall(r"^\| (.+) \| `(\w+)` \| (\d+) of ([\d,]+) ", MANUAL, re.MULTILINE)
    stated = {(what, level): (int(n), int(of.replace(",", ""))) for what, level, n, of in rows}
    for score in scores():
        flagged, of = stated[score.what, score.level]
        assert of == score.of, score
        assert abs(score.flagged - flagged) <= margin(max(flagged, 1), of), score


def test_the_manual_s_scores_are_of_this_detector():
    assert f"for version {DETECTOR_VERSION} of the detector" in MANUAL


def test_the_manual_gives_the_held_out_figures_with_their_version():
    for score in HELD_OUT:
        assert f"Version {score.version} of the detector" in MANUAL
        spam = f"{score.contaminated_likely:.0%} / {score.contaminated_possible:.0%}"
        alarms = f"{score.clean_likely} / {score.clean_possible} of {score.clean:,}"
        junk = f"{score.junk_possible:.0%} of {score.junk}"
        assert f"| {spam} of {score.contaminated} | {junk} | {alarms} |" in MANUAL


@pytest.mark.parametrize(
    ("flagged", "target", "met", "within_margin"),
    [
        (240, {"least": 0.6}, True, True),
        (221, {"least": 0.6}, False, True),
        (220, {"least": 0.6}, False, False),
        (4, {"most": 4}, True, True),
        (7, {"most": 4}, False, True),
        (8, {"most": 4}, False, False),
    ],
)
def test_the_margin_is_two_standard_errors(flagged, target, met, within_margin):
    score = Score("Tokens", "likely", flagged, 400, **target)
    assert (score.meets_target(), score.meets_target(with_margin=True)) == (met, within_margin)
