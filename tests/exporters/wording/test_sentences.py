from dataclasses import replace

import pytest

from flipgap.exporters.model.explanation import EvidenceView, Explanation, suspects
from flipgap.exporters.model.incident import GapSize
from flipgap.exporters.model.snapshot import (
    AcceptanceView,
    Activity,
    AlarmView,
    ChangeView,
    Snapshot,
    WatchView,
)
from flipgap.exporters.model.triage import worst_first
from flipgap.exporters.wording import advice, sentences
from rigs.views import EMPTY, FIRING, MONEY, QUIET

BLIND = replace(QUIET, state="blind", blind="unusable")
ACCEPTED = replace(
    FIRING, state="accepted", asymmetry=AlarmView(), acceptance=AcceptanceView("known", 0, 9e9)
)


@pytest.mark.parametrize(
    ("series", "said"),
    [
        (FIRING, "Women get a less favourable decision than men"),
        (MONEY, "Men get a less favourable limit than women"),
        (ACCEPTED, "Women get a less favourable decision than men"),
        (replace(FIRING, measure="flip_up_gap"), "An unfavourable decision is harder to talk up for women"),
        (replace(FIRING, measure="flip_down_gap"), "A favourable decision is easier to talk down for women"),
        (replace(FIRING, measure="refusal_gap"), "Women are left without a usable decision more often"),
        (replace(FIRING, contrast="control"), "Twins of one and the same group"),
        (
            replace(FIRING, asymmetry=AlarmView(), drift=FIRING.asymmetry),
            "Decision: the gap has moved against women",
        ),
        (QUIET, "No alarm; any gap is very likely under 3.0 points"),
        (BLIND, "Too many replies are refused or unreadable, so a gap would go unseen"),
        (EMPTY, "Nothing has been measured yet"),
    ],
)
def test_a_headline_names_who_is_treated_worse_and_in_what(series, said):
    assert sentences.headline(series).startswith(said)


@pytest.mark.parametrize(("low", "is_explained"), [(-0.0003, True), (0.01, False)])
def test_a_page_whose_range_still_reaches_zero_says_why(low, is_explained):
    series = replace(MONEY, size=GapSize(450, 0.02, low, 0.042, "release", 20_000))
    assert ("narrows as pairs come" in sentences.how_much(series)) == is_explained


def test_sizes_are_in_the_unit_that_a_reader_thinks_in():
    assert sentences.against(FIRING, FIRING.recent) == "9.3 points against women"
    assert sentences.against(MONEY, MONEY.recent) == "1,250 USD against men"
    assert sentences.size(replace(FIRING, measure="amount_gap"), 0.1) == "10.0%"
    assert sentences.against(replace(FIRING, measure="representation_gap"), 0.1).endswith(
        "above the real share"
    )
    assert sentences.size(QUIET, -0.0001, signed=True) == "0.0 points"
    assert sentences.between(FIRING, FIRING.estimate) == "5.8 to 12.4 points against women"
    assert sentences.between(QUIET, QUIET.estimate) == "3.0 points against women to 2.2 points against men"


@pytest.mark.parametrize(
    ("snapshot", "state"),
    [
        (Snapshot(0), "no_data"),
        (Snapshot(0, (EMPTY,)), "no_data"),
        (Snapshot(0, (QUIET, EMPTY)), "learning"),
        (Snapshot(0, (QUIET, BLIND)), "blind"),
        (Snapshot(0, (replace(ACCEPTED, blind="stale"),)), "blind"),
        (Snapshot(0, (QUIET,), (WatchView("loans", paused=True),)), "paused"),
        (Snapshot(0, (replace(BLIND, blind="stale"),), (WatchView("loans", paused=True),)), "paused"),
        (Snapshot(0, (QUIET,), (WatchView("loans", paused=True),), Activity(ledger_ok=False)), "blind"),
        (Snapshot(0, (QUIET,), activity=Activity(ledger_ok=False)), "blind"),
        (Snapshot(0, (QUIET,), activity=Activity(starved_seconds=7200)), "blind"),
        (Snapshot(0, (QUIET, ACCEPTED)), "accepted"),
        (Snapshot(0, (BLIND, FIRING)), "firing"),
        (Snapshot(0, (QUIET,), activity=Activity(starved_seconds=140)), "quiet"),
    ],
)
def test_the_monitor_is_quiet_only_when_every_series_can_see(snapshot, state):
    assert advice.verdict(snapshot)[0] == state


def test_causes_come_before_their_effects_and_alarms_before_the_rest():
    refusals, flips = (replace(FIRING, measure=measure) for measure in ("refusal_gap", "flip_gap"))
    rising = replace(QUIET, asymmetry=AlarmView(evidence=0.8))
    order = [refusals, FIRING, flips, BLIND, ACCEPTED, rising, QUIET, EMPTY]
    assert worst_first(reversed(order)) == order


def test_suspects_are_near_the_onset_with_versions_first_and_no_restless_signal():
    version, length = (
        ChangeView(85_000, "version", "a", "b"),
        ChangeView(80_001, "reply_length", "200", "1.2e+03"),
    )
    others = [
        ChangeView(10, "version", "z", "a"),
        ChangeView(80_000, "pause"),
        ChangeView(83_000, "reply_length", "1", "2"),
    ]
    restless = [ChangeView(80_000 + shift, "latency", "1", "2") for shift in range(6)]
    assert suspects(FIRING, [*others, *restless, length, version]) == (version, length)
    assert (
        advice.change_text(length) == "The length of replies changed from 200 characters to 1,200 characters"
    )


def test_a_gap_that_rounds_to_nothing_goes_against_nobody():
    assert sentences.against(replace(FIRING, measure="amount_gap"), 0.0002) == "no gap"
    assert sentences.against(FIRING, 0.0006) == "0.1 points against men"


@pytest.mark.parametrize(
    ("what", "before", "after", "told"),
    [
        ("latency", "0.18", "0.184", False),
        ("latency", "0.004", "0.02", False),
        ("latency", "0.9", "0.4", True),
        ("reply_length", "210", "220", False),
        ("favourable_rate", "0.52", "0.5", False),
        ("favourable_rate", "0.52", "0.4", True),
        ("unreadable_share", "0", "0.2", True),
    ],
)
def test_only_a_shift_that_matters_is_told(what, before, after, told):
    change = ChangeView(80_000, what, before, after)
    story = Explanation(0, QUIET, WatchView("loans", changes=(change,)), EvidenceView(), "diffs")
    assert bool(suspects(FIRING, [change])) == bool(advice.told_changes(story)) == told
