"""Algorithm 2 of the Entity Factor paper, for a whole batch: spans, then entity types, then relation types.

`table` holds probabilities, `[B, W, W, labels]`: null, the entity types, the relation types. `mask` is `[B, W]`.
"""

import torch
from torch import Tensor, nn

from relweave.modeling.decoded import Decoded


def splits_by_distance(table: Tensor, mask: Tensor, threshold: float) -> Tensor:
    """Return whether a span ends between each two words, `[B, W - 1]`: where their rows and columns lie far apart."""
    table = table * (mask[:, :, None] & mask[:, None, :])[..., None]
    rows = torch.linalg.vector_norm(table.diff(dim=1), dim=(2, 3))
    columns = torch.linalg.vector_norm(table.diff(dim=2), dim=(1, 3))
    return (rows + columns) / 2 > threshold


def splits_by_neighbours(table: Tensor, entity_types: int) -> Tensor:
    """Return whether a span ends between each two words, `[B, W - 1]`: unless the cells that join them say entity."""
    between = (table.diagonal(1, 1, 2) + table.diagonal(-1, 1, 2)) / 2
    return between[:, 1 : 1 + entity_types].sum(1) <= 0.5


def decode_table(table: Tensor, mask: Tensor, splits: Tensor, entity_types: int) -> Decoded:
    """Type each span by the mean of its square, and each pair of entities by the mean of its rectangle."""
    positions = torch.arange(mask.shape[1], device=mask.device)
    span_of_word = nn.functional.pad(splits.cumsum(1), (1, 0))
    members = (span_of_word[:, None] == positions[:, None]) & mask[:, None]
    sizes = members.sum(2)
    means = members / sizes.clamp(min=1)[..., None]

    squares = torch.einsum("bsi,bijl->bsjl", means, table[..., : 1 + entity_types]).mul(means[..., None]).sum(2)
    entity_scores, types = squares.max(2)
    found = (types > 0) & (sizes > 0)
    rows, spans = found.nonzero(as_tuple=True)
    ends = sizes.cumsum(1)
    entities = torch.stack([rows, (ends - sizes)[found], ends[found], types[found] - 1], 1)

    slots = found.cumsum(1)[found] - 1
    count = int(found.sum(1).max())
    index = rows.new_full((len(mask), count), -1).index_put((rows, slots), torch.arange(len(rows), device=rows.device))
    entity_means = means.new_zeros(len(mask), count, mask.shape[1]).index_put((rows, slots), means[rows, spans])
    rectangles = torch.einsum("btj,bsjl->bstl", entity_means, torch.einsum("bsi,bijl->bsjl", entity_means, table))
    rectangles[..., 1 : 1 + entity_types] = -1
    relation_scores, labels = rectangles.max(3)
    heads, tails = torch.broadcast_tensors(index[:, :, None], index[:, None, :])
    related = (labels > 0) & (heads >= 0) & (tails >= 0) & (heads != tails)
    relations = torch.stack([heads[related], tails[related], labels[related] - 1 - entity_types], 1)
    return Decoded(entities, entity_scores[found], relations, relation_scores[related])
