"""UniRE's table with more channels, so that it can hold nested entities and any relations between them."""

from functools import partial

from torch import Tensor, nn

from relweave.configuration.configuration_unire import UnireConfig
from relweave.modeling.context_layers import BiLstm
from relweave.modeling.decoded import Decoded
from relweave.modeling.modeling_base import LabelAxes
from relweave.modeling.span_graph import Evidence, Reading, SpanGraph
from relweave.modeling.span_scorer import SpanScorer
from relweave.modeling.spans import span_means
from relweave.modeling.table import TableFilling

LSTM_SIZE = 64


class SpanTable(TableFilling):
    """A corner channel marks where each entity's square ends, and each relation is read as a channel of its own.

    The evidence for an entity's type is the mean of its square. That for a relation is the mean of the pair's
    rectangle, against null's. Only training fills the whole table: decoding scores just those blocks, which lie in
    the rows and columns of entities, where Entity Factor is one.
    """

    def __init__(self, config: UnireConfig) -> None:
        super().__init__(config)
        self.context = BiLstm(config.encoder_width, LSTM_SIZE)
        self.boundaries = nn.Linear(self.context.width, 2)
        self.corners = SpanScorer(self.context.width, -config.null_bias)
        self.graph = SpanGraph(config, self.context.width)

    def read(self, words: Tensor, mask: Tensor, rows: Tensor, columns: Tensor) -> Reading:
        """Fill the corner channel. `rows` and `columns` are the words' projections."""
        features = self.context(self.dropout(words), mask)
        logits = self.corners.logits(features, mask, self.boundaries(self.dropout(features)))
        return Reading(words, features, mask, logits, partial(self.blocks, rows, columns))

    def blocks(self, rows: Tensor, columns: Tensor, spans: Tensor) -> Evidence:
        """Return what the squares and rectangles of these spans say."""
        flat = spans[:, 1:] + spans[:, :1] * rows.shape[1]
        rows, columns = (span_means(side.flatten(0, 1), flat) for side in (rows, columns))

        def rectangles(heads: Tensor, tails: Tensor) -> Tensor:
            (heads, row), (tails, column) = (index.unique(return_inverse=True) for index in (heads, tails))
            means = self.biaffine(rows[None, heads], columns[None, tails])[0, row, column]
            return means[:, self.first_relation :] - means[:, :1]

        squares = self.biaffine(rows[:, None], columns[:, None], slice(1, self.first_relation))
        return Evidence(squares[:, 0, 0], rectangles)

    def loss(self, words: Tensor, mask: Tensor, entities: Tensor, relations: Tensor) -> Tensor:
        projections = self.project(words)
        errors = self.graph.loss(self.read(words, mask, *projections), entities, relations)
        table_loss = self.table_loss(self(*projections, mask), mask, entities, relations)
        return table_loss + self.config.span_loss_weight * errors / self.sizes(mask)

    def decode(self, words: Tensor, mask: Tensor) -> Decoded:
        return self.graph.decode(self.read(words, mask, *self.project(words)))

    def label_axes(self) -> LabelAxes:
        return super().label_axes() | self.graph.label_axes("graph")
