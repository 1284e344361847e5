"""PURE: an entity model, then a second encoder that reads the text once for each pair, with markers around the two."""

import copy
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from relweave.configuration.configuration_pure import PureConfig
from relweave.modeling.decoded import Decoded
from relweave.modeling.modeling_base import LabelAxes, RelationExtractionModel, batches_by_length
from relweave.modeling.pure_spans import SpanClassifier
from relweave.modeling.spans import draw_among, pair_labels

_MARKER_SCALE = 0.02
"""Brings the markers down to the size of an untrained token embedding."""


class PureHead(SpanClassifier):
    """The entity model, and all of the relation model but its encoder."""

    def __init__(self, config: PureConfig) -> None:
        super().__init__(config)
        width = config.encoder_width
        self.markers = nn.Embedding(
            len(config.entity_types), 4 * getattr(config.encoder_config, "embedding_size", width)
        )
        self.pair = nn.Sequential(nn.LayerNorm(2 * width), nn.Dropout(config.dropout))
        self.relations = nn.Linear(2 * width, 1 + len(config.relation_types))

    def label_axes(self) -> LabelAxes:
        config = self.config
        return super().label_axes() | {"markers": config.entity_types, "relations": [None, *config.relation_types]}


class PureForRelationExtraction(RelationExtractionModel):
    """PURE (Zhong and Chen, 2021). Its two models share no weight, so they are trained in one run."""

    config: PureConfig
    relation_head: PureHead
    build_head = PureHead

    def add_modules(self) -> None:
        if self.config.encoder_config is None:
            raise ValueError("PURE needs a pretrained encoder to read its markers")
        self.pair_encoder = copy.deepcopy(self.encoder)

    def pair_logits(self, inputs: Sequence[Tensor], heads: Tensor, tails: Tensor) -> Tensor:
        """Return `[P, 1 + relations]` for two lists of entities, `[P, 4]`, as `Decoded` has them."""
        head = self.relation_head
        input_ids, attention_mask, word_ids = (tensor[heads[:, 0]] for tensor in inputs[:3])
        spans = torch.cat([heads[:, 1:3], tails[:, 1:3]], 1)
        # The token before which each marker goes. One that closes goes before one that opens at the same place.
        before = (word_ids >= 0).int().argmax(1, keepdim=True)
        places = before + ((word_ids[:, None] >= 0) & (word_ids[:, None] < spans[..., None])).sum(2)
        tokens = torch.arange(input_ids.shape[1], device=spans.device).expand_as(input_ids)
        order = torch.cat([3 * places + spans.new_tensor([1, 0, 1, 0]), 3 * tokens + 2], 1).argsort(dim=1, stable=True)

        markers = head.markers(torch.stack([heads[:, 3], tails[:, 3]], 1)).unflatten(2, (4, -1)) * _MARKER_SCALE
        embedded = self.pair_encoder.get_input_embeddings()(input_ids)
        embedded = torch.cat([markers[:, 0, :2], markers[:, 1, 2:], embedded], 1).to(embedded.dtype)
        vectors = self.pair_encoder(
            inputs_embeds=embedded.take_along_dim(order[..., None], 1),
            attention_mask=nn.functional.pad(attention_mask, (4, 0), value=1),
        ).last_hidden_state
        opening = vectors.take_along_dim(order.argsort(1)[:, [0, 2], None], 1)
        with torch.autocast(spans.device.type, enabled=False):
            return head.relations(head.pair(opening.flatten(1).float()))

    def losses(self, inputs: Sequence[Tensor], entities: Tensor, relations: Tensor) -> Tensor:
        """Add the errors on pairs of gold entities. A pair with several relations learns the last type."""
        count = entities.shape[1]
        gold = pair_labels(relations, count, 1).flatten(1)
        real = entities[..., 0] >= 0
        pairs = (real[:, :, None] & real[:, None, :] & ~torch.eye(count, dtype=torch.bool, device=real.device)).flatten(
            1
        )
        weights = pairs.float()
        if self.training and (limit := self.config.negative_pairs):
            unrelated = pairs & (gold == 0)
            drawn = draw_among(unrelated, limit)
            weights = torch.where(unrelated, drawn * (unrelated.sum(1, keepdim=True) / limit).clamp(min=1), weights)
        # A batch without a pair runs one of no weight, so that every parameter has a gradient in every process.
        chosen = weights > 0
        chosen[0, 0] = chosen[0, 0] | ~chosen.any()
        rows, cells = chosen.nonzero(as_tuple=True)
        arguments = (
            torch.cat([rows[:, None], entities[rows, side].clamp(min=0)], 1) for side in (cells // count, cells % count)
        )
        errors = nn.functional.cross_entropy(self.pair_logits(inputs, *arguments), gold[chosen], reduction="none")
        return super().losses(inputs, entities, relations).index_add(0, rows, errors * weights[chosen])

    def find(self, inputs: Sequence[Tensor]) -> Decoded:
        entities, entity_scores, *_ = super().find(inputs)
        pairs = (entities[:, :1] == entities[:, 0]).fill_diagonal_(False).nonzero()
        logits = entity_scores.new_zeros(len(pairs), 1 + len(self.config.relation_types))
        for part, length in batches_by_length(inputs[1].sum(1)[entities[pairs[:, 0], 0]]):
            logits[part] = self.pair_logits([tensor[:, :length] for tensor in inputs], *entities[pairs[part].T])
        scores, labels = logits.softmax(1).max(1)
        return Decoded(
            entities, entity_scores, torch.cat([pairs, labels[:, None] - 1], 1)[labels > 0], scores[labels > 0]
        )
