"""TPLinker: tag pairs of words, to link an entity's start to its end, and a head's start and end to its tail's."""

import torch
from torch import Tensor, nn

from relweave.configuration.configuration_tplinker import TplinkerConfig
from relweave.modeling.decoded import MAX_ENTITIES_PER_WORD, Decoded, best_within, from_arguments
from relweave.modeling.modeling_base import LabelAxes, RelationExtractionModel, RelationHead
from relweave.modeling.spans import unpad

FORWARDS, BACKWARDS = 1, 2
"""The tags of a link. A pair of words is listed once, in text order, so a link against that order has its own tag."""


class Handshaking(RelationHead):
    """The handshaking kernel, with a tagger for entities, and for each relation one for starts and one for ends."""

    def __init__(self, config: TplinkerConfig) -> None:
        super().__init__()
        self.config = config
        width = config.encoder_width
        self.dropout = nn.Dropout(config.dropout)
        self.kernel = nn.Linear(width, 2 * width)
        self.entities = nn.Linear(width, 2)
        self.links = nn.Linear(width, len(config.relation_types) * 2 * 3)

    def forward(self, words: Tensor, cells: Tensor) -> tuple[Tensor, Tensor]:
        """Return logits of the entity tags, `[C, 2]`, and of the link tags, `[C, relations, 2, 3]`, of these cells."""
        rows, first, second = cells.T
        left, right = self.kernel(self.dropout(words)).flatten(0, 1).chunk(2, 1)
        origins = rows * words.shape[1]
        pairs = torch.tanh(left.index_select(0, origins + first) + right.index_select(0, origins + second))
        bias = words.new_tensor([0, 1, 1]) * self.config.tagger_bias
        return self.entities(pairs) + bias[:2], self.links(pairs).unflatten(1, (-1, 2, 3)) + bias

    def gold_tags(self, mask: Tensor, entities: Tensor, relations: Tensor) -> tuple[Tensor, Tensor]:
        """Return the tags of the `handshakes`, `[C]` and `[C, relations, 2]`. In a clash, the forward link stays."""
        cells, index = handshakes(mask)
        rows, heads, tails, types = unpad(relations)
        heads, tails = (entities[rows, side, :2] - entities.new_tensor([0, 1]) for side in (heads, tails))
        entity_tags = cells.new_zeros(len(cells))
        for first, last in (heads.T, tails.T):
            entity_tags[index[rows, first, last]] = 1
        link_tags = cells.new_zeros(len(cells), len(self.config.relation_types), 2)
        for tag, chosen in ((BACKWARDS, heads > tails), (FORWARDS, heads <= tails)):
            links, sides = chosen.nonzero(as_tuple=True)
            link_tags[index[rows[links], heads[links, sides], tails[links, sides]], types[links], sides] = tag
        return entity_tags, link_tags

    def loss(self, words: Tensor, mask: Tensor, entities: Tensor, relations: Tensor) -> Tensor:
        cells, _ = handshakes(mask)
        errors = sum(
            -logits.log_softmax(-1).gather(-1, tags[..., None]).flatten(1).sum(1)
            for logits, tags in zip(self(words, cells), self.gold_tags(mask, entities, relations), strict=True)
        )
        return words.new_zeros(len(words)).index_add(0, cells[:, 0], errors) / self.config.loss_words

    def decode(self, words: Tensor, mask: Tensor) -> Decoded:
        """Two entities are related if their starts are linked, and so are their ends."""
        cells, index = handshakes(mask)
        entity_logits, link_logits = self(words, cells)
        span_scores = entity_logits.softmax(1)[:, 1]
        spans, span_scores = cells[span_scores > 0.5], span_scores[span_scores > 0.5]
        kept = best_within(spans[:, 0], span_scores, mask.sum(1) * MAX_ENTITIES_PER_WORD)
        spans, span_scores = spans[kept], span_scores[kept]

        link_scores, tags = link_logits.softmax(3).max(3)
        heads, tails = (spans[:, :1] == spans[:, 0]).nonzero(as_tuple=True)
        scores = span_scores.new_ones(())
        for side in (0, 1):
            head, tail = spans[heads, 1 + side], spans[tails, 1 + side]
            cell = index[spans[heads, 0], head, tail]
            wanted = torch.where(head <= tail, FORWARDS, BACKWARDS)[:, None]
            scores = scores * link_scores[cell, :, side] * (tags[cell, :, side] == wanted)
        pairs, labels = torch.nonzero(scores, as_tuple=True)
        arguments = torch.stack([heads[pairs], tails[pairs]])
        spans = spans + spans.new_tensor([0, 0, 1])
        return from_arguments(spans[arguments], span_scores[arguments], labels, scores[pairs, labels])

    def label_axes(self) -> LabelAxes:
        return {"links": self.config.relation_types}


def handshakes(mask: Tensor) -> tuple[Tensor, Tensor]:
    """List the pairs of real words in text order, `[C, 3]`, and give each one's place, in either order, `[B, W, W]`."""
    real = (mask[:, :, None] & mask[:, None, :]).triu()
    index = (real.flatten().cumsum(0).view_as(real) - 1) * real
    return real.nonzero(), torch.maximum(index, index.mT)


class TplinkerForRelationExtraction(RelationExtractionModel):
    """TPLinker (Wang et al., 2020)."""

    config: TplinkerConfig
    build_head = Handshaking
