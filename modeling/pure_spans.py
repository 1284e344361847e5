"""PURE's entity model."""

import torch
from torch import Tensor, nn

from relweave.configuration.configuration_pure import PureConfig
from relweave.modeling.decoded import Decoded, best_within
from relweave.modeling.modeling_base import LabelAxes, RelationHead
from relweave.modeling.spans import unpad


class SpanClassifier(RelationHead):
    """Classifies each span, from its first word, its last word and its length, as null or an entity type."""

    def __init__(self, config: PureConfig) -> None:
        super().__init__()
        self.config = config
        size = config.mlp_size
        self.dropout = nn.Dropout(config.dropout)
        # Together these are the first layer over the three vectors joined, without its cost for each span.
        self.edges = nn.Linear(config.encoder_width, 2 * size)
        self.lengths = nn.Sequential(nn.Embedding(config.max_span_words, size), nn.Linear(size, size))
        self.hidden = nn.Sequential(nn.ReLU(), nn.Linear(size, size), nn.ReLU())
        self.labels = nn.Linear(size, 1 + len(config.entity_types))

    def forward(self, words: Tensor, spans: Tensor) -> Tensor:
        """Return the logits, `[N, 1 + types]`, of `spans`, `[N, 3]`: row of the batch, first word, last word."""
        first, last = self.edges(self.dropout(words)).flatten(0, 1).chunk(2, 1)
        starts, ends = (spans[:, 1:] + spans[:, :1] * words.shape[1]).T
        lengths = self.lengths(torch.arange(self.config.max_span_words, device=words.device))
        joined = first.index_select(0, starts) + last.index_select(0, ends) + lengths.index_select(0, ends - starts)
        logits = self.labels(self.hidden(joined))
        return logits + self.config.tagger_bias * (torch.arange(logits.shape[1], device=words.device) > 0)

    def spans(self, mask: Tensor) -> Tensor:
        """List the spans of real words that are not too long."""
        return (mask[:, :, None] & mask[:, None, :]).triu().tril(self.config.max_span_words - 1).nonzero()

    def gold_labels(self, spans: Tensor, mask: Tensor, entities: Tensor) -> Tensor:
        """Return each span's label, `[N]`."""
        rows, starts, ends, types = unpad(entities)
        table = rows.new_zeros(*mask.shape, mask.shape[1]).index_put((rows, starts, ends - 1), types + 1)
        return table[spans.unbind(1)]

    def loss(self, words: Tensor, mask: Tensor, entities: Tensor, relations: Tensor) -> Tensor:
        spans = self.spans(mask)
        errors = nn.functional.cross_entropy(
            self(words, spans), self.gold_labels(spans, mask, entities), reduction="none"
        )
        return words.new_zeros(len(words)).index_add(0, spans[:, 0], errors)

    def decode(self, words: Tensor, mask: Tensor) -> Decoded:
        """Return the entities alone. Each pair of them will cost an encoder pass, so their bound is a low one."""
        spans = self.spans(mask)
        scores, labels = self(words, spans).softmax(1).max(1)
        entities = torch.cat([spans, labels[:, None]], 1)[labels > 0] + spans.new_tensor([0, 0, 1, -1])
        scores = scores[labels > 0]
        kept = best_within(entities[:, 0], scores, mask.sum(1) // 2 + 4)
        return Decoded(entities[kept], scores[kept], spans[:0], scores[:0])

    def label_axes(self) -> LabelAxes:
        return {"labels": [None, *self.config.entity_types]}
