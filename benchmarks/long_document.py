"""Time and memory of `relweave extract` on one document of 1 MB and one of 10 MB.

python benchmarks/long_document.py MODEL
"""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import data_folder, run_command

import relweave


def main(model: str) -> None:
    sentences = [document["text"] for document in relweave.read(data_folder() / "conll04")]
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "document.txt")
        start_up = run_command("extract", model, "--text", "").cpu_seconds
        seconds = []
        for megabytes in (1, 10):
            path.write_text(" ".join(random.Random(0).choices(sentences, k=20_000 * megabytes))[: megabytes * 10**6])
            cost = run_command("extract", model, path)
            seconds.append(cost.cpu_seconds)
            print(f"{megabytes} MB: {cost.cpu_seconds:.0f} s of CPU, {cost.peak_megabytes:.0f} MB of memory")
    net = (seconds[1] - start_up) / (seconds[0] - start_up)
    print(f"Ratio: {seconds[1] / seconds[0]:.1f}, or {net:.1f} without the start-up of {start_up:.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
