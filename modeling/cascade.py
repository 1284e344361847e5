"""What the cascades of REACT and CasRel share."""

from torch import Tensor, nn

from relweave.modeling.modeling_base import LabelAxes, RelationHead
from relweave.modeling.taggers import BoundaryTagger, TaggerConfig


class Cascade(RelationHead):
    """The context layer, the head taggers and the tail taggers. A subclass pairs their starts and ends."""

    def __init__(self, config: TaggerConfig, context: nn.Module, tail_tagger: nn.Module) -> None:
        super().__init__()
        self.config = config
        self.dropout = nn.Dropout(config.dropout)
        self.context = context
        self.head_tagger = BoundaryTagger(self.context.width, 1, config)
        self.tail_tagger = tail_tagger

    def features(self, words: Tensor, mask: Tensor) -> Tensor:
        """Eq. 10: the contextual features S, `[B, W, D]`."""
        return self.context(self.dropout(words), mask)

    def label_axes(self) -> LabelAxes:
        return {"tail_tagger.tagger": self.config.relation_types}
