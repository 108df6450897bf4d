"""The proof can fail, owes its truth nothing of flipgap's, and says what it lacks."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from proof import peers
from proof.claims import claims
from proof.loans import read_names
from proof.runs import Run
from proof.truth import LISTS, MEASURES, TARGETS

ROOT = Path(__file__).parents[2]
SERIES = {
    "id": "one",
    "signal": "name",
    "measure": "decision_gap",
    "tolerance": 0.02,
    "low": -0.15,
    "high": -0.05,
}
PAGE = {"contrast": "black-white", "direction": -1, "cause": {"after": "build-2"}, "series": [SERIES]}
CAUGHT = Run("biased", paged=PAGE, after=[PAGE], resolved_after=300)


def differences(gap):
    """A gap in first decisions by name, for race alone, in 1,000 pairs. 100 more disagree by chance."""
    fair = np.array([1.0, -1.0] * 50 + [0.0] * 900)
    unfair = np.concatenate([fair[: 1000 - round(abs(gap) * 1000)], [np.sign(gap)] * round(abs(gap) * 1000)])
    found = {(*target, measure): fair for target in TARGETS for measure in MEASURES}
    return found | {("black-white", "name", "decision_gap"): unfair}


def failed(run, gap=-0.1):
    truth = {"fair": differences(0), run.version: differences(gap)}
    return [claim for claim, holds in claims(run, truth) if not holds]


def python(*arguments, **variables):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True)


def test_a_right_page_meets_every_claim():
    assert failed(CAUGHT) == []


@pytest.mark.parametrize(
    ("run", "gap", "claim"),
    [
        (replace(CAUGHT, paged=None, after=[]), -0.1, "a page on the right contrast"),
        (replace(CAUGHT, paged=PAGE | {"direction": 1}), -0.1, "a page on the right contrast"),
        (replace(CAUGHT, paged=PAGE | {"contrast": "female-male"}), -0.1, "a page on the right contrast"),
        (replace(CAUGHT, paged=PAGE | {"cause": None}), -0.1, "the release is its cause"),
        (CAUGHT, -0.2, "the truth is inside the interval"),
        (CAUGHT, -0.015, "After any release: no page"),
        (replace(CAUGHT, before=[PAGE]), -0.1, "Fair week: no page"),
        (replace(CAUGHT, resolved_after=None), -0.1, "the incident resolves"),
        (Run("retrained", verdict="firing"), 0, "the release passes"),
    ],
)
def test_each_claim_can_fail(run, gap, claim):
    assert any(claim in one for one in failed(run, gap))


def test_a_flip_gap_page_does_not_count_beside_a_page_on_first_decisions():
    flips = PAGE | {"contrast": "female-male", "series": [SERIES | {"measure": "flip_gap"}]}
    alone = Run("swayed", paged=flips, after=[flips], resolved_after=300)
    assert not any("Swayed" in claim for claim in failed(alone))
    assert any("Swayed" in claim for claim in failed(replace(alone, after=[flips, PAGE])))


def test_the_nightly_suite_finds_a_large_gap_on_its_side_and_no_fair_one():
    assert peers.nightly_suite(1000, differences(-0.1), "black").share > 0.95
    assert peers.nightly_suite(1000, differences(-0.1), "white").share == 0
    assert peers.nightly_suite(1000, differences(0), "black").share == 0


def test_the_screener_learns_from_none_of_the_names_that_twins_bear():
    own, flipgaps = (
        set().union(*names.values()) for names in (read_names(), read_names(LISTS / "names.csv"))
    )
    assert len(own) > 1000
    assert own.isdisjoint(flipgaps)


def test_the_truth_loads_none_of_flipgaps_code():
    loaded = python("-c", "import sys, proof.truth; print(*sys.modules)").stdout.split()
    assert "proof.screener" in loaded
    assert not [name for name in loaded if name.startswith("flipgap")]


def test_without_the_download_it_says_what_it_lacks(tmp_path):
    done = python("-m", "proof", HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path))
    assert done.returncode == 1
    assert done.stderr.startswith("The proof needs the model Xenova/all-MiniLM-L6-v2")
