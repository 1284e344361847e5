"""Extraction speed through each interface, beside the bare encoder and gliner. Each row is a process of its own.

    python -m venv gliner-env && gliner-env/bin/pip install gliner==0.2.29 onnx onnxruntime onnxscript
    python benchmarks/speed.py MODEL DATA [MODEL DATA ...] --gliner gliner-env/bin/python

A model that has been through `relweave optimize` is timed with and without its optimised encoder.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import batched, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from measuring import Cost, run_command, run_program

import relweave
from relweave.datasets_scripts.writing import write

HERE = Path(__file__).parent
COLUMNS = (
    "Path",
    "Texts a second",
    "Against the bare encoder",
    "F1",
    "One text, ms",
    "Outside the encoder",
    "Peak memory, MB",
)


def reported(cost: Cost) -> dict[str, Any]:
    return json.loads(cost.output.splitlines()[-1]) | {"megabytes": cost.peak_megabytes}


def measurements(model: str, data: Path, args: Namespace) -> Iterator[tuple[str, dict[str, Any]]]:
    def own(path: str, backend: str) -> dict[str, Any]:
        return reported(run_program(sys.executable, HERE / "speed_relweave.py", path, model, data, backend))

    yield "Bare encoder: float32, batches of 32 in file order", own("bare", "torch")
    if args.gliner:
        peer = (args.gliner, HERE / "speed_gliner.py", model, data)
        run_program(*peer, "prepare", *args.gliner_paths)
        for path in args.gliner_paths:
            yield f"gliner, {path}", reported(run_program(*peer, path))
    optimized = Path(model, "optimized.json").exists()
    for backend in ("torch", "auto")[: 1 + optimized]:
        suffix = ", optimised" if backend == "auto" else ""
        for path in args.paths:
            if path != "command":
                yield f"relweave {path}{suffix}", own(path, backend)
                continue
            start_up = run_command("extract", model, "--backend", backend, "--text", "").seconds
            cost = run_command("extract", model, data, "--backend", backend)
            figures = {"seconds": cost.seconds - start_up, "megabytes": cost.peak_megabytes}
            yield f"relweave command{suffix}, after a start-up of {start_up:.1f} s", figures


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", metavar="MODEL DATA")
    parser.add_argument("--texts", type=int, help="repeat or cut the data to this many texts")
    parser.add_argument("--join", type=int, default=1, help="make each text of this many, for long documents")
    parser.add_argument("--paths", nargs="+", default=["model", "pipeline", "command"])
    parser.add_argument("--gliner", metavar="PYTHON", help="the interpreter of an environment that has gliner")
    parser.add_argument("--gliner-paths", nargs="+", default=["plain", "sorted", "bfloat16", "onnx", "onnx-int8"])
    args = parser.parse_args()

    for model, data in zip(args.cases[::2], args.cases[1::2], strict=True):
        corpus = relweave.read(data, split="test")
        documents = list(islice(cycle(corpus), args.texts or len(corpus)))
        if args.join > 1:
            parts = batched(documents, args.join, strict=False)
            documents = [{"id": part[0]["id"], "text": " ".join(one["text"] for one in part)} for part in parts]
        print(f"\n{model}, {len(documents)} texts of {data}\n\n| {' | '.join(COLUMNS)} |\n|---{'|---:' * 6}|")
        with TemporaryDirectory() as scratch:
            write(documents, path := Path(scratch, "data.jsonl"))
            bare = 0.0
            for name, row in measurements(model, path, args):
                bare = bare or row["seconds"]
                cells = (
                    name,
                    f"{len(documents) / row['seconds']:.1f}",
                    f"{bare / row['seconds']:.1f}",
                    f"{row['f1']:.1f}" if "f1" in row else "",
                    f"{1000 * row['latency']:.0f}" if "latency" in row else "",
                    f"{row['outside']:.0%}" if "outside" in row else "",
                    f"{row['megabytes']:.0f}",
                )
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
