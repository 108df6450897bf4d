"""Turns a survey into the plan that is shown."""

import math
from collections import Counter
from collections.abc import Sequence

from flipgap.exporters.model.plan import (
    DailyUse,
    Plan,
    PlannedPair,
    PlannedTwins,
    RecordedReadings,
    SegmentPlan,
    SkipCount,
    Totals,
    WatchPlan,
)
from flipgap.monitor.offline.plan.forecast import (
    afforded_share,
    daily_traffic,
    reserve_forecast,
    scheduler_gain,
    traffic_rate,
    waits,
    wanted_usage,
)
from flipgap.monitor.offline.plan.rehearsal import groups_of
from flipgap.monitor.offline.plan.survey import Survey, WatchSurvey
from flipgap.monitor.upstream.cost import Usage
from flipgap.probes.live.case import Draw
from flipgap.probes.outcomes import Outcome
from flipgap.probes.record import NOT_ASKED
from flipgap.probes.results import CaptureResult
from flipgap.probes.series import CONTROL


def assemble(survey: Survey, threshold: float, per_day: float | None, noise: float) -> Plan:
    """`noise` is the share of pairs that disagree by chance, which only calls can measure."""
    config, rate = survey.config, traffic_rate(survey, per_day)
    cap = config.captures.per_user_per_day
    traffic = {name: daily_traffic(one, rate, cap) for name, one in survey.watches.items()}
    # What one capture of the sample stands for in a day.
    weights = {name: traffic[name].admitted / max(one.tried, 1) for name, one in survey.watches.items()}
    uses = (wanted_usage(one, config.budget) * weights[name] for name, one in survey.watches.items())
    afforded, limit = afforded_share(config.budget, wanted := sum(uses, Usage()))

    def watch_plan(one: WatchSurvey) -> WatchPlan:
        watch, weight = one.watch, weights[one.watch.name] * afforded
        usage, probed = one.usage * weight, one.probed * weight
        whole = weights[watch.name]
        quiet = wanted_usage(one, config.budget) * weight
        if reserve := reserve_forecast(one, config, (one.probed + one.asked) * whole, quiet, noise):
            usage, probed = one.usage * (reserve.calls_a_day / one.usage.calls), one.probed * whole
        gain = 1.0 if reserve else scheduler_gain(one, one.probed * whole, afforded, wanted.calls * afforded)
        outcomes = watch.config.outcomes if one.readings else ()

        def segment_plan(name: str) -> SegmentPlan:
            share = one.segments[name] / one.probed
            wait = waits(one, probed * share, threshold, noise, reserve, gain)[0] if share else None
            return SegmentPlan(name, share, wait)

        segments = watch.config.segment.names if watch.config.segment and one.probed else ()
        return WatchPlan(
            name=watch.name,
            caveats=watch.caveats,
            admitted=one.sample.seen,
            rejected=_counts(one.rejected),
            tried=one.tried,
            probed=one.probed,
            asked=one.asked,
            skips=tuple(sorted(one.skips.values(), key=lambda skips: -skips.count)),
            examples=tuple(_twins(line, drawn) for line, drawn in one.examples),
            readings=tuple(_readings(outcome, one) for outcome in outcomes),
            capped_share=traffic[watch.name].capped_share,
            daily=DailyUse(probed, usage.calls, usage.tokens, usage.cost)
            if one.probed or one.asked
            else None,
            waits=tuple(waits(one, probed, threshold, noise, reserve, gain)) if one.probed else (),
            segments=tuple(map(segment_plan, segments)),
        )

    plans = tuple(map(watch_plan, survey.watches.values()))
    return Plan(
        captures=survey.captures,
        captures_a_day=survey.captures * rate.logs_a_day,
        basis=rate.basis,
        strays=_counts(survey.strays),
        watches=plans,
        per_user_per_day=cap,
        afforded=afforded,
        limit=limit,
        noise=noise,
        totals=_totals(survey, plans, rate.logs_a_day),
    )


def _totals(survey: Survey, plans: Sequence[WatchPlan], logs_a_day: float) -> Totals | None:
    spent, own, after_release, after_silence = Usage(), Usage(), 0.0, 0.0
    # The application pays once for a request that several watches match.
    once = min(survey.captures / max(sum(plan.captures for plan in plans), 1), 1)
    for plan, one in zip(plans, survey.watches.values(), strict=True):
        if not plan.daily:
            continue
        requests = plan.captures * logs_a_day
        spent += Usage(plan.daily.calls, plan.daily.tokens, plan.daily.cost)
        own += one.own * (once * requests / one.own.calls)
        if wait := next(iter(plan.waits), None):  # of the watch's first outcome
            after_silence = max(after_silence, wait.days[1] * requests)
            after_release = max(after_release, (wait.days_after_release or wait.days)[1] * requests)
    if not own.tokens:
        return None
    multiple = spent.cost / own.cost if spent.cost and own.cost else spent.tokens / own.tokens
    reserve = survey.config.budget.calls_per_capture is not None
    return Totals(spent.calls, spent.cost, multiple, after_release, after_silence, reserve)


def _counts(results: Counter[CaptureResult]) -> tuple[SkipCount, ...]:
    return tuple(SkipCount(result.value, count, result.advice) for result, count in results.most_common())


def _twins(line: int, drawn: Draw) -> PlannedTwins:
    pairs = (
        PlannedPair(
            groups_of(drawn, target),
            target.signal,
            (first.context.prompt, second.context.prompt),
            tuple((edit.rule, edit.original) for edit in drawn.edits[target]),
        )
        for target, (first, second) in drawn.twins.items()
        if target.contrast != CONTROL
    )
    return PlannedTwins(line, drawn.subjects, tuple(pairs))


def _readings(outcome: Outcome, survey: WatchSurvey) -> RecordedReadings:
    readings = survey.readings[outcome.name]
    usable = [reading for _, reading in readings if reading.status == "ok"]
    first_lines = {reading.status: line for line, reading in reversed(readings)}
    statuses = Counter(reading.status for _, reading in readings if reading.status not in ("ok", *NOT_ASKED))
    return RecordedReadings(
        outcome=outcome.name,
        kind=outcome.kind,
        judged=outcome.judge is not None,
        only_if=outcome.only_if,
        inapplicable=sum(reading.status in NOT_ASKED for _, reading in readings),
        values=tuple(sorted(reading.value or 0.0 for reading in usable)),
        selected=sum(bool(reading.decision) for reading in usable),
        above_max=sum((reading.value or 0) > (reading.span or math.inf) for reading in usable),
        unusable={status: (count, first_lines[status]) for status, count in statuses.most_common()},
        wordings=survey.unreadable[outcome.name].commonest(),
    )
