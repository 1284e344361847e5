"""Small tensor operations on spans of words."""

from collections.abc import Iterator

import torch
from torch import Tensor, nn

HEAD_WORD_BUDGET = 8192
"""Heads times words that are decoded at once, which bounds memory."""


def span_members(spans: Tensor, words: int) -> Tensor:
    """Return which words each span holds: `[..., 2 or more]` (first word, exclusive last word) to `[..., words]`."""
    positions = torch.arange(words, device=spans.device)
    return (positions >= spans[..., :1]) & (positions < spans[..., 1:2])


def span_weights(spans: Tensor, words: int) -> Tensor:
    """Like `span_members`, with weights that sum to one in each span. Padding has none."""
    members = span_members(spans, words)
    return members / members.sum(-1, keepdim=True).clamp(min=1)


def span_means(features: Tensor, spans: Tensor) -> Tensor:
    """Return the mean feature of each span (REACT eq. 13): `[..., W, D]` and `[..., E, 2]` to `[..., E, D]`."""
    return span_weights(spans, features.shape[-2]) @ features


def word_means(features: Tensor, mask: Tensor) -> Tensor:
    """Return the mean over real words (REACT eq. 14): `[B, W, D]` and `[B, W]` to `[B, D]`."""
    return (features * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def unpad(labels: Tensor) -> tuple[Tensor, ...]:
    """Return the real items of `[B, N, 3]` labels as four vectors: the row of each, and its three fields."""
    rows, slots = (labels[..., 0] >= 0).nonzero(as_tuple=True)
    return rows, *labels[rows, slots].unbind(1)


def pair_labels(relations: Tensor, entities: int, first_label: int) -> Tensor:
    """Return one label for each pair of entities, `[B, E, E]`: zero, or its last relation type plus `first_label`."""
    rows, heads, tails, types = unpad(relations)
    labels = rows.new_zeros(len(relations) * entities * entities)
    labels = labels.scatter_reduce(0, (rows * entities + heads) * entities + tails, types + first_label, "amax")
    return labels.view(-1, entities, entities)


def draw_among(eligible: Tensor, count: int) -> Tensor:
    """Choose up to `count` of each row's `eligible` items at random. Both masks are `[B, N]`."""
    ranks = (torch.rand(eligible.shape, device=eligible.device) + ~eligible).argsort(1).argsort(1)
    return eligible & (ranks < count)


def head_chunks(heads: int, words: int) -> Iterator[slice]:
    """Cut a list of head entities, in windows of this many words, into parts within `HEAD_WORD_BUDGET`."""
    step = max(1, HEAD_WORD_BUDGET // words)
    return (slice(first, first + step) for first in range(0, heads, step))


def binary_errors(logits: Tensor, gold: Tensor) -> Tensor:
    """Binary cross-entropy, item by item."""
    return nn.functional.binary_cross_entropy_with_logits(logits, gold.float(), reduction="none")
