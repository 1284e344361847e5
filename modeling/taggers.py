"""REACT's start and end taggers."""

import torch
from torch import Tensor, nn

from relweave.configuration.configuration_baseline import BaselineConfig
from relweave.configuration.configuration_react import ReactConfig
from relweave.modeling.context_layers import BiLstm
from relweave.modeling.entity_attention import EntityAttention
from relweave.modeling.entity_gate import EntityGate
from relweave.modeling.spans import span_means, word_means

TaggerConfig = ReactConfig | BaselineConfig


class BoundaryTagger(nn.Module):
    """Eq. 11 and 12, or 25 and 26: logits that a word starts, or ends, a span of each kind."""

    def __init__(self, width: int, kinds: int, config: TaggerConfig) -> None:
        super().__init__()
        self.offset = config.tagger_bias
        self.dropout = nn.Dropout(config.dropout)
        self.linear = nn.Linear(width, 2 * kinds)

    def forward(self, features: Tensor) -> Tensor:
        """`[B, W, D]` to `[B, W, kinds, 2]`."""
        return self.linear(self.dropout(features)).unflatten(2, (-1, 2)) + self.offset


class TailTagger(nn.Module):
    """Eq. 13 to 26: for each head entity, where its tails start and end under each relation."""

    def __init__(self, width: int, config: ReactConfig) -> None:
        super().__init__()
        self.config = config
        self.attention = EntityAttention(width) if config.entity_attention else None
        self.gate = EntityGate(width) if config.entity_gate else None
        self.distances = nn.Embedding(2 * config.max_distance + 1, width) if config.max_distance else None
        self.bilstm = BiLstm(width * (3 if config.entity_gate else 2), config.lstm_size)
        self.tagger = BoundaryTagger(self.bilstm.width, len(config.relation_types), config)

    def forward(self, features: Tensor, mask: Tensor, heads: Tensor) -> Tensor:
        """Return logits `[K, W, relations, 2]`.

        Args:
            features, mask: `[B, W, D]` and `[B, W]`.
            heads: `[K, 3 or more]`: row of the batch, first word, exclusive last word.
        """
        return self.tagger(self.states(features, mask, heads))

    def states(self, features: Tensor, mask: Tensor, heads: Tensor) -> Tensor:
        """Eq. 23 and 24: what the taggers read, `[K, W, D]`."""
        return self.bilstm(self.fuse(features, mask, heads), mask[heads[:, 0]])

    def fuse(self, features: Tensor, mask: Tensor, heads: Tensor) -> Tensor:
        """Eq. 13 to 22: each word as a head sees it, joined to the word itself, `[K, W, 2D or 3D]`."""
        config = self.config
        rows, spans = heads[:, 0], heads[:, 1:3]
        sentence = word_means(features, mask)
        seen = own = features.index_select(0, rows)
        head = span_means(own, spans[:, None])[:, 0]
        if self.attention is not None:
            weights = self.attention(features, mask, sentence, head, rows)
            seen = own * (weights * mask.sum(1)[rows, None] if config.rescale_attention else weights)[..., None]
        if config.add_head_vector or self.attention is None:
            seen = seen + head[:, None]
        if self.distances is not None:
            positions = torch.arange(mask.shape[1], device=mask.device)
            distance = positions - positions.clamp(spans[:, :1], spans[:, 1:] - 1)
            seen = seen + self.distances(
                distance.clamp(-config.max_distance, config.max_distance) + config.max_distance
            )
        if self.gate is not None:
            seen = self.gate(seen, sentence[rows])
        return torch.cat([seen, own], 2)
