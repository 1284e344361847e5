"""What the two forms of REACT's cascade share."""

from collections.abc import Iterator

from torch import Tensor, nn

from relweave.configuration.configuration_react import ReactConfig
from relweave.modeling.context_layers import CONTEXT_LAYERS
from relweave.modeling.modeling_base import LabelAxis, RelationHead
from relweave.modeling.taggers import BoundaryTagger, TailTagger

HEAD_WORD_BUDGET = 8192
"""Heads times words in one pass of the tail tagger when decoding, which bounds memory."""


class Cascade(RelationHead):
    """The context layer, the head taggers and the tail taggers. A subclass pairs their starts and ends."""

    def __init__(self, config: ReactConfig) -> None:
        super().__init__()
        self.config = config
        self.dropout = nn.Dropout(config.dropout)
        self.context = CONTEXT_LAYERS[config.context_layer](config.encoder_width, config.lstm_size)
        self.head_tagger = BoundaryTagger(self.context.width, 1, config)
        self.tail_tagger = TailTagger(self.context.width, config)

    def features(self, words: Tensor, mask: Tensor) -> Tensor:
        """Eq. 10: the contextual features S, `[B, W, D]`."""
        return self.context(self.dropout(words), mask)

    def label_axes(self) -> dict[str, LabelAxis]:
        return {"tail_tagger.tagger": LabelAxis(self.config.relation_types)}

    def tail_logits(self, features: Tensor, mask: Tensor, heads: Tensor) -> Iterator[tuple[int, Tensor]]:
        """Run the tail tagger on a bounded number of heads at a time. Yields the first one's index, and the logits."""
        step = max(1, HEAD_WORD_BUDGET // mask.shape[1])
        for first in range(0, len(heads), step):
            yield first, self.tail_tagger(features, mask, heads[first : first + step])


def binary_errors(logits: Tensor, gold: Tensor) -> Tensor:
    """Binary cross-entropy, item by item."""
    return nn.functional.binary_cross_entropy_with_logits(logits, gold.float(), reduction="none")
