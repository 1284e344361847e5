"""REACT: find head entities, then tag each one's tails under each relation."""

from relweave.configuration.configuration_react import ReactConfig
from relweave.modeling.cascade import Cascade
from relweave.modeling.cascade_nearest import NearestEndCascade
from relweave.modeling.cascade_scored import ScoredSpanCascade
from relweave.modeling.context_layers import CONTEXT_LAYERS
from relweave.modeling.modeling_base import RelationExtractionModel
from relweave.modeling.taggers import TailTagger


class ReactForRelationExtraction(RelationExtractionModel):
    """Cascade tagging with entity attention and an entity gate. The paper's 15 variants are settings of its config."""

    config: ReactConfig

    @staticmethod
    def build_head(config: ReactConfig) -> Cascade:
        context = CONTEXT_LAYERS[config.context_layer](config.encoder_width, config.lstm_size)
        cascade = ScoredSpanCascade if config.pairing == "scored" else NearestEndCascade
        return cascade(config, context, TailTagger(context.width, config))
