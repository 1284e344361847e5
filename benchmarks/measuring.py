"""What the benchmarks share."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_megabytes: float


def data_folder() -> Path:
    """The folder with `conll04/`, `scierc/` and the other public datasets."""
    if not os.environ.get("RELWEAVE_DATA"):
        sys.exit("Set RELWEAVE_DATA to the folder that holds the datasets.")
    return Path(os.environ["RELWEAVE_DATA"])


def run_command(*words: object) -> Cost:
    """Run `relweave ...` as its own process, and return its time and peak resident memory, as Linux counts it."""
    start = time.perf_counter()
    program = subprocess.Popen([sys.executable, "-m", "relweave", *map(str, words)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(program.pid, 0)
    if status:
        sys.exit(f"relweave {words[0]} failed")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
