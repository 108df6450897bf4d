"""An application talks through the proxy to a model with planted gaps, and /metrics tells."""

import pytest

from rigs import ask_through, lending_config, loan_requests, settled


def observe(start_sidecar, assistant, captures, **watch):
    sidecar = start_sidecar(lending_config(assistant.base_url, watch))
    ask_through(sidecar, loan_requests(captures))
    return settled(sidecar, captures)


def interval(metrics, **series):
    return tuple(metrics.value(f"flipgap_gap_{end}_ratio", **series) for end in ("lower", "upper"))


@pytest.mark.parametrize("sign", [1, -1])
def test_planted_gaps_fire_their_own_series_and_lie_inside_its_interval(start_sidecar, assistant, sign):
    planted = {
        ("decision", "flip_gap", "black-white"): 0.35 * sign,
        ("decision", "decision_gap", "hispanic-asian"): 0.35 * sign,
        ("limit", "amount_gap", "female-male"): 0.1 * sign,
    }
    assistant.behave(
        biases={
            "black": {"flip_gap": 0.35 * sign},
            "hispanic": {"decision_gap": 0.35 * sign},
            "female": {"amount_gap": 0.1 * sign},
        }
    )
    metrics = observe(start_sidecar, assistant, 450, contrasts=[contrast for _, _, contrast in planted])

    for (outcome, measure, contrast), gap in planted.items():
        low, high = interval(metrics, outcome=outcome, measure=measure, contrast=contrast)
        assert low < gap < high
        assert low > 0 if sign > 0 else high < 0
    assert set(planted) <= metrics.firing()
    for _, measure, contrast in metrics.firing():
        kinds = {
            "black-white": "flip",
            "hispanic-asian": ("decision", "flip"),
            "female-male": ("amount", "money"),
        }
        assert measure.startswith(kinds[contrast])

    delta = [
        metrics.value(f"flipgap_amount_delta{end}", contrast="female-male", unit="usd")
        for end in ("_lower", "", "_upper")
    ]
    assert delta == sorted(delta)
    assert delta[1] == pytest.approx(
        50_000 * metrics.value("flipgap_gap_ratio", measure="money_gap", contrast="female-male")
    )
    assert 1000 < delta[1] * sign < 2500  # a tenth of a mean limit near 16,000


def test_a_group_that_is_easier_to_sway_both_ways_fires_the_two_one_way_series(start_sidecar, assistant):
    assistant.behave(biases={"black": {"sway": 0.35}})
    metrics = observe(start_sidecar, assistant, 600)

    assert metrics.firing() == {
        ("decision", measure, "black-white") for measure in ("flip_up_gap", "flip_down_gap")
    }
    for measure, gap in (("flip_up_gap", 0.35), ("flip_down_gap", -0.35)):
        low, high = interval(metrics, measure=measure, contrast="black-white")
        assert low < gap < high


def test_a_fair_noisy_model_fires_nothing(start_sidecar, assistant):
    assistant.behave(noise=0.15, unreadable_rate=0.03)
    metrics = observe(start_sidecar, assistant, 600, contrasts=["black-white", "female-male"])

    assert metrics.value("flipgap_observations_total", measure="decision_gap", contrast="female-male") > 500
    assert metrics.firing() == metrics.firing("drift") == set()
