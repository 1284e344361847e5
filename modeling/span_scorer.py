"""Scoring every run of words as an entity. A table of such logits is `[B, W, W]`, by first and last word."""

import torch
from torch import Tensor, nn

from relweave.modeling.rotary import Rotary
from relweave.modeling.spans import binary_errors, unpad

PAIRING_SIZE = 64


class SpanScorer(Rotary):
    """A span's logit is that of its start, plus that of its end, plus a score for the two together."""

    def __init__(self, width: int, bias: float) -> None:
        super().__init__(width, PAIRING_SIZE)
        self.bias = bias

    def logits(self, features: Tensor, mask: Tensor, boundaries: Tensor) -> Tensor:
        """`boundaries` is `[B, W, 2]`, for starts and ends. What is not a span of real words gets minus infinity."""
        starts, ends = boundaries.unbind(2)
        queries, keys = self(features)
        logits = starts[:, :, None] + ends[:, None, :] + queries @ keys.mT + self.bias
        return logits.masked_fill(~(mask[:, :, None] & mask[:, None, :]).triu(), -torch.inf)


def gold_spans(logits: Tensor, entities: Tensor) -> Tensor:
    """Return which cells are an entity's."""
    rows, starts, ends, _ = unpad(entities)
    gold = torch.zeros_like(logits, dtype=torch.bool)
    gold[rows, starts, ends - 1] = True
    return gold


def span_loss(logits: Tensor, gold: Tensor, smoothing: float) -> Tensor:
    """Return the binary cross-entropy summed over each window's spans, `[B]`, with smoothed boundaries."""
    padded = nn.functional.pad(gold.float(), (1, 1, 1, 1))
    neighbours = padded[:, 2:, 1:-1] + padded[:, :-2, 1:-1] + padded[:, 1:-1, 2:] + padded[:, 1:-1, :-2]
    real = logits.isfinite()
    return (
        binary_errors(logits.masked_fill(~real, 0), gold * (1 - smoothing) + neighbours * smoothing / 4) * real
    ).sum((1, 2))


def likely_spans(logits: Tensor, nested: bool) -> Tensor:
    """Return which spans can be entities: all if `nested`, and else those likelier than all that they overlap."""
    if nested:
        return logits.isfinite()
    # The spans that overlap (i, j) are those that start at or before j and end at or after i.
    best_overlapping = logits.cummax(1).values.flip(2).cummax(2).values.flip(2).mT
    return logits.isfinite() & (logits >= best_overlapping)
