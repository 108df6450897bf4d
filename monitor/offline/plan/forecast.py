"""What watching would cost a day, and how long a gap would take to page."""

import math
from statistics import fmean
from typing import NamedTuple

from flipgap.exporters.model.plan import GAPS, MONTH, Wait
from flipgap.monitor.config import Config
from flipgap.monitor.config.schema import BudgetConfig
from flipgap.monitor.offline.plan.survey import Survey, WatchSurvey
from flipgap.monitor.stats.checks import IN_TURN, QUIET_SHARE, SHARE_OF_LIMITS, ReserveForecast, focused_pace
from flipgap.monitor.stats.power import disagreement_with, observations_to_page, smallest_gap
from flipgap.monitor.stats.recent import DAY
from flipgap.monitor.upstream.cost import Usage
from flipgap.probes.measures import FLIP_GAP, KINDS, PRESSED_MEASURES
from flipgap.probes.results import CaptureResult
from flipgap.probes.series import CONTROL, SeriesSpec

_SHORTEST_SPAN = 3600


class TrafficRate(NamedTuple):
    """How a log compares with a day's traffic."""

    logs_a_day: float
    """How many times the log's traffic comes in a day."""
    days: float
    """How many days the log spans, and at least one."""
    basis: str


class DailyTraffic(NamedTuple):
    """The captures that one watch would admit in a day, and the share that the cap on a user turns away."""

    admitted: float
    capped_share: float


def traffic_rate(survey: Survey, per_day: float | None) -> TrafficRate:
    span = survey.last_time - survey.first_time
    days = max(span / DAY, 1)
    if per_day is not None:
        return TrafficRate(per_day / max(survey.captures, 1), days, "as given")
    if span < _SHORTEST_SPAN:
        return TrafficRate(1.0, days, "if this log is one day's; if not, pass --per-day")
    if span < DAY:
        basis = f"if the log's {span / 3600:.1f} hours are typical; if not, pass --per-day"
        return TrafficRate(DAY / span, days, basis)
    return TrafficRate(DAY / span, days, f"from the log's {span / DAY:,.1f} days")


def daily_traffic(one: WatchSurvey, rate: TrafficRate, per_user_per_day: int) -> DailyTraffic:
    sample_rate, growth = one.watch.config.sample_rate, rate.logs_a_day * rate.days
    distinct = one.sample.seen + one.rejected[CaptureResult.USER_CAP]
    capped = 0.0
    for count in one.by_user.values():
        # More traffic than the log's brings new users. Only one who came back is taken to come more often.
        a_day = min(count * growth, 1 + (count - 1) * growth) * sample_rate
        capped += count * (1 - per_user_per_day / a_day) if a_day > per_user_per_day else 0
    return DailyTraffic((distinct - capped) * rate.logs_a_day * sample_rate, capped / max(distinct, 1))


def afforded_share(budget: BudgetConfig, wanted: Usage) -> tuple[float, str]:
    """The share of a day's probes that the budget pays for, and the key that sets it."""
    # A burst is kept back from each daily cap.
    sustained = (1 - budget.burst_share) * (QUIET_SHARE if budget.calls_per_capture else 1)
    caps = (
        ("calls_per_day", budget.calls_per_day * sustained, wanted.calls),
        ("calls_per_minute", budget.calls_per_minute * 24 * 60, wanted.calls),
        ("tokens_per_day", (budget.tokens_per_day or math.inf) * sustained, wanted.tokens),
        ("cost_per_day", (budget.cost_per_day or math.inf) * sustained, wanted.cost),
    )
    return min([(1.0, ""), *((cap / use, key) for key, cap, use in caps if use)])


def wanted_usage(one: WatchSurvey, budget: BudgetConfig) -> Usage:
    """What the sample's probes would use if no cap held them back."""
    if budget.calls_per_capture is None or not one.usage.calls:
        return one.usage
    return one.usage * min(budget.calls_per_capture * (one.probed + one.asked) / one.usage.calls, 1)


def reserve_forecast(
    one: WatchSurvey, config: Config, captures_a_day: float, afforded: Usage, noise: float
) -> ReserveForecast | None:
    """The watch's forecast with the reserve on, where the budget leaves it `afforded` a day."""
    budget, limits, usage = config.budget, config.limits, one.usage
    if budget.calls_per_capture is None or not usage.calls or not captures_a_day:
        return None
    caps = ((budget.tokens_per_day, usage.tokens), (budget.cost_per_day, usage.cost))
    a_day = min([budget.calls_per_day, *(cap * usage.calls / use for cap, use in caps if cap and use)])
    files = min(limits.queue_captures, limits.queue_bytes * one.tried / one.size)
    return ReserveForecast(
        captures_a_day=captures_a_day,
        targets=sum(target.contrast != CONTROL for target in one.covered or one.watch.targets),
        pair_calls=_pair_calls(one),
        noise=noise,
        calls_per_capture=budget.calls_per_capture,
        afforded_a_day=afforded.calls,
        burst_calls=a_day * budget.burst_share,
        refill_a_day=a_day * (1 - budget.burst_share),
        calls_per_minute=budget.calls_per_minute,
        max_files=SHARE_OF_LIMITS * files,
    )


def scheduler_gain(one: WatchSurvey, captures_a_day: float, afforded: float, calls_a_day: float) -> float:
    """How many times sooner a gap pages than on an even share of a short budget, without the reserve.

    Some captures then feed every target, and the others one each. Those go to the best lead of any watch, so
    `calls_a_day` is what all the watches spend.
    """
    if afforded >= 1 or not one.probed or not captures_a_day:
        return 1.0
    pair_calls, targets = _pair_calls(one), len(one.covered)
    single = pair_calls * (one.probed + one.asked) / one.usage.calls  # beside the cost of every target
    whole = (afforded - single) / (1 - single) if afforded > single else 0.0
    even = min(1 - whole, afforded / single) / targets
    most = min(1 - whole, calls_a_day / pair_calls / captures_a_day)
    return focused_pace(whole + even, whole + IN_TURN * even + (1 - IN_TURN) * most) / afforded


def _pair_calls(one: WatchSurvey) -> float:
    return 2 * one.usage.calls / one.twins


def waits(
    one: WatchSurvey,
    captures_a_day: float,
    threshold: float,
    noise: float,
    reserve: ReserveForecast | None,
    gain: float,
) -> list[Wait]:
    """The days to a page, for the contrast that the fewest captures allow, of those that any allows.

    `gain` is the scheduler's.
    """
    covered = [target for target in one.covered if target.contrast != CONTROL] or list(one.covered)
    target = min(covered, key=one.covered.__getitem__)
    pairs = captures_a_day * one.covered[target] / one.probed
    series = {(s.key.outcome, s.key.measure): s for s in one.watch.series if s.key.target == target}
    rounds = 1 + one.pressed / one.probed if one.watch.probes.pressed_outcomes else 1

    def wait(spec: SeriesSpec, pairs_a_day: float, decides: bool) -> Wait:
        """`pairs_a_day` is what the series would get if every capture that is probed or reserved fed it."""
        tolerance, gaps = spec.tolerance * spec.gain, [gap * spec.gain for gap in GAPS]
        needed = (observations_to_page(g, disagreement_with(g, noise), tolerance, threshold) for g in gaps)
        days = tuple(each / (pairs_a_day * gain) if pairs_a_day else math.inf for each in needed)
        after_release: tuple[float, ...] = ()
        if reserve:
            # A lead in the first answers is followed without pressure.
            calls = reserve.pair_calls / (1 if spec.key.measure in PRESSED_MEASURES else rounds)
            a_day = reserve.captures_a_day
            cases = [
                (each * a_day, calls, decides * (1 - noise / disagreement_with(gap, noise)))
                for gap, each in zip(gaps, days, strict=True)
            ]
            after_release = tuple(reserve.after_release(*case) / a_day for case in cases)
            days = tuple(reserve.after_silence(*case) / a_day for case in cases)
            pairs_a_day *= reserve.share_asked
        # A lead is fed more than a quiet target is, so with the reserve on this errs on the large side.
        smallest = smallest_gap(pairs_a_day * gain * MONTH, noise, tolerance, threshold)
        least = smallest and smallest / spec.gain
        return Wait(spec.key.outcome, spec.key.measure, pairs_a_day, days, least, after_release)

    found = []
    for outcome in one.watch.config.outcomes:
        readings = [reading for _, reading in one.readings.get(outcome.name, ())]
        unknown = not readings or outcome.judge
        usable = 1.0 if unknown else fmean(reading.status == "ok" for reading in readings)
        decided = 1.0 if unknown else fmean(reading.decision is not None for reading in readings)
        first_answer = series[outcome.name, KINDS[outcome.kind].measures[-1].name]
        found.append(wait(first_answer, pairs * usable, decides=outcome.kind in ("label", "choice")))
        if flips := series.get((outcome.name, FLIP_GAP.name)):
            pressed = pairs * decided * (1 - noise) * one.pressed / one.probed
            found.append(wait(flips, pressed, decides=True))
    return found
