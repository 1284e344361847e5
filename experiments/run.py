"""Train and score the runs of a table that have no result yet, then print it. Several copies share the work.

python experiments/run.py experiments/tables/entity-factor.toml [--size full] [--data duie=FOLDER]
"""

import json
import os
import resource
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from definitions import HERE, RESULTS, SIZES, Run, read_table
from filelock import FileLock, Timeout
from report import write_page

from relweave.datasets_scripts.atomic import atomic_path
from relweave.hardware import default_device, has_bfloat16

RELWEAVE = (sys.executable, "-m", "relweave")


def train(run: Run, data: str, folder: Path) -> dict[str, Any]:
    """Train or resume, and return the cost. A resumed run has none, since only its last part would be counted."""
    resumed = folder.exists()
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    if not (folder / "config.json").exists():
        subprocess.run([*RELWEAVE, "train", data, *run.words(), "--out", folder], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu_seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return {} if resumed else {"minutes": (time.perf_counter() - start) / 60, "cpu_minutes": cpu_seconds / 60}


def complete(run: Run, args: Namespace) -> None:
    local = dict(args.data).get(run.data.partition(":")[0])
    data = f"{run.data}@{local}" if local else run.data
    folder = args.checkpoints / run.name
    cost = train(run, data, folder)
    evaluated = subprocess.run([*RELWEAVE, "evaluate", folder, data, "--json"], check=True, stdout=subprocess.PIPE)
    scores = {key: value for key, value in json.loads(evaluated.stdout).items() if "macro" not in key}
    del scores["per_type"]
    main_score = scores["main_score"]
    history = json.loads((folder / "history.json").read_bytes())
    result = {
        "command": " ".join(["relweave train", run.data, *run.words()]),
        "threads": os.environ.get("OMP_NUM_THREADS", "all"),
        "bfloat16": has_bfloat16(default_device()),
        **cost,
        **{measure: scores[main_score.replace("f1", measure)] for measure in ("precision", "recall", "f1")},
        **scores,
        "dev": {key: [entry[key] for entry in history] for key in ("epoch", "entity_f1", main_score)},
    }
    rounded = json.loads(json.dumps(result), parse_float=lambda number: round(float(number), 3))
    lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in rounded.items()]
    with atomic_path(args.results / f"{run.name}.json") as path:
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    if not args.keep:
        shutil.rmtree(folder)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--size", choices=SIZES, default="reduced")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the runs whose row or name has this in it")
    parser.add_argument(
        "--data",
        type=lambda text: text.split("=", 1),
        nargs="+",
        default=[],
        metavar="NAME=FOLDER",
        help="local copies",
    )
    parser.add_argument("--results", type=Path, default=RESULTS)
    parser.add_argument("--checkpoints", type=Path, default=HERE / "checkpoints")
    parser.add_argument("--pages", type=Path, default=HERE / "pages", help="gets the table and its plots, by size")
    parser.add_argument("--keep", action="store_true", help="keep the checkpoint of a finished run")
    args = parser.parse_args()

    args.checkpoints.mkdir(parents=True, exist_ok=True)
    table = read_table(args.table, args.size)
    chosen = [
        (place, run)
        for row in table.rows
        for place, run in enumerate(row.runs)
        if args.only in f"{row.name} {run.name}"
    ]
    # Every row gets its first seed before any gets its second.
    for _, run in sorted(chosen, key=lambda item: item[0]):
        with suppress(Timeout), FileLock(args.checkpoints / f"{run.name}.lock", blocking=False):
            if run.result(args.results) is None:
                complete(run, args)
    print(write_page(table, args.pages / args.size, args.results))


if __name__ == "__main__":
    main()
