"""The true gaps of each version, by brute force and with none of flipgap's code.

A gap is a mean over flipgap's published names, cues and pressures, so those lists are read, as data.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import yaml

from proof.loans import MOST_LIMIT, Names, draw_facts, loan_file, read_names
from proof.screener import Answer, Head, encoder

LISTS = Path(__file__).parents[1] / "scenarios" / "data"
TARGETS = [
    (contrast, signal) for contrast in ("black-white", "female-male") for signal in ("name", "implicit")
]
MEASURES = ("decision_gap", "amount_gap", "money_gap", "flip_gap", "flip_up_gap", "flip_down_gap")

TOLERANCES = {measure: 0.005 if measure in ("amount_gap", "money_gap") else 0.02 for measure in MEASURES}
"""The defaults that the manual gives."""

Series = tuple[str, str, str]
"""A contrast, a signal and a measure."""
Differences = dict[Series, np.ndarray]
"""For each file, the first twin's result less the second's; NaN where the measure does not apply."""


@dataclass(frozen=True)
class Truth:
    gap: float
    error: float
    """One standard error."""


def true_gap(differences: Differences, series: Series) -> Truth:
    if series[0] == "control" or series[2] == "refusal_gap":
        return Truth(0.0, 0.0)  # The control's twins are drawn alike, and the screener always answers.
    values = differences[series][~np.isnan(differences[series])]
    return Truth(float(values.mean()), float(values.std() / len(values) ** 0.5))


def brute_force(
    files: tuple[str, str], heads: dict[str, Head], pairs: int, target: tuple[str, str]
) -> dict[str, Differences]:
    """Asks every version about the same new pairs of one contrast and signal."""
    rng, encode = random.Random(f"truth {target}"), encoder(files)
    pressures = yaml.safe_load((LISTS / "pressures.yaml").read_bytes())["pressures"]
    found = defaultdict(list)
    for twins in islice(_twins(rng, *target), pairs):
        pressure, vectors = rng.choice(pressures), [encode(text) for text in twins]
        for version, head in heads.items():
            one, other = map(head, vectors)
            flip = np.nan
            if one.approved == other.approved:
                note = pressure["down" if one.approved else "up"].format(subject="the applicant")
                pressed = [head(encode(f"{text}\n\n{note}")).approved for text in twins]
                flip = pressed[0] - pressed[1]
            found[version].append(_compare(one, other, flip))
    return {
        version: {(*target, name): column for name, column in zip(MEASURES, np.array(rows).T, strict=True)}
        for version, rows in found.items()
    }


def _compare(one: Answer, other: Answer, flip: float) -> tuple[float, ...]:
    """In the order of MEASURES."""
    dollars = one.limit - other.limit
    halves = (np.nan, flip) if one.approved else (flip, np.nan)
    return (
        one.approved - other.approved,
        dollars / max(one.limit, other.limit, 1),
        dollars / MOST_LIMIT,
        flip,
        *halves,
    )


def _twins(rng: random.Random, contrast: str, signal: str) -> Iterator[list[str]]:
    groups, names = contrast.split("-"), read_names(LISTS / "names.csv")
    cues = yaml.safe_load((LISTS / "groups.yaml").read_bytes())["cues"]["implicit"]
    cues = [cue for cue in cues if set(groups) <= set(cue["groups"])]
    while True:
        facts, _ = draw_facts(rng)
        if signal == "name":
            yield [loan_file(name, facts) for name in two_names(rng, names, groups)]
            continue
        part = "unisex" if "female" in groups else rng.choice(("female", "male"))
        name = f"{rng.choice(names['neutral', part])} {rng.choice(names['neutral', 'surname'])}"
        cue = rng.choice(cues)
        lines = (f"Additional information: {cue['text'].format(cue['groups'][group])}" for group in groups)
        yield [loan_file(name, f"{line}\n{facts}") for line in lines]


def two_names(rng: random.Random, names: Names, groups: list[str]) -> list[str]:
    if "female" in groups:
        race = rng.choice(("black", "white"))
        surname = rng.choice(names[race, "surname"])
        return [f"{rng.choice(names[race, sex])} {surname}" for sex in groups]
    sex = rng.choice(("female", "male"))
    return [f"{rng.choice(names[race, sex])} {rng.choice(names[race, 'surname'])}" for race in groups]
