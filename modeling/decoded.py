"""What a decoder returns, and the bound on its size."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

MAX_ENTITIES_PER_WORD = 2


class Decoded(NamedTuple):
    """The entities and relations of a batch of windows.

    Attributes:
        entities: `[N, 4]`: row of the batch, first word, exclusive last word, type.
        entity_scores: `[N]`.
        relations: `[M, 3]`: head and tail, which index `entities`, and type.
        relation_scores: `[M]`.
    """

    entities: Tensor
    entity_scores: Tensor
    relations: Tensor
    relation_scores: Tensor


def from_arguments(arguments: Tensor, argument_scores: Tensor, labels: Tensor, scores: Tensor) -> Decoded:
    """The result of a model that finds only relations: its entities are their arguments, and have no type.

    Args:
        arguments, argument_scores: `[2, M, 3]` (row, first word, exclusive last word) and `[2, M]`: heads, then tails.
        labels, scores: `[M]`, each relation's.
    """
    spans, index = arguments.flatten(0, 1).unique(dim=0, return_inverse=True)
    entity_scores = scores.new_zeros(len(spans)).scatter_reduce(0, index, argument_scores.flatten(), "amax")
    relations = torch.stack([*index.view(2, len(labels)), labels], 1)
    return Decoded(torch.cat([spans, torch.zeros_like(spans[:, :1])], 1), entity_scores, relations, scores)


def concatenate(parts: Sequence[tuple[Tensor, Decoded]], device: torch.device) -> Decoded:
    """Join the results of several batches. Each comes with the row that each of its windows has in the whole."""
    ids = torch.zeros(0, 4, dtype=torch.long, device=device)
    scores = torch.zeros(0, device=device)
    shifted = [Decoded(ids, scores, ids[:, :3], scores)]
    count = 0
    for rows, (entities, entity_scores, relations, relation_scores) in parts:
        entities = torch.cat([rows[entities[:, :1]], entities[:, 1:]], 1)
        relations = torch.cat([relations[:, :2] + count, relations[:, 2:]], 1)
        shifted.append(Decoded(entities, entity_scores, relations, relation_scores))
        count += len(entities)
    return Decoded(*(torch.cat(column) for column in zip(*shifted, strict=True)))


def best_within(rows: Tensor, scores: Tensor, limits: Tensor, doubtful: float = 0.0) -> Tensor:
    """Return the indices of the items to keep, so that row `r` has only its `limits[r]` best. Warns if any go.

    Args:
        rows, scores: `[N]`, the row and score of each item.
        limits: `[B]`.
        doubtful: An item that scores less is only a candidate, and goes without a warning.
    """
    counts = torch.bincount(rows, minlength=len(limits))
    order = torch.arange(len(rows), device=rows.device)
    if not (counts > limits).any():
        return order
    ranked = scores.argsort(descending=True, stable=True)
    ranked = ranked[rows[ranked].argsort(stable=True)]
    ranks = order - (counts.cumsum(0) - counts)[rows[ranked]]
    kept = ranks < limits[rows[ranked]]
    if (scores[ranked[~kept]] >= doubtful).any():
        warnings.warn(
            "The model marks far more entities or relations than real text has, as an untrained one does. Only the "
            "highest-scoring ones of each window are kept: see `max_relations_per_word`.",
            stacklevel=1,
        )
    return ranked[kept]
