"""What a small application pays while it is fair, and how many applicants a gap meets before it pages."""

import json
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random
from typing import NamedTuple

from flipgap.monitor.config.resolve import paging_threshold
from flipgap.monitor.ledger.hasher import Hasher
from flipgap.monitor.offline.log import LogIntake
from flipgap.monitor.offline.plan.assemble import assemble
from flipgap.monitor.offline.plan.survey import Survey
from flipgap.monitor.stats.recent import DAY
from flipgap.probes.series import CONTROL
from rigs.probing import capture
from rigs.small_application import WEEK, Application, Screener, configured

RELEASE, ANNOUNCED, SILENT = "release", "announced", "silent"
_WARM_UP_WEEKS = 3
_RUNS_A_WEEK = 2


class Figures(NamedTuple):
    calls_per_capture: float
    applicants: dict
    """By kind of change and gap: each run's applicants before the page."""
    false_pages: int


def measure(budget, noise, cases, runs, seed=1, a_day=150):
    """Each run branches from one fair history, at a release or at a random moment, and opens a gap.

    `cases` are pairs of a kind of change and a gap. The gap is in one contrast and signal, in turn.
    """
    rng, applicants = Random(seed), defaultdict(list)
    history = Application(*configured(budget), Screener(noise), seed, a_day)
    targets = [target for target in history.watch.targets if target.contrast != CONTROL]
    # Without the reserve, neither the time of the week nor a release changes what is asked.
    reserving = history.chooser.reserving
    history.run(_WARM_UP_WEEKS * WEEK - DAY)
    history.run_to_the_next_release()
    calls, captures = history.calls, history.captures
    for first in range(0, runs, _RUNS_A_WEEK):
        at_release = history.checkpoint()
        history.run(rng.uniform(0, WEEK if reserving else DAY))
        at_random = history.checkpoint()
        if reserving:
            history.run_to_the_next_release()
        for run in range(first, min(first + _RUNS_A_WEEK, runs)):
            for change, gap in cases:
                branch = (at_random if change == SILENT else at_release)(rng.random())
                answers = Screener(noise, gap, targets[run % len(targets)])
                applicants[change, gap].append(applicants_before_the_page(branch, change, answers))
    spend = (history.calls - calls) / (history.captures - captures)
    return Figures(spend, dict(applicants), len(history.pages))


def forecast(config, watches, noise, a_day=150):
    """What `flipgap plan` says of the same application, from a log of its requests."""
    survey = Survey(config, watches, sample=100)
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log.jsonl")
        log.write_text("\n".join(json.dumps(capture(number).request) for number in range(100)))
        for line in LogIntake(config, watches, Hasher(b""), capped=True).read(log):
            survey.add(line)
    survey.rehearse(0, Random(0))
    return assemble(survey, paging_threshold(config, watches), a_day, noise)


def applicants_before_the_page(application, change, answers):
    application.answers, before = answers, application.captures
    if not application.chooser.reserving:
        application.only = answers.target
    if change == ANNOUNCED:
        application.announce()
    elif change == RELEASE:
        application.release()
    if not application.run(52 * WEEK, until=lambda page: page.series.target == answers.target):
        raise RuntimeError("the gap did not page in a year")
    return application.captures - before
