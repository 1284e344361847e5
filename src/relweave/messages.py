"""Progress and reports, which go to standard error."""

import os
import sys
from collections.abc import Iterable, Sequence

from tqdm import tqdm


def is_first_process() -> bool:
    """Whether this is the only process, or the first of those that `torchrun` or `accelerate launch` started."""
    return os.environ.get("RANK", "0") == "0"


def tell(*lines: str) -> None:
    """Write lines above any progress bar. Of several processes, only the first speaks."""
    for line in lines if is_first_process() else ():
        tqdm.write(line, file=sys.stderr)


def table(rows: Iterable[Sequence[object]]) -> list[str]:
    """Lay out rows in columns: the first to the left, the rest to the right, numbers with a fraction to two places."""
    cells = [[f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:], strict=True)]).rstrip()
        for row in cells
    ]
