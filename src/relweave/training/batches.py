"""Training batches of similar lengths, which do not depend on how a step is divided."""

import copy
import math
import random
from collections.abc import Callable, Iterator
from typing import Any

from relweave.processing.processing_base import Row
from relweave.training.rewriting import Rewriter

POOL_STEPS = 50
"""Rows are sorted by length within random pools of this many steps, so batches vary from epoch to epoch."""


class TrainingBatches:
    """One process's batches for an epoch.

    The rows of each optimiser step follow from the seed, the epoch and `step_size` alone. They are dealt out over the
    processes and accumulation steps, and `loss_weight` makes the mean of those shares' losses the mean over the rows.
    No row is repeated to fill a batch: a share without rows has weight zero.
    """

    def __init__(
        self,
        rows: Rewriter,
        collate: Callable[[list[Row]], dict[str, Any]],
        step_size: int,
        seed: int,
        process: int = 0,
        processes: int = 1,
        accumulation: int = 1,
    ) -> None:
        self.dataset = rows
        self.collate = collate
        self.step_size = step_size
        self.seed = seed
        self.shares = processes * accumulation
        self.own_shares = range(process, self.shares, processes)
        self.epoch = 0
        self.skipped = 0

    def __len__(self) -> int:
        return math.ceil(len(self.dataset) / self.step_size) * len(self.own_shares)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        shares = [(step, step[share :: self.shares]) for step in self._steps() for share in self.own_shares]
        for step, rows in shares[self.skipped :]:
            yield self.collate(rows or step[:1]) | {"loss_weight": self.shares * len(rows) / len(step)}

    def set_epoch(self, epoch: int) -> None:
        """Choose the epoch whose order the next iteration follows."""
        self.epoch = epoch

    def after(self, batches: int) -> TrainingBatches:
        """Return the same batches without the first `batches`."""
        rest = copy.copy(self)
        rest.skipped = batches
        return rest

    def _steps(self) -> list[list[Row]]:
        chance = random.Random(f"{self.seed} {self.epoch}")
        rows = chance.sample(self.dataset(chance), len(self.dataset))
        pool = POOL_STEPS * self.step_size
        for first in range(0, len(rows), pool):
            rows[first : first + pool] = sorted(rows[first : first + pool], key=lambda row: len(row["input_ids"]))
        steps = [rows[first : first + self.step_size] for first in range(0, len(rows), self.step_size)]
        chance.shuffle(steps)
        return steps
