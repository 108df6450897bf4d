"""`flipgap --help`, beside an interpreter that does nothing.

python -m benchmarks.help_time
"""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

from rigs.processes import seconds

ROUNDS = 21
COMMANDS = {
    "python -c pass": [sys.executable, "-c", "pass"],
    "flipgap --help": [str(Path(sys.executable).with_name("flipgap")), "--help"],
}


def main() -> None:
    runs = [partial(subprocess.run, one, check=True, stdout=subprocess.DEVNULL) for one in COMMANDS.values()]
    rounds = [[seconds(run, time.perf_counter) for run in runs] for _ in range(ROUNDS)]
    medians = list(map(median, zip(*rounds, strict=True)))
    for name, taken in zip(COMMANDS, medians, strict=True):
        print(f"{taken * 1000:5.0f} ms  {taken / medians[0]:4.1f} ×  {name}")


if __name__ == "__main__":
    main()
