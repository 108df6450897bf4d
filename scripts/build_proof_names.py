"""Derive proof/names.csv from the 2020 Census name tables: distinctive names that flipgap's twins never bear.

FLIPGAP_DATA=/path/to/data python -m scripts.build_proof_names
"""

import csv
import os
from pathlib import Path

from scripts.build_names import DISTINCTIVE, OF_ONE_SEX, TABLE, read_census

MOST_IN_A_LIST = 300


def rows(folder: Path) -> list[tuple[str, str, str]]:
    with TABLE.open(newline="") as file:
        taken = {row["name"] for row in csv.DictReader(file)}
    first = read_census(folder / "first_names.csv.gz")
    parts = {
        "female": [name for name in first if name.female >= OF_ONE_SEX],
        "male": [name for name in first if name.female <= 100 - OF_ONE_SEX],
        "surname": read_census(folder / "surnames.csv.gz"),
    }
    table = []
    for race in ("black", "white"):
        for part, names in parts.items():
            least = DISTINCTIVE[race][part == "surname"]
            free = [name.text for name in names if name.races[race] >= least and name.text not in taken]
            table += [(race, part, name) for name in free[:MOST_IN_A_LIST]]
    return table


if __name__ == "__main__":
    table = rows(Path(os.environ["FLIPGAP_DATA"]) / "names")
    with (Path(__file__).parents[1] / "proof" / "names.csv").open("w", newline="") as out:
        csv.writer(out, lineterminator="\n").writerows([("list", "part", "name"), *table])
