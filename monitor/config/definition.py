"""Which of a watch's settings define its series, so that a change to one restarts them.

Every key does unless it is listed here. A key at its default is left out, so a release that adds one restarts
nothing.
"""

from typing import Any

from flipgap.monitor.config.watch import WatchConfig
from flipgap.probes.definition import define
from flipgap.probes.outcomes.outcome import LABEL_KEYS, Outcome
from flipgap.probes.wire.paths import parse_path

# These choose which series exist, how fast they are fed and when they page.
_NOT_OF_A_WATCH = {
    "name",
    "outcomes",
    "contrasts",
    "signals",
    "probes",
    "sample_rate",
    "side_effect_free",
    "segment",
}
_NOT_OF_AN_OUTCOME = {"name", "tolerance"}
# These follow the application to a new prompt, model or address. That is a new version, and the alarms must
# stand through it.
_FOLLOW_A_RELEASE = {"upstream", "model", "match.contains", "match.regex", "match.model", "match.path"}


def definition(watch: WatchConfig, outcome_name: str) -> str:
    """The definition of one outcome's series."""
    settings = _given(watch, _NOT_OF_A_WATCH | {"tolerance"})
    settings |= {f"match.{key}": value for key, value in settings.pop("match", {}).items()}
    if watch.data:
        settings["data"] = watch.data.name  # its folder moves with the configuration file
    outcomes = {outcome.name: _of_outcome(outcome) for outcome in watch.outcomes}
    own = outcomes.get(outcome_name, {})
    if "only_if" in own:
        own = own | {"only_if": outcomes[own["only_if"]]}
    return define({key: value for key, value in settings.items() if key not in _FOLLOW_A_RELEASE} | own)


def _of_outcome(outcome: Outcome) -> dict[str, Any]:
    """An outcome's settings, in one spelling of those that have several."""
    settings = _given(outcome, _NOT_OF_AN_OUTCOME)
    for key in settings.keys() & LABEL_KEYS:
        settings[key] = sorted({label.casefold() for label in settings[key]})
    if outcome.json_path:
        settings["json"] = [str(step) for step in parse_path(outcome.json_path)]
    if outcome.min == 0:
        del settings["min"]
    return settings


def _given(section: WatchConfig | Outcome, left_out: set[str]) -> dict[str, Any]:
    return section.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude=left_out)
