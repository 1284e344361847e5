"""The cascade of CasRel and the published REACT: words are tagged alone, and each start takes the nearest end."""

import torch
from torch import Tensor

from relweave.modeling.cascade import Cascade
from relweave.modeling.decoded import Decoded, best_within, from_arguments
from relweave.modeling.spans import binary_errors, head_chunks, unpad


def pair_nearest(logits: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """Give each start the nearest end at or after it.

    Args:
        logits, mask: `[B, W, kinds, 2]` and `[B, W]`.

    Returns:
        Spans `[N, 4]` (row, first word, exclusive last word, kind), and the mean probability of their two tags.
    """
    words = mask.shape[1]
    starts, ends = ((logits > 0) & mask[:, :, None, None]).unbind(3)
    positions = torch.arange(words, device=mask.device)[:, None]
    nearest = torch.where(ends, positions, words).flip(1).cummin(1).values.flip(1)
    rows, first, kinds = (starts & (nearest < words)).nonzero(as_tuple=True)
    last = nearest[rows, first, kinds]
    scores = (logits[rows, first, kinds, 0].sigmoid() + logits[rows, last, kinds, 1].sigmoid()) / 2
    return torch.stack([rows, first, last + 1, kinds], 1), scores


class NearestEndCascade(Cascade):
    """Finds only entities that have a relation, and gives them no type."""

    def gold_tags(self, entities: Tensor, relations: Tensor, words: int) -> tuple[Tensor, Tensor, Tensor]:
        """Return the gold heads `[K, 3]`, the head tags `[B, W, 1, 2]` and the tail tags `[K, W, relations, 2]`."""
        rows, head, tail, types = unpad(relations)
        heads, owners = torch.cat([rows[:, None], entities[rows, head, :2]], 1).unique(dim=0, return_inverse=True)
        head_tags = rows.new_zeros(len(entities), words, 1, 2)
        tail_tags = rows.new_zeros(len(heads), words, len(self.config.relation_types), 2)
        for side in (0, 1):
            head_tags[heads[:, 0], heads[:, 1 + side] - side, 0, side] = 1
            tail_tags[owners, entities[rows, tail, side] - side, types, side] = 1
        return heads, head_tags, tail_tags

    def loss(self, words: Tensor, mask: Tensor, entities: Tensor, relations: Tensor) -> Tensor:
        """The mean over words of the head taggers' errors, and of the tail taggers' for every gold head."""
        features = self.features(words, mask)
        heads, head_tags, tail_tags = self.gold_tags(entities, relations, mask.shape[1])
        errors = binary_errors(self.head_tagger(features), head_tags).sum((2, 3))
        tail_errors = binary_errors(self.tail_tagger(features, mask, heads), tail_tags).sum((2, 3))
        return (errors.index_add(0, heads[:, 0], tail_errors) * mask).sum(1) / mask.sum(1)

    def decode(self, words: Tensor, mask: Tensor) -> Decoded:
        features = self.features(words, mask)
        heads, head_scores = pair_nearest(self.head_tagger(features), mask)
        limits = mask.sum(1) * self.config.max_relations_per_word
        tails, scores = heads[:0], head_scores[:0]
        for chunk in head_chunks(len(heads), mask.shape[1]):
            found, found_scores = pair_nearest(self.tail_tagger(features, mask, heads[chunk]), mask[heads[chunk, 0]])
            found[:, 0] += chunk.start
            tails, scores = torch.cat([tails, found]), torch.cat([scores, found_scores])
            kept = best_within(heads[tails[:, 0], 0], scores, limits)
            tails, scores = tails[kept], scores[kept]

        owners = tails[:, 0]
        arguments = torch.stack([heads[owners, :3], torch.cat([heads[owners, :1], tails[:, 1:3]], 1)])
        return from_arguments(arguments, torch.stack([head_scores[owners], scores]), tails[:, 3], scores)
