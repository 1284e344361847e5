"""What the two forms of REACT's cascade share."""

from torch import Tensor, nn

from relweave.configuration.configuration_react import ReactConfig
from relweave.modeling.context_layers import CONTEXT_LAYERS
from relweave.modeling.modeling_base import LabelAxes, RelationHead
from relweave.modeling.taggers import BoundaryTagger, TailTagger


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

    def label_axes(self) -> LabelAxes:
        return {"tail_tagger.tagger": self.config.relation_types}
