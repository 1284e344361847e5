"""UniRE with Entity Factor: one table of word pairs holds the entities and the relations."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

from relweave.configuration.configuration_unire import UnireConfig
from relweave.modeling.biaffine import Biaffine
from relweave.modeling.corners import Corners
from relweave.modeling.decoded import Decoded
from relweave.modeling.entity_factor import entity_factor
from relweave.modeling.modeling_base import LabelAxis, RelationExtractionModel, RelationHead
from relweave.modeling.rotary import RotaryPairScorer
from relweave.modeling.span_scorer import gold_spans, likely_spans, span_loss
from relweave.modeling.spans import span_members, span_weights, unpad
from relweave.modeling.table_decoder import block_means, decode_table, spans_by_distance


class TableFilling(RelationHead):
    """Scores, trains and decodes the table. Its labels are null, the entity types, then the relation types."""

    def __init__(self, config: UnireConfig) -> None:
        super().__init__()
        self.config = config
        self.first_relation = 1 + len(config.entity_types)
        self.symmetric_labels = [
            *range(1, self.first_relation),
            *(self.first_relation + config.relation_types.index(name) for name in config.symmetric_relations),
        ]
        width, labels = config.encoder_width, config.table_labels
        self.dropout = nn.Dropout(config.dropout)
        self.biaffine = Biaffine(width, config.mlp_size, labels, config.dropout, config.null_bias)
        self.rotary = RotaryPairScorer(width, config.rotary_size, labels) if config.rotary_size else None
        self.corners = Corners(config) if config.span_decoder == "corners" else None
        self.logit_dropout = nn.Dropout(config.logit_dropout)
        # Buffers, so that they are saved and restored with the weights that they belong to.
        self.factor_is_on = nn.Buffer(torch.zeros(()))
        self.log_prior = nn.Buffer(torch.zeros(labels))

    def reset_parameters(self) -> None:
        nn.init.zeros_(self.factor_is_on)
        nn.init.zeros_(self.log_prior)

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        """Return the label scores of Algorithm 1, `[B, W, W, labels]`."""
        words = self.dropout(words)
        scores = self.biaffine(words)
        if self.rotary is not None:
            scores = scores + self.rotary(words)
        if self.config.entity_factor:
            scores = scores * (entity_factor(scores, mask) ** self.factor_is_on)[..., None]
        return scores

    def gold_blocks(self, entities: Tensor, relations: Tensor) -> Tensor:
        """Return the label of each entity's square and each pair's rectangle, `[B, E, E]`."""
        batch, count, _ = entities.shape
        blocks = entities.new_zeros(batch, count, count)
        rows, heads, tails, types = unpad(relations)
        blocks[rows, heads, tails] = types + self.first_relation
        blocks.diagonal(dim1=1, dim2=2).copy_(entities[..., 2] + 1)
        return blocks

    def gold_table(self, entities: Tensor, relations: Tensor, words: int) -> Tensor:
        """Return each cell's label, `[B, W, W]`. Entities must not overlap, nor relations share a pair."""
        members = span_members(entities, words).float()
        return (members.mT @ self.gold_blocks(entities, relations).float() @ members).round().long()

    def loss(self, words: Tensor, mask: Tensor, entities: Tensor, relations: Tensor) -> Tensor:
        config = self.config
        scores = self(words, mask)
        noisy = self.logit_dropout(scores)
        if config.logit_adjustment:
            noisy = noisy + config.logit_adjustment * self.log_prior
        gold = self.gold_table(entities, relations, mask.shape[1])
        cells = mask[:, :, None] & mask[:, None, :]
        errors = -noisy.log_softmax(3).gather(3, gold[..., None])[..., 0] * cells
        sizes = torch.full_like(mask.sum(1), config.loss_words) if config.loss_words else mask.sum(1)
        loss = config.table_loss_weight * errors.sum((1, 2)) / sizes**2
        loss = loss + config.diagonal_loss_weight * errors.diagonal(dim1=1, dim2=2).sum(1) / sizes
        if self.corners is not None:
            logits = self.corners(words, mask)
            loss = loss + config.corner_loss_weight * span_loss(logits, gold_spans(logits, entities)) / sizes
        if config.block_loss_weight:
            loss = loss + config.block_loss_weight * self.block_loss(noisy, entities, relations) / sizes
        if config.structure_loss_weight:
            loss = loss + config.structure_loss_weight * self.structure_loss(
                scores.softmax(3) * cells[..., None], sizes
            )
        return loss

    def block_loss(self, scores: Tensor, entities: Tensor, relations: Tensor) -> Tensor:
        """The summed cross-entropy of the mean scores of the gold entities' squares and rectangles."""
        blocks = block_means(scores, span_weights(entities, scores.shape[1]))
        errors = -blocks.log_softmax(3).gather(3, self.gold_blocks(entities, relations)[..., None])[..., 0]
        real = entities[..., 0] >= 0
        return (errors * (real[:, :, None] & real[:, None, :])).sum((1, 2))

    def structure_loss(self, table: Tensor, sizes: Tensor) -> Tensor:
        """UniRE's symmetry loss, plus its implication loss: a word's relations are no likelier than its entity."""
        symmetric = table[..., self.symmetric_labels]
        symmetry = (symmetric - symmetric.transpose(1, 2)).abs().sum((1, 2, 3)) / sizes**2
        related = table[..., self.first_relation :].amax(3)
        entity = table.diagonal(dim1=1, dim2=2)[:, 1 : self.first_relation].amax(1)
        return symmetry + (torch.maximum(related.amax(1), related.amax(2)) - entity).relu().sum(1) / sizes

    def decode(self, words: Tensor, mask: Tensor) -> Decoded:
        table = self(words, mask).softmax(3)
        symmetric = table[..., self.symmetric_labels]
        table[..., self.symmetric_labels] = (symmetric + symmetric.transpose(1, 2)) / 2
        entity_types = len(self.config.entity_types)
        if self.corners is None:
            return decode_table(table, spans_by_distance(table, mask, self.config.distance_threshold), entity_types)
        logits = self.corners(words, mask)
        best, last = logits.masked_fill(~likely_spans(logits, nested=False), 0).max(2)
        return decode_table(table, (last + 1) * (best > 0), entity_types, best.sigmoid())

    def label_axes(self) -> dict[str, LabelAxis]:
        entities = [("entity", name) for name in self.config.entity_types]
        labels = [None, *entities, *(("relation", name) for name in self.config.relation_types)]
        return {"biaffine.weight": LabelAxis(labels), "rotary": LabelAxis(labels, 2), "log_prior": LabelAxis(labels)}

    def observe_training_batches(self, batches: Iterable[dict[str, Tensor]]) -> None:
        """Count the label prior, if logit adjustment needs it."""
        if not self.config.logit_adjustment:
            return
        counts = torch.ones(len(self.log_prior), dtype=torch.long)
        for batch in batches:
            sizes = batch["word_ids"].amax(1) + 1
            gold = self.gold_table(batch["entity_labels"], batch["relation_labels"], int(sizes.max()))
            counts += gold.flatten().bincount(minlength=len(counts))
            counts[0] -= gold.numel() - sizes.square().sum()
        self.log_prior.copy_((counts / counts.sum()).log())

    def set_training_progress(self, share: float) -> None:
        """Switch Entity Factor on when its time has come."""
        self.factor_is_on.fill_(self.config.entity_factor and share >= self.config.entity_factor_start)


class UnireEntityFactorForTableFilling(RelationExtractionModel):
    """UniRE (Wang et al., 2021) with Entity Factor. Plain UniRE and logit adjustment are settings of its config."""

    config: UnireConfig
    build_head = TableFilling
