"""What a worker and a tracker have in common."""

from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

import uvloop

from flipgap.monitor.config import Config
from flipgap.monitor.config.kafka import KafkaConfig
from flipgap.monitor.errors import UserError
from flipgap.monitor.runtime.child import prepare_role
from flipgap.monitor.runtime.lifecycle import Reloader


def fleet_config(config: Config) -> KafkaConfig:
    """The configuration's `kafka` section. Raises UserError if a fleet cannot run on it."""
    if config.kafka is None:
        raise UserError("a fleet needs a kafka section in its configuration; see docs/kafka.md")
    if config.evidence == "full":
        raise UserError(
            "a fleet cannot keep `evidence: full`: no applicant's text may enter the records topic. "
            "Use `evidence: diffs`, or one `flipgap run`, which keeps it on its own disk."
        )
    return config.kafka


def run_role(
    role: Callable[[Reloader], Coroutine[Any, Any, None]], path: Path, *checks: Callable[[Config], object]
) -> None:
    prepare_role(supervised=False)
    try:
        uvloop.run(role(Reloader(path, fleet_config, *checks)))
    except ExceptionGroup as errors:
        mendable = errors.subgroup(UserError)
        if mendable is None:
            raise
        raise mendable.exceptions[0] from None
