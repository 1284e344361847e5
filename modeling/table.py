"""UniRE's table as published: one label a cell, scaled by Entity Factor, and decoded by Algorithm 2."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

from relweave.configuration.configuration_unire import UnireConfig
from relweave.modeling.biaffine import Biaffine
from relweave.modeling.decoded import Decoded
from relweave.modeling.entity_factor import entity_factor
from relweave.modeling.modeling_base import LabelAxes, RelationHead
from relweave.modeling.spans import pair_labels, span_members
from relweave.modeling.table_decoder import decode_table, spans_by_distance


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
        self.dropout = nn.Dropout(config.dropout)
        self.biaffine = Biaffine(config)
        self.logit_dropout = nn.Dropout(config.logit_dropout)
        # Buffers, so that they are saved and restored with the weights that they belong to.
        self.factor_is_on = nn.Buffer(torch.zeros(()))
        self.log_prior = nn.Buffer(torch.zeros(config.table_labels))

    def reset_parameters(self) -> None:
        nn.init.zeros_(self.factor_is_on)
        nn.init.zeros_(self.log_prior)

    def project(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """Eq. 2: each word's vector as a row and as a column."""
        return self.biaffine.project(self.dropout(words))

    def forward(self, rows: Tensor, columns: Tensor, mask: Tensor) -> Tensor:
        """Return the label scores of Algorithm 1, `[B, W, W, labels]`."""
        scores = self.biaffine(rows, columns)
        if self.config.entity_factor:
            scores = scores * (entity_factor(scores, mask) ** self.factor_is_on)[..., None]
        return scores

    def gold_table(self, entities: Tensor, relations: Tensor, words: int) -> Tensor:
        """Return each cell's label, `[B, W, W]`. A cell that several blocks cover gets the last of their labels."""
        blocks = pair_labels(relations, entities.shape[1], self.first_relation)
        blocks = blocks.diagonal_scatter(entities[..., 2] + 1, dim1=1, dim2=2).short()
        members = span_members(entities, words)
        by_row = (members[..., None] * blocks[:, :, None]).amax(1)
        return (by_row[..., None] * members[:, None]).amax(2).long()

    def sizes(self, mask: Tensor) -> Tensor:
        """The number of words that each window's loss is averaged over."""
        return torch.full_like(mask.sum(1), self.config.loss_words) if self.config.loss_words else mask.sum(1)

    def loss(self, words: Tensor, mask: Tensor, entities: Tensor, relations: Tensor) -> Tensor:
        return self.table_loss(self(*self.project(words), mask), mask, entities, relations)

    def table_loss(self, scores: Tensor, mask: Tensor, entities: Tensor, relations: Tensor) -> Tensor:
        """Eq. 6, and the further losses on the cells that the config asks for."""
        config = self.config
        noisy = self.logit_dropout(scores)
        if config.logit_adjustment:
            noisy = noisy + config.logit_adjustment * self.log_prior
        gold = self.gold_table(entities, relations, mask.shape[1])
        cells = mask[:, :, None] & mask[:, None, :]
        errors = -noisy.log_softmax(3).gather(3, gold[..., None])[..., 0] * cells
        sizes = self.sizes(mask)
        loss = config.table_loss_weight * errors.sum((1, 2)) / sizes**2
        loss = loss + config.diagonal_loss_weight * errors.diagonal(dim1=1, dim2=2).sum(1) / sizes
        if config.structure_loss_weight:
            loss = loss + config.structure_loss_weight * self.structure_loss(
                scores.softmax(3) * cells[..., None], sizes
            )
        return loss

    def structure_loss(self, table: Tensor, sizes: Tensor) -> Tensor:
        """UniRE's symmetry loss, plus its implication loss: a word's relations are no likelier than its entity."""
        symmetric = table[..., self.symmetric_labels]
        symmetry = (symmetric - symmetric.transpose(1, 2)).abs().sum((1, 2, 3)) / sizes**2
        related = table[..., self.first_relation :].amax(3)
        entity = table.diagonal(dim1=1, dim2=2)[:, 1 : self.first_relation].amax(1)
        return symmetry + (torch.maximum(related.amax(1), related.amax(2)) - entity).relu().sum(1) / sizes

    def decode(self, words: Tensor, mask: Tensor) -> Decoded:
        table = self(*self.project(words), mask).softmax(3)
        symmetric = table[..., self.symmetric_labels]
        table[..., self.symmetric_labels] = (symmetric + symmetric.transpose(1, 2)) / 2
        ends = spans_by_distance(table, mask, self.config.distance_threshold)
        return decode_table(table, ends, len(self.config.entity_types))

    def label_axes(self) -> LabelAxes:
        entities = [("entity", name) for name in self.config.entity_types]
        labels = [None, *entities, *(("relation", name) for name in self.config.relation_types)]
        return dict.fromkeys(("biaffine.weight", "biaffine.frequencies", "log_prior"), labels)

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
