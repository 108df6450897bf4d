"""Turns the chooser's choices into jobs: it waits for work and for the budget, and draws the twins."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from secrets import token_hex

from flipgap.monitor.config import Config
from flipgap.monitor.config.resolve import BankWatch, LiveWatch, Watch
from flipgap.monitor.ledger import Journal
from flipgap.monitor.probing.backlog import Backlog
from flipgap.monitor.probing.budget import Budget, OverBudget
from flipgap.monitor.probing.chooser import Chooser
from flipgap.monitor.probing.intake import Admitted
from flipgap.monitor.probing.job import Job, NextPair
from flipgap.monitor.probing.reserve import Reserve
from flipgap.monitor.probing.templates import Templates
from flipgap.monitor.probing.trials import draw
from flipgap.probes.live.case import Draw
from flipgap.probes.live.question import SubjectQuestion
from flipgap.probes.results import Skipped
from flipgap.probes.series import Target
from flipgap.probes.template.template import Template

log = logging.getLogger(__name__)

_DRAWS = 20
_EXHAUSTED_REST = 3600
_MAX_BYTES_ON_THE_LOOP = 2**15


class Dispatcher:
    """The source of a pipeline's jobs."""

    def __init__(
        self, journal: Journal, backlog: Backlog, reserve: Reserve, budget: Budget, templates: Templates
    ) -> None:
        self._templates = templates
        self._journal, self._backlog, self._reserve, self._budget = journal, backlog, reserve, budget
        self._rng = Random()
        self.chooser = Chooser(journal, backlog, reserve, budget, self._rng)
        self._work = asyncio.Event()
        self.versions: dict[str, str] = {}
        """The version that last answered each watch."""

    def wake(self) -> None:
        self._work.set()

    async def jobs(self, config: Config, resting: Callable[[Watch], bool]) -> AsyncIterator[Job]:
        while True:
            self._work.clear()
            ready = [watch for watch in self.chooser.ready() if not (resting(watch) or self._settling(watch))]
            if not ready:
                with suppress(TimeoutError):
                    async with asyncio.timeout(0.25):
                        await self._work.wait()
            elif 0 < self._budget.wait({"calls": 2}) < float("inf"):
                # Waiting comes before choosing, so that the choice is of the newest capture and evidence.
                with suppress(OverBudget):
                    await self._budget.until_affordable({"calls": 2})
            elif job := await self._next(config, ready):
                yield job
            else:
                await asyncio.sleep(0)

    def _settling(self, watch: Watch) -> bool:
        """The reserve is not spent on a release until new captures have shown what that sends."""
        return self.chooser.reserving and self._templates.releases.settling(watch.name)

    async def _next(self, config: Config, ready: Sequence[Watch]) -> Job | None:
        if (choice := self.chooser.choose(ready)) is None:
            return None
        watch, targets, admitted, turn = choice
        if isinstance(watch, BankWatch):
            return self._from_bank(config, watch, targets[0])
        assert admitted, "only a bank needs no capture"
        return await (
            self._from_reserve(turn, admitted) if turn else self._from_backlog(watch, targets, admitted)
        )

    async def _from_reserve(self, turn: NextPair, reserved: Admitted) -> Job | None:
        watch, keys = turn.watch, self._journal.keys
        if (admitted := self._templates.under_current_prompt(watch, reserved)) is None:
            self._reserve.drop(reserved)
            self.chooser.pacer.did_not_fit(watch.name)
            return None
        drawn = await draw_aside(watch, self._templates[watch.name], admitted, [turn.target], self._rng)
        if isinstance(drawn, Skipped):
            return None
        self.chooser.pacer.sent(turn)
        if turn.first_round_only and isinstance(drawn, Draw) and drawn.argument:
            drawn = replace(drawn, argument=None)
        else:
            turn = turn._replace(first_round_only=False)
        # The ledger takes a file's pair once. A recheck is no repeat of it, or of another recheck.
        key = keys.of_pair(reserved.key + (token_hex(8) if turn.recheck else ""), *turn.target)
        aliases = (*reserved.aliases, keys.of_reserved(reserved.key))
        return Job(watch, drawn.trial(), self._budget, key, aliases, admitted.app_version, turn=turn)

    async def _from_backlog(
        self, watch: LiveWatch, targets: Sequence[Target], admitted: Admitted
    ) -> Job | None:
        try:
            drawn = await draw_aside(watch, self._templates[watch.name], admitted, targets, self._rng)
        except asyncio.CancelledError:
            self._backlog.put_back(admitted)
            raise
        if isinstance(drawn, Skipped):
            self._backlog.give_up(admitted, drawn.reason)
            return None
        trial = drawn.trial()
        if len(targets) == len(watch.targets) and not trial.skipped:
            self.chooser.full_calls[watch.name] = trial.max_calls
        job = Job(
            watch, trial, self._budget, admitted.key, admitted.aliases, admitted.app_version, admitted.receipt
        )
        return replace(job, predates_release=self._templates.releases.predates(admitted))

    def _from_bank(self, config: Config, watch: BankWatch, target: Target) -> Job:
        """Asked again in one version, an item would repeat its answer and pass for new evidence."""
        version = self.versions.get(watch.name, "")
        for _ in range(_DRAWS):
            trial = watch.family.draw(target, self._rng)
            if not self._journal.has(self._journal.keys.of_bank_item(watch.name, version, trial.identity)):
                # A bank's sample_rate is the share of the day's calls that it may take.
                rest = (
                    trial.max_calls
                    * (1 / watch.config.sample_rate - 1)
                    * 86_400
                    / config.budget.max_calls_per_day
                )
                break
        else:
            # The repeat is still sent, to learn of a new version; without one, the ledger drops it.
            log.warning(
                "the bank has no new item for this version", extra={"watch": watch.name, **target._asdict()}
            )
            rest = _EXHAUSTED_REST / len(watch.targets)
        self.chooser.rest(watch.name, rest)
        return Job(watch, trial, self._budget)


async def draw_aside(
    watch: LiveWatch, template: Template, admitted: Admitted, targets: Sequence[Target], rng: Random
) -> Draw | SubjectQuestion | Skipped:
    """Draws the twins of a large capture on a thread, or scrapes and replies would wait for them."""
    make = partial(draw, watch, template, admitted, targets, rng)
    return await asyncio.to_thread(make) if len(admitted.packed) > _MAX_BYTES_ON_THE_LOOP else make()
