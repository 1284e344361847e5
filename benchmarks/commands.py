"""Start-up times of the commands that need no model, and the throughput of reading, scoring and training.

python benchmarks/commands.py [ENCODER ...]
"""

import sys
from statistics import median
from tempfile import TemporaryDirectory

from measuring import data_folder, run_command, timed

import relweave
from relweave.training.recipes import BATCH_SIZE

STEPS = 40


def training_speed(model: str, encoder: str) -> float:
    """Windows a second, as the difference between a longer run and a shorter one."""
    corpus = relweave.read(data_folder() / "conll04", split="train")

    def seconds(steps: int) -> float:
        with TemporaryDirectory() as scratch:
            options = {"model": model, "encoder": encoder, "eval_strategy": "no", "save_strategy": "no"}
            return timed(lambda: relweave.train(corpus, scratch, dev=corpus[:8], max_steps=steps, **options))[0]

    seconds(1)
    return STEPS * BATCH_SIZE / (seconds(1 + STEPS) - seconds(1))


def main(*encoders: str) -> None:
    small = data_folder() / "conll04" / "conll04_dev.json"
    for words in (["--help"], ["convert", small], ["inspect", small]):
        print(f"relweave {words[0]}: {median(run_command(*words).seconds for _ in range(5)):.2f} s")
    seconds, corpus = timed(lambda: relweave.read(data_folder() / "webnlg_exact"))
    print(f"Reading WebNLG: {len(corpus) / seconds:.0f} documents a second")
    print(f"Scoring it: {len(corpus) / timed(lambda: relweave.score(corpus, corpus))[0]:.0f} documents a second")
    for encoder in encoders:
        for model in ("unire", "react"):
            print(f"Training {model} on {encoder}: {training_speed(model, encoder):.1f} sentences a second")


if __name__ == "__main__":
    main(*sys.argv[1:])
