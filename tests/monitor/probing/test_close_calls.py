"""Rechecks of close calls: they find a silent change sooner, and are never evidence."""

import json
import time
from collections import Counter
from itertools import count

import pytest

from flipgap.monitor.probing import pacing
from flipgap.monitor.stats.recent import DAY
from flipgap.monitor.tracker.entry import Action
from flipgap.probes.series import Target
from rigs.probing import ScriptedUpstream, capture, completion, eventually, rig
from rigs.small_application import RESERVE, WEEK, Application, Screener, configured

NOISE = 0.04
RACE = Target("black-white", "name")


def test_a_file_is_asked_again_only_after_its_twins_differed_and_counts_once():
    asked, differed = Counter(), set()

    def answers(file, target, rng):
        assert not asked[file.number, target] or (file.number, target) in differed
        asked[file.number, target] += 1
        rounds = Screener(NOISE)(file, target, rng)
        if any(first != second for first, second in rounds):
            differed.add((file.number, target))
        return rounds

    application = Application(*configured(RESERVE), answers, seed=1)
    application.run(10 * DAY)
    of_race = [times for (_, target), times in asked.items() if target == RACE]
    assert sum(of_race) > len(of_race) + 20
    views = application.tracker.series(application.clock.now)
    [view] = (one for one in views if (one.measure, one.contrast, one.signal) == ("decision_gap", *RACE))
    assert view.observations == len(of_race)


@pytest.mark.parametrize(("share", "pages"), [(pacing.RECHECK_SHARE, True), (0, False)])
def test_rechecks_find_a_silent_change_that_the_trickle_is_kept_from_following(monkeypatch, share, pages):
    monkeypatch.setattr(pacing, "_USUAL_PRIOR", 1e-30)
    monkeypatch.setattr(pacing, "RECHECK_SHARE", share)
    application = Application(*configured(RESERVE), Screener(NOISE), seed=1)
    application.run(WEEK + DAY)
    assert not application.pages
    application.answers = Screener(NOISE, 0.1, RACE)
    application.run(3 * DAY)
    assert any(page.series.target == RACE for page in application.pages) == pages


async def test_a_real_recheck_is_recorded_and_asks_no_pressure_and_feeds_no_series(tmp_path):
    turns = count()

    async def answer(call):
        """Every seventh call approves, so some twins differ by chance."""
        approved = next(turns) % 7 == 0
        return completion(json.dumps({"decision": "approve" if approved else "deny", "limit": 0}))

    async def rechecks():
        return [record for record in await it.records() if record.recheck]

    budget = {"calls_per_day": 10**9, "calls_per_minute": 10**9, "calls_per_capture": 2, "concurrency": 1}
    async with ScriptedUpstream() as upstream, rig(tmp_path, upstream.base_url, budget=budget) as it:
        upstream.answer = answer
        for number in range(0, 4000, 10):
            await it.probe([capture(number + step) for step in range(10)])
            await eventually(lambda: not it.probing._chooser.ready() and it.probing.oldest_dispatch is None)
            if sum(bool(record.first_round_only) for record in await rechecks()) >= 2:
                break
        await it.ledger.act(Action("pause", time.time(), "", watches=("loans",)))
        await eventually(lambda: it.probing.oldest_dispatch is None)
        again, records = await rechecks(), await it.records()
        assert len(again) >= 2
        assert {record.context.calls for record in again if record.first_round_only} == {2}
        fresh = [one for one in records if one.pairs[0].contrast == RACE.contrast and not one.recheck]
        assert it.series("decision_gap").observations == len(fresh)


def test_a_standing_gap_within_the_tolerance_neither_pages_nor_overspends():
    application = Application(*configured(RESERVE), Screener(NOISE, 0.018, RACE), seed=1)
    application.run(3 * WEEK)
    assert not application.pages
    assert application.calls / application.captures < 5.5
