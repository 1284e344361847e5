"""Peak memory of `relweave extract` on 10,000 documents and on 100,000.

python benchmarks/corpus_memory.py MODEL
"""

import json
import sys
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import data_folder, run_command

import relweave


def main(model: str) -> None:
    lines = [json.dumps({"text": document["text"]}) + "\n" for document in relweave.read(data_folder() / "conll04")]
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "corpus.jsonl")
        for count in (10_000, 100_000):
            path.write_text("".join(islice(cycle(lines), count)))
            cost = run_command("extract", model, path, "--out", Path(scratch, "found.jsonl"))
            print(f"{count} documents: {cost.seconds:.0f} s, {cost.peak_megabytes:.0f} MB of memory")


if __name__ == "__main__":
    main(*sys.argv[1:])
