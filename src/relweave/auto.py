"""Importing this registers the models with transformers' Auto classes, which then run no code from a checkpoint."""

from typing import NamedTuple

from transformers import AutoConfig, AutoModel, AutoProcessor
from transformers.pipelines import PIPELINE_REGISTRY

from relweave.configuration.checkpoint_code import TASK
from relweave.configuration.configuration_base import RelationExtractionConfig
from relweave.configuration.configuration_casrel import CasrelConfig
from relweave.configuration.configuration_pure import PureConfig
from relweave.configuration.configuration_react import ReactConfig
from relweave.configuration.configuration_rsan import RsanConfig
from relweave.configuration.configuration_tplinker import TplinkerConfig
from relweave.configuration.configuration_unire import UnireConfig
from relweave.modeling.modeling_base import RelationExtractionModel
from relweave.modeling.modeling_casrel import CasrelForRelationExtraction
from relweave.modeling.modeling_pure import PureForRelationExtraction
from relweave.modeling.modeling_react import ReactForRelationExtraction
from relweave.modeling.modeling_rsan import RsanForRelationExtraction
from relweave.modeling.modeling_tplinker import TplinkerForRelationExtraction
from relweave.modeling.modeling_unire import UnireEntityFactorForTableFilling
from relweave.processing.pipeline import RelationExtractionPipeline
from relweave.processing.processing_base import RelationExtractionProcessor
from relweave.processing.processing_casrel import CasrelProcessor
from relweave.processing.processing_pure import PureProcessor
from relweave.processing.processing_react import ReactProcessor
from relweave.processing.processing_rsan import RsanProcessor
from relweave.processing.processing_tplinker import TplinkerProcessor
from relweave.processing.processing_unire import UnireProcessor


class ModelClasses(NamedTuple):
    """The three classes that make a model."""

    config: type[RelationExtractionConfig]
    model: type[RelationExtractionModel]
    processor: type[RelationExtractionProcessor]


CLASSES = {
    "unire": ModelClasses(UnireConfig, UnireEntityFactorForTableFilling, UnireProcessor),
    "react": ModelClasses(ReactConfig, ReactForRelationExtraction, ReactProcessor),
    "casrel": ModelClasses(CasrelConfig, CasrelForRelationExtraction, CasrelProcessor),
    "tplinker": ModelClasses(TplinkerConfig, TplinkerForRelationExtraction, TplinkerProcessor),
    "rsan": ModelClasses(RsanConfig, RsanForRelationExtraction, RsanProcessor),
    "pure": ModelClasses(PureConfig, PureForRelationExtraction, PureProcessor),
}

for classes in CLASSES.values():
    AutoConfig.register(classes.config.model_type, classes.config)
    AutoModel.register(classes.config, classes.model)
    AutoProcessor.register(classes.config, classes.processor)
PIPELINE_REGISTRY.register_pipeline(TASK, RelationExtractionPipeline, pt_model=AutoModel, type="text")
