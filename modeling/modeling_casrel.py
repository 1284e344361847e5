"""CasRel: tag head entities, add each one's vector to every word, and tag its tails under each relation."""

from torch import Tensor, nn

from relweave.configuration.configuration_casrel import CasrelConfig
from relweave.modeling.cascade_nearest import NearestEndCascade
from relweave.modeling.context_layers import NoContext
from relweave.modeling.modeling_base import RelationExtractionModel
from relweave.modeling.spans import span_means
from relweave.modeling.taggers import BoundaryTagger


class ObjectTagger(nn.Module):
    """The relation-specific object taggers. Shapes are those of `TailTagger`."""

    def __init__(self, config: CasrelConfig) -> None:
        super().__init__()
        self.tagger = BoundaryTagger(config.encoder_width, len(config.relation_types), config)

    def forward(self, features: Tensor, mask: Tensor, heads: Tensor) -> Tensor:
        features = features[heads[:, 0]]
        return self.tagger(features + span_means(features, heads[:, None, 1:3]))


class CasrelForRelationExtraction(RelationExtractionModel):
    """CasRel (Wei et al., 2020), trained on all the heads of a text at once."""

    config: CasrelConfig

    @staticmethod
    def build_head(config: CasrelConfig) -> NearestEndCascade:
        return NearestEndCascade(config, NoContext(config.encoder_width), ObjectTagger(config))
