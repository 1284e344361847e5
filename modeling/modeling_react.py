"""REACT: find head entities, then tag each one's tails under each relation."""

from relweave.configuration.configuration_react import ReactConfig
from relweave.modeling.cascade import Cascade
from relweave.modeling.cascade_nearest import NearestEndCascade
from relweave.modeling.cascade_scored import ScoredSpanCascade
from relweave.modeling.modeling_base import RelationExtractionModel


class ReactForRelationExtraction(RelationExtractionModel):
    """Cascade tagging with entity attention and an entity gate. The paper's 15 variants are settings of its config."""

    config: ReactConfig

    @staticmethod
    def build_head(config: ReactConfig) -> Cascade:
        return ScoredSpanCascade(config) if config.pairing == "scored" else NearestEndCascade(config)
