"""Algorithm 2 of the Entity Factor paper, for a whole batch: spans, then entity types, then relation types.

`table` holds probabilities, `[B, W, W, labels]`: null, the entity types, the relation types. `mask` is `[B, W]`.
Spans do not overlap, so `ends`, `[B, W]`, lists them: the exclusive end of the span that starts at each word, or zero.
"""

import torch
from torch import Tensor, nn

from relweave.modeling.decoded import Decoded
from relweave.modeling.spans import span_weights


def spans_by_distance(table: Tensor, mask: Tensor, threshold: float) -> Tensor:
    """Return the `ends` of the runs between adjacent words whose rows and columns lie far apart."""
    table = table * (mask[:, :, None] & mask[:, None, :])[..., None]
    rows = torch.linalg.vector_norm(table.diff(dim=1), dim=(2, 3))
    columns = torch.linalg.vector_norm(table.diff(dim=2), dim=(1, 3))
    splits = ((rows + columns) / 2 > threshold) | ~mask[:, 1:]
    words = mask.shape[1]
    last = nn.functional.pad(splits, (0, 1), value=True)
    ends = torch.where(last, torch.arange(1, words + 1, device=mask.device), words).flip(1).cummin(1).values.flip(1)
    return ends * (nn.functional.pad(splits, (1, 0), value=True) & mask)


def block_means(table: Tensor, weights: Tensor) -> Tensor:
    """Return the mean of the cells of each pair of spans, `[B, S, S, labels]`, given `span_weights`, `[B, S, W]`."""
    return torch.einsum("btj,bsjl->bstl", weights, torch.einsum("bsi,bijl->bsjl", weights, table))


def decode_table(table: Tensor, ends: Tensor, entity_types: int) -> Decoded:
    """Type each span by the mean of its square, and each pair of entities by the mean of its rectangle.

    A span whose square says null is no entity.
    """
    batch, words = ends.shape
    means = span_weights(torch.stack([torch.arange(words, device=ends.device).expand_as(ends), ends], 2), words)
    squares = torch.einsum("bsi,bijl->bsjl", means, table[..., : 1 + entity_types]).mul(means[..., None]).sum(2)
    entity_scores, types = squares[..., 1:].max(2)
    found = entity_scores > squares[..., 0]
    rows, starts = found.nonzero(as_tuple=True)
    entities = torch.stack([rows, starts, ends[found], types[found]], 1)

    slots = found.cumsum(1)[found] - 1
    count = int(found.sum(1).max())
    index = rows.new_full((batch, count), -1).index_put((rows, slots), torch.arange(len(rows), device=rows.device))
    rectangles = block_means(table, means.new_zeros(batch, count, words).index_put((rows, slots), means[found]))
    rectangles[..., 1 : 1 + entity_types] = -1
    relation_scores, labels = rectangles.max(3)
    heads, tails = torch.broadcast_tensors(index[:, :, None], index[:, None, :])
    related = (labels > 0) & (heads >= 0) & (tails >= 0) & (heads != tails)
    relations = torch.stack([heads[related], tails[related], labels[related] - 1 - entity_types], 1)
    return Decoded(entities, entity_scores[found], relations, relation_scores[related])
