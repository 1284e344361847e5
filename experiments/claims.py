"""Whether a difference that a paper claims stands out from the noise between seeds."""

from collections import defaultdict
from math import sqrt
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from definitions import RESULTS, Claim, Row, Table
from scipy import stats

CONFIDENCE = 0.95


class Finding(NamedTuple):
    """A measured difference, and half the width of its confidence interval."""

    difference: float
    margin: float

    @property
    def verdict(self) -> str:
        if abs(self.difference) <= self.margin:
            return "Within noise"
        return "Holds" if self.difference > 0 else "Fails"


def signed_rows(claim: Claim) -> list[tuple[float, Row]]:
    """Each row with its weight in the difference."""
    return [(sign / len(rows), row) for sign, rows in ((1, claim.better), (-1, claim.worse)) for row in rows]


def published_difference(claim: Claim) -> float | None:
    """The paper's own difference, if it gives the figures."""
    if any(claim.column not in row.published for _, row in signed_rows(claim)):
        return None
    return sum(weight * row.published[claim.column] for weight, row in signed_rows(claim))


def judge(claim: Claim, table: Table, results: Path = RESULTS) -> Finding | None:
    """Student's t interval, with the variance between seeds pooled over the dataset's rows. None until all have run."""
    path, data = table.columns[claim.column], claim.better[0].data
    repeated = [row for row in table.repeats if row.data == data]
    if any(len(row.finished(results)) < len(row.runs) for row in (*repeated, *claim.better, *claim.worse)):
        return None
    samples = [row.figures(path, results) for row in repeated]
    freedom = sum(len(sample) - 1 for sample in samples)
    variance = sum((value - mean(sample)) ** 2 for sample in samples for value in sample) / freedom

    # A run that stands on both sides cancels, in the noise as in the difference.
    weights: defaultdict[str, float] = defaultdict(float)
    for weight, row in signed_rows(claim):
        for run in row.runs:
            weights[run.name] += weight / len(row.runs)
    error = sqrt(variance * sum(weight**2 for weight in weights.values()))
    difference = sum(weight * mean(row.figures(path, results)) for weight, row in signed_rows(claim))
    return Finding(difference, error * float(stats.t.ppf((1 + CONFIDENCE) / 2, freedom)))
