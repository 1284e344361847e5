"""What the benchmarks share. It needs only the standard library, so that a peer's environment can import it."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    output: str


def data_folder() -> Path:
    """The folder with `conll04/`, `scierc/` and the other public datasets."""
    if not os.environ.get("RELWEAVE_DATA"):
        sys.exit("Set RELWEAVE_DATA to the folder that holds the datasets.")
    return Path(os.environ["RELWEAVE_DATA"])


def run_program(*words: object) -> Cost:
    """Run a process, and return its time, its peak resident memory as Linux counts it, and what it printed."""
    start = time.perf_counter()
    with subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE, encoding="utf-8") as program:
        output = program.stdout.read()
        _, status, usage = os.wait4(program.pid, 0)
    if status:
        sys.exit(f"{' '.join(map(str, words))} failed")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)


def run_command(*words: object) -> Cost:
    """Run `relweave ...` as its own process."""
    return run_program(sys.executable, "-m", "relweave", *words)


def timed(action: Callable[[], Any]) -> tuple[float, Any]:
    """Return how many seconds the action took, and its result."""
    start = time.perf_counter()
    result = action()
    return time.perf_counter() - start, result


def time_extractor(extract: Callable[[list[str]], Any], texts: list[str]) -> tuple[dict[str, float], Any]:
    """Time one text of median length alone, which also warms the extractor up, and then all the texts."""
    middling = sorted(texts, key=len)[len(texts) // 2]
    latency = median(timed(lambda: extract([middling]))[0] for _ in range(7))
    seconds, found = timed(lambda: extract(texts))
    return {"latency": latency, "seconds": seconds}, found


def read_lines(path: str | Path) -> list[dict[str, Any]]:
    """Read a file of JSON Lines."""
    with Path(path).open(encoding="utf-8") as file:
        return list(map(json.loads, file))
