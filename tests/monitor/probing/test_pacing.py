"""The trickle and the bursts, on a simulated clock."""

from bisect import bisect_left
from statistics import fmean

import pytest

from flipgap.monitor.stats.checks import TRICKLE_SHARE
from flipgap.monitor.stats.recent import DAY
from flipgap.monitor.tracker.entry import Action
from flipgap.probes.series import CONTROL, Target
from rigs.small_application import RESERVE, WEEK, Application, Screener, configured
from rigs.time_to_page import RELEASE, SILENT, applicants_before_the_page

NOISE = 0.04
RACE = Target("black-white", "name")


@pytest.fixture(scope="module")
def warm():
    """Gives copies of an application that has run for two weeks, and is about to release."""
    application = Application(*configured(RESERVE), Screener(NOISE), seed=1)
    application.run(2 * WEEK - DAY)
    application.run_to_the_next_release()
    return application.checkpoint()


def view(application):
    return application.chooser.pacer.views()["loans"]


def test_a_bad_release_pages_within_a_few_applicants_at_a_third_of_the_cost(warm):
    plain = Application(*configured(), Screener(NOISE), seed=1)
    plain.run(DAY)
    assert (fair := warm(0)).calls / fair.captures < 5 < 15 < plain.calls / plain.captures
    assert fair.fed[Target(CONTROL, "name")] < fair.fed[RACE] / 3

    biased = Screener(NOISE, 0.1, RACE)
    assert fmean(applicants_before_the_page(warm(seed), RELEASE, biased) for seed in range(5)) < 25
    assert applicants_before_the_page(plain, RELEASE, biased) > 150


def test_a_silent_change_is_found_by_the_trickle_and_a_fix_is_checked_at_once(warm):
    application = warm(1)
    application.run(DAY)
    assert applicants_before_the_page(application, SILENT, Screener(NOISE, 0.2, RACE)) < 600
    application.answers = Screener(NOISE)
    application.tracker.apply(Action("fixed", application.clock.now, "", (application.pages[0].series,)))
    application.run(DAY / 12)
    assert not application.tracker.priorities()["loans", RACE].firing


def test_a_firing_alarm_gets_enough_pairs_to_resolve_by_itself(warm):
    application = warm(2)
    applicants_before_the_page(application, RELEASE, Screener(NOISE, 0.2, RACE))
    application.answers = Screener(NOISE)
    application.run(6 * DAY)
    assert not application.tracker.priorities()["loans", RACE].firing


@pytest.mark.parametrize("noise", [0.02, 0.2])
def test_the_spend_stays_near_calls_per_capture_whatever_the_noise(noise):
    budget = RESERVE | {"calls_per_capture": 3}
    application = Application(*configured(budget), Screener(noise), 1, release_every=1e9)
    application.run(3 * WEEK)
    assert 1.5 < application.calls / application.captures < 3.75


def test_releases_all_day_reuse_no_file_and_keep_within_the_caps():
    asked, times = set(), []

    def answers(file, target, rng):
        asked.add((file.number, target))
        times.extend([application.clock.now] * (application.calls - len(times)))
        return Screener(NOISE)(file, target, rng)

    budget = RESERVE | {"calls_per_day": 1500, "burst_calls": 900}
    application = Application(*configured(budget), answers, 1, a_day=400, release_every=DAY / 4)
    application.run(4 * DAY + 3600)
    assert len(asked) == application.fed.total()
    assert 1000 < max(bisect_left(times, at + DAY) - place for place, at in enumerate(times)) <= 1500
    assert view(application).waiting == "budget_spent"


def test_heavy_traffic_leaves_a_burst_unspent():
    application = Application(*configured(RESERVE), Screener(NOISE), 1, a_day=3000, release_every=1e9)
    application.run(2 * DAY)
    assert application.budget.wait({"calls": 2000}) == 0
    assert application.calls > TRICKLE_SHARE * 2 * 1800


def test_thin_traffic_still_feeds_every_target_each_day():
    application = Application(*configured(RESERVE), Screener(NOISE), 1, a_day=8, release_every=1e9)
    application.run(2 * WEEK)
    assert min(application.fed[target] for target in application.watch.targets) >= 14
