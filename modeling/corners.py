"""One more channel of the table, which marks the corner of each entity's square."""

from torch import Tensor, nn

from relweave.configuration.configuration_unire import UnireConfig
from relweave.modeling.context_layers import BiLstm
from relweave.modeling.span_scorer import SpanScorer

LSTM_SIZE = 64


class Corners(nn.Module):
    """Scores whether an entity runs exactly from a cell's row to its column.

    The other channels label each cell alone, so one doubtful word breaks an entity into wrong pieces.
    """

    def __init__(self, config: UnireConfig) -> None:
        super().__init__()
        self.dropout = nn.Dropout(config.dropout)
        self.context = BiLstm(config.encoder_width, LSTM_SIZE)
        self.boundaries = nn.Linear(self.context.width, 2)
        self.spans = SpanScorer(self.context.width, -config.null_bias)

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        """`[B, W, H]` to logits `[B, W, W]`."""
        features = self.context(self.dropout(words), mask)
        return self.spans.logits(features, mask, self.boundaries(self.dropout(features)))
