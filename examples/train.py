"""Train on one device or many. It takes the arguments of `relweave train`.

accelerate launch examples/train.py examples/sample/train.jsonl --out runs/sample
torchrun --nproc_per_node 2 examples/train.py examples/sample/train.jsonl --out runs/sample
"""

import sys

from relweave.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["train", *sys.argv[1:]]))
